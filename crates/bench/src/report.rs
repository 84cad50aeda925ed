//! Text that waits until the screen is back in text mode.

use core::fmt::{self, Write};

use blit13::prelude::*;
use blit13::println;

use crate::sys::Memory;

const CAPACITY: u16 = 0x8000;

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

/// Lines in far memory, each after a byte that holds its length.
pub struct Report {
    text: Memory,
    used: u16,
}

impl Report {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { text: Memory::new(CAPACITY)?, used: 0 })
    }

    #[inline(never)]
    pub fn add(&mut self, text: fmt::Arguments) {
        let line = Line::of(text);
        let bytes = line.as_str().as_bytes();
        self.text.write(self.used, &[bytes.len() as u8]);
        self.text.write(self.used + 1, bytes);
        self.used += 1 + bytes.len() as u16;
    }

    pub fn print(&self) {
        self.lines().for_each(|line| println!("{}", line.as_str()));
    }

    pub fn save(&self, pc: &Pc, path: &str) -> Result<(), Error> {
        let mut file = pc.files.create(path)?;
        for line in self.lines() {
            file.write(line.as_str().as_bytes())?;
            file.write(b"\r\n")?;
        }
        file.close()
    }

    fn lines(&self) -> impl Iterator<Item = Line> {
        let mut at = 0;
        core::iter::from_fn(move || {
            (at < self.used).then(|| {
                let mut length = [0];
                self.text.read(at, &mut length);
                let mut line = Line { bytes: [0; 96], length: length[0].into() };
                self.text.read(at + 1, &mut line.bytes[..line.length]);
                at += 1 + u16::from(length[0]);
                line
            })
        })
    }
}
