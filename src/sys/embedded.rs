//! Art that the build has put in a program's image.

use super::{Block, Code, Runs};

/// The bytes of a picture in some form, and its size, vouched for by the macro that made them.
#[derive(Debug)]
pub struct Embedded {
    bytes: &'static [u8],
    pub(crate) width: u16,
    pub(crate) height: u16,
}

impl Embedded {
    /// The picture in `size` bytes from `start` on.
    ///
    /// # Safety
    /// `bytes` must be a [`far_static!`](crate::far_static), and `start` a multiple of 16. That part
    /// must hold a picture of this size, just as the encoder wrote it. The result must go only to the
    /// `embedded` constructor for that form and depth, and what that makes must be a `static`.
    pub const unsafe fn part(
        bytes: &'static [u8],
        start: usize,
        size: usize,
        width: u16,
        height: u16,
    ) -> Self {
        Self { bytes: bytes.split_at(start).1.split_at(size).0, width, height }
    }

    pub(crate) const fn block(&self) -> Block {
        Block::embedded(self.bytes)
    }

    pub(crate) const fn runs(&self) -> Runs {
        Runs(self.block())
    }

    pub(crate) const fn code(&self) -> Code {
        Code(self.block())
    }
}
