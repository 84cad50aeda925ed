//! The twins of the assembly loops, which panic where those would stray.

mod compiled;
mod rle;
mod rows;
mod strokes;

pub use compiled::{compiled, compiled_half_column};
pub use rle::{rle_clipped, rle_whole};
pub use rows::{copy, fill, keyed, masked, masked16};
pub use strokes::{glyph, line, pixel};

use crate::sys::Area;

impl Area<'_, '_> {
    /// The rows, having checked what the assembly takes for granted.
    fn each_row(&self) -> core::ops::Range<u16> {
        assert!(self.rows > 0 && (1..=self.target.pitch()).contains(&self.bytes), "a bad area");
        0..self.rows
    }

    fn row(&mut self, row: u16) -> &mut [u8] {
        let offset = u32::from(self.offset) + u32::from(row) * u32::from(self.target.pitch());
        self.target.span(offset, self.bytes)
    }
}
