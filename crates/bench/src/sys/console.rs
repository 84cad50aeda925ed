//! Standard output, and text on the screen.

use core::fmt::Arguments;

use blit13::prelude::*;

use super::interrupt::{raise, request};
use crate::report::Line;

const STANDARD_OUTPUT: u16 = 1;

/// Whether standard output has not been sent to a file or a printer.
pub fn is_the_screen() -> bool {
    const CONSOLE_DEVICE: u16 = 0x82;
    // SAFETY: takes no pointer.
    let answer = unsafe { raise::<0x21>(request(0x4400, STANDARD_OUTPUT)) };
    !answer.carry() && answer.dx & CONSOLE_DEVICE == CONSOLE_DEVICE
}

/// Has the BIOS write on the top line of mode 13h, which takes none of a part's code space.
#[inline(never)]
pub fn caption(text: Arguments) {
    const COLUMNS: usize = 39;
    const WHITE: u16 = 15;
    let line = Line::of(text);
    let padded = line.as_str().bytes().chain(core::iter::repeat(b' ')).take(COLUMNS);
    for byte in padded.chain([b'\r']) {
        // SAFETY: writes to video memory alone.
        unsafe { raise::<0x10>(request(0x0E00 | u16::from(byte), WHITE)) };
    }
}

/// A second handle to what standard output was at first.
pub struct Console(u16);

impl Console {
    pub fn keep() -> Result<Self, Error> {
        // SAFETY: takes no pointer.
        let answer = unsafe { raise::<0x21>(request(0x4500, STANDARD_OUTPUT)) };
        let lack = "BENCH.EXE needs DOS, with a file handle to spare. Start it from a DOS prompt.";
        if answer.carry() { Err(Error::new(lack)) } else { Ok(Self(answer.ax)) }
    }

    /// Closes standard output, so that the file which `open` opens takes its handle.
    pub fn divert<T>(&self, open: impl FnOnce() -> T) -> T {
        // SAFETY: takes no pointer.
        unsafe { raise::<0x21>(request(0x3E00, STANDARD_OUTPUT)) };
        open()
    }

    /// Makes standard output what it was.
    pub fn restore(&self) {
        let mut call = request(0x4600, self.0);
        call.cx = STANDARD_OUTPUT;
        // SAFETY: takes no pointer.
        unsafe { raise::<0x21>(call) };
    }

    /// Writes a line. There is nobody to tell if that fails.
    #[inline(never)]
    pub fn line(&self, text: Arguments) {
        for text in [Line::of(text).as_str(), "\r\n"].into_iter().filter(|text| !text.is_empty()) {
            let mut call = request(0x4000, self.0);
            (call.cx, call.dx) = (text.len() as u16, text.as_ptr().expose_provenance() as u16);
            // SAFETY: DOS only reads the text.
            unsafe { raise::<0x21>(call) };
        }
    }
}
