//! Run-length data that the loops can trust.

use blit13_formats::scan::Scan;
use blit13_formats::{Image, rle};

use super::{Block, Far};
use crate::error::Error;

/// The output of [`rle::encode`].
#[derive(Debug)]
pub struct Runs(pub(super) Block);

/// One of its pieces.
#[derive(Clone, Copy)]
pub struct Piece<'a>(Far<'a>);

impl Runs {
    pub(crate) fn encode(image: &Image<Far>) -> Result<Self, Error> {
        let scan = &mut Scan::new(image);
        let mut block = Block::new(rle::size(scan))?;
        rle::write(scan, &mut block);
        Ok(Self(block))
    }

    pub(crate) fn size(&self) -> u32 {
        self.0.size()
    }

    #[inline(always)]
    pub(crate) fn first_piece(&self) -> Piece<'_> {
        Piece(self.0.far())
    }
}

impl<'a> Piece<'a> {
    #[inline(always)]
    pub fn far(self) -> Far<'a> {
        self.0
    }

    /// The piece after this one. After the last there is nothing to draw.
    pub fn next(self) -> Self {
        Self(self.0.skip(rle::piece_size(&self.0)))
    }
}
