//! Bitmaps that are about to be filled, and so need no clearing.

use blit13_formats::MAX_SIDE;

use super::Bitmap;
use crate::colour::Pixel;
use crate::error::Error;
use crate::geometry::Size;
use crate::sys::{Block, Target};

impl<P: Pixel> Bitmap<P> {
    /// As [`Self::new`], but with whatever pixels the memory held.
    #[inline(always)]
    pub(crate) fn uncleared(size: Size) -> Result<Self, Error> {
        if size.width > MAX_SIDE || size.height > MAX_SIDE {
            return Self::new(size);
        }
        Ok(Self::in_block(Block::uncleared(size.area() * P::DEPTH as u32)?, size))
    }

    /// Its rows, which have no gap between them.
    #[inline(always)]
    pub(crate) fn target(&mut self) -> Target<'_> {
        self.block.target(self.pitch())
    }
}
