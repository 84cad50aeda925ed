//! Standard output, and text on the screen.

use core::fmt::Arguments;

use super::interrupt::{raise, request};
use crate::line::Line;

const STANDARD_OUTPUT: u16 = 1;

/// Whether standard output has not been sent to a file or a printer.
pub fn is_the_screen() -> bool {
    const CONSOLE_DEVICE: u16 = 0x82;
    // SAFETY: takes no pointer.
    let answer = unsafe { raise::<0x21>(request(0x4400, STANDARD_OUTPUT)) };
    !answer.carry() && answer.dx & CONSOLE_DEVICE == CONSOLE_DEVICE
}

/// Has the BIOS write on the top line of mode 13h.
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
