//! Frames of indices that say how to make a sprite of each, and that store equal pixels once.
//!
//! Each frame has an [`Entry`]. Its pixels follow that, unless an earlier frame has them.

use crate::form::{Form, Trim};

/// What comes before a frame's pixels. A place counts back from the end of the record's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What a sprite leaves out. The pack has all the pixels.
    pub trim: Trim,
    /// The fastest form that the set's budget leaves a sprite.
    pub best: Form,
    /// The place of its pixels.
    pub pixels: u32,
    /// The place of the next entry.
    pub next: u32,
}

impl Entry {
    /// Its size in the file.
    pub const BYTES: usize = 20;

    /// Reads an entry. It checks nothing.
    #[inline]
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let dword = |at: usize| u32::from_le_bytes(super::field(bytes, at));
        let (trim, best) = (Trim::from_dwords([dword(0), dword(4)]), Form::from_byte(bytes[8]));
        Self { trim, best, pixels: dword(12), next: dword(16) }
    }

    /// The entry as the file has it.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let [first, last] = self.trim.to_dwords();
        let dwords = [first, last, self.best as u32, self.pixels, self.next];
        super::field(dwords.map(u32::to_le_bytes).as_flattened(), 0)
    }
}
