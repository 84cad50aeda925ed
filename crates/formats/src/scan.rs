//! Finding the visible pixels of an image, which is all that the encoders need to know of it.

use core::iter;

use crate::{Bytes, Depth, Image};

/// The most bytes in a stretch. More pixels side by side make several.
pub const MAX_BYTES: u32 = 255 * 4;

/// Visible pixels side by side. An empty row has one from 0 to 0. Columns count bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub start: u32,
    /// The column after its last.
    pub end: u32,
    /// Whether it ends its row.
    pub is_last: bool,
}

impl<B: Bytes> Image<B> {
    /// Whether the pixel at a column of bytes is other than the key.
    pub(crate) fn shows(&self, x: u32, y: u32) -> bool {
        let at = y * u32::from(self.pitch) + x;
        match self.depth {
            Depth::Byte => u16::from(self.bytes.byte(at)) != Depth::Byte.key(),
            Depth::Word => self.bytes.word(at) != Depth::Word.key(),
        }
    }

    /// The first column of a row, from one up to another, that shows or does not; or else `to`.
    fn find(&self, y: u32, from: u32, to: u32, shows: bool) -> u32 {
        if self.depth == Depth::Word {
            return (from..to).step_by(2).find(|&x| self.shows(x, y) == shows).unwrap_or(to);
        }
        let at = y * u32::from(self.pitch) + from;
        from + u32::from(self.bytes.bytes_before(at, (to - from) as u16, !shows))
    }

    /// The stretches of a row, from the left.
    pub(crate) fn stretches(&self, y: u32) -> impl Iterator<Item = Stretch> {
        let row_bytes = self.row_bytes();
        let first = self.find(y, 0, row_bytes, true);
        let mut next = Some(if first < row_bytes { first } else { 0 });
        iter::from_fn(move || {
            let start = next?;
            let end = self.find(y, start, row_bytes.min(start + MAX_BYTES), false);
            next = Some(self.find(y, end, row_bytes, true)).filter(|&x| x < row_bytes);
            Some(Stretch { start, end, is_last: next.is_none() })
        })
    }
}
