//! The quick way to a small sprite's runs.

use super::Rle;
use crate::sys::Piece;

impl Rle {
    /// The piece that holds all its rows, if one does.
    #[inline(always)]
    pub(in crate::sprite) fn only_piece(&self) -> Option<Piece<'_>> {
        self.paint_pieces.is_none().then(|| self.runs.first_piece())
    }
}
