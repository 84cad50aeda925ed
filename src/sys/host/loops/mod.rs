//! The twins of the assembly loops, which panic where those would stray.

pub mod blend;
mod compiled;
mod note;
mod overlap;
mod rle;
mod rows;
mod save;
pub mod spans;
mod strokes;

pub use compiled::{Start, compiled_columns, compiled_rows, compiled_whole};
pub use note::{note, note_pixel};
pub use overlap::{pixels_meet, runs_meet};
pub use rle::rle;
pub use rows::{COPY, MASKED, fill, keyed, masked16, mirror};
pub use save::save;
pub use strokes::{after_newline, glyph, line, outline, pixel};

use crate::sys::{Area, Blit};

/// A way to combine a rectangle of pixels with the target, and a number that it needs.
#[derive(Clone, Copy)]
pub struct Loop(fn(Blit, u16), u16);

impl Loop {
    pub fn run(self, blit: Blit) {
        self.0(blit, self.1);
    }
}

impl Area<'_, '_> {
    /// The rows, having checked what the assembly takes for granted.
    fn each_row(&self) -> core::ops::Range<u32> {
        let fits = self.rows == 1 || self.bytes <= self.target.pitch().into();
        assert!(self.rows > 0 && self.bytes > 0 && fits, "a bad area");
        0..self.rows
    }

    fn row(&mut self, row: u32) -> &mut [u8] {
        let offset = u32::from(self.offset) + row * u32::from(self.target.pitch());
        self.target.span(offset, self.bytes)
    }
}
