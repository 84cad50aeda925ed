//! Which parts of a back buffer have been drawn on.

use core::cell::Cell;

use crate::geometry::Extent;

/// A bit for each cell of 320x200 bytes.
///
/// A row of cells takes four words, so the index of its first is the row of its top pixels. Each
/// word is a *panel* of 32 cells; the last is spare.
#[derive(Debug)]
#[repr(transparent)]
pub struct DirtyCells(pub [Cell<u32>; Self::HEIGHT]);

impl DirtyCells {
    pub const WIDTH: u32 = 320;
    pub const HEIGHT: usize = 200;
    /// The pixels that they cover.
    pub const SIZE: Extent = Extent { width: Self::WIDTH, height: Self::HEIGHT as u32 };
    /// A cell is one aligned dword wide, and this many pixels each way.
    pub const CELL: usize = 4;
    /// A row of cells that are all marked.
    pub const WHOLE_ROW: [u32; Self::CELL] = [u32::MAX, u32::MAX, 0xFFFF, 0];

    pub const fn none() -> Self {
        Self([const { Cell::new(0) }; _])
    }

    pub fn mark_all(&mut self) {
        self.0.as_chunks_mut().0.fill_with(|| Self::WHOLE_ROW.map(Cell::new));
    }
}
