//! Formatting with no heap.

use core::fmt::{self, Write};

/// Up to a line of text.
pub struct Line {
    bytes: [u8; Self::BYTES],
    length: usize,
}

impl Line {
    /// Two lines of the screen, for the longest error.
    const BYTES: usize = 160;

    pub fn of(text: fmt::Arguments) -> Self {
        let mut line = Self { bytes: [0; _], length: 0 };
        // What does not fit is left off.
        _ = line.write_fmt(text);
        line
    }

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
