//! Text that waits until the screen is back in text mode.

use core::fmt::{self, Write};

use blit13::prelude::*;
use blit13::print;

use crate::sys::{Memory, console};

const CAPACITY: u16 = 26 * 1024;
/// A run of spaces is stored as this plus its length.
const SPACES: u8 = 0x80;
const PAGE_LINES: u32 = 23;
/// Five seconds.
pub const READING_TICKS: u32 = 91;

/// Up to a line of text.
pub struct Line {
    bytes: [u8; 96],
    length: usize,
}

impl Line {
    #[inline(never)]
    pub fn of(text: fmt::Arguments) -> Self {
        let mut line = Self { bytes: [0; 96], length: 0 };
        // What does not fit is left off.
        _ = line.write_fmt(text);
        line
    }

    #[inline(never)]
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default().trim_ascii_end()
    }
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.bytes.get_mut(self.length..self.length + text.len()).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.length += text.len();
        Ok(())
    }
}

/// Lines in far memory. Each run of spaces takes one byte, so that the largest table fits.
pub struct Report {
    text: Memory,
    used: u16,
}

impl Report {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { text: Memory::new(CAPACITY)?, used: 0 })
    }

    /// Adds a line of ASCII.
    #[inline(never)]
    pub fn add(&mut self, text: fmt::Arguments) {
        let mut spaces = 0;
        for byte in Line::of(text).as_str().bytes().chain([b'\n']) {
            if byte == b' ' {
                spaces += 1;
                continue;
            }
            let bytes = &[SPACES + spaces, byte][usize::from(spaces == 0)..];
            self.text.write(self.used, bytes);
            (self.used, spaces) = (self.used + bytes.len() as u16, 0);
        }
    }

    /// On a screen it pauses at each page, since the next part will wipe what is there.
    pub fn print(&self, pc: &mut Pc) {
        let (is_paged, mut lines) = (console::is_the_screen(), 0);
        for at in 0..self.used {
            let mut byte = [0];
            self.text.read(at, &mut byte);
            match byte[0].checked_sub(SPACES) {
                Some(spaces) => (0..spaces).for_each(|_| print!(" ")),
                None => print!("{}", char::from(byte[0])),
            }
            lines += u32::from(byte == *b"\n");
            if is_paged && (lines == PAGE_LINES || at + 1 == self.used) {
                lines = 0;
                pause(pc, READING_TICKS);
            }
        }
    }
}

/// Waits for a key, or for some ticks of the BIOS, so that a run never hangs on an absent user.
#[inline(never)]
pub fn pause(pc: &mut Pc, ticks: u32) {
    let start = pc.timer.bios_ticks();
    while pc.timer.bios_ticks_since(start) < ticks && pc.keyboard.poll().is_none() {}
}
