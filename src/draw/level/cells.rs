//! The cells of a tile layer. A row is copied out of the level's data when it is first changed.

use blit13_formats::level::row::MAX_COLUMNS;

use crate::error::{Error, ErrorKind};
use crate::far::FarVec;
use crate::geometry::{Extent, Window};
use crate::raster::kernels::{Patch, Rows};
use crate::sys::{Block, Far};

#[derive(Debug)]
pub struct Cells {
    /// See [`Rows`].
    pub directory: Block,
    changed: FarVec<u16>,
    /// Its columns and rows.
    pub size: Extent,
    /// The place of its tiles among the level's.
    pub tileset: usize,
    /// Whether it may hide anything.
    pub has_opaque: bool,
}

impl Cells {
    /// Refuses too many cells for tiles of a size.
    pub fn check(Extent { width, height }: Extent, tile: Extent) -> Result<(), Error> {
        let pixels = width.saturating_mul(tile.width) | height.saturating_mul(tile.height);
        if width > MAX_COLUMNS || pixels > i16::MAX as u32 {
            let text = "A level of #x# cells is past the limit of 32767 pixels, or 8192 columns.";
            return Err(Error::with_pair(ErrorKind::BadInput, text, width as u16, height as u16));
        }
        Ok(())
    }

    /// Empty ones.
    pub fn new(size: Extent, tile: Extent, tileset: usize) -> Result<Self, Error> {
        Self::check(size, tile)?;
        let directory = Block::new(size.height * 2)?;
        Ok(Self { directory, changed: FarVec::new(), size, tileset, has_opaque: false })
    }

    #[inline]
    pub fn rows<'a>(&'a self, stored: Far<'a>) -> Rows<'a> {
        Rows { directory: self.directory.far(), stored, changed: self.changed.far(..).0 }
    }

    /// Makes a row that exists ready to be changed, and says where its first cell then is.
    #[inline(never)]
    pub fn own_row(&mut self, stored: Far, row: u32) -> Result<usize, Error> {
        let place: u16 = self.directory.far().item(row * 2);
        if place >= Rows::CHANGED {
            return Ok(usize::from(place - Rows::CHANGED) * 8);
        }
        let start = self.changed.len();
        if start / 8 >= Rows::CHANGED.into() {
            let text = "A layer's changed rows are past the limit of 512 KiB. Change fewer rows.";
            return Err(Error::with(ErrorKind::OutOfMemory, text, 0));
        }
        self.changed.resize(start + (self.size.width as usize).next_multiple_of(8), 0)?;
        let mut rest =
            Window { top: row as i32, bottom: row as i32 + 1, ..Window::whole(self.size) };
        let mut patch = Patch::new();
        while place != 0 && !rest.is_empty() {
            patch.unpack(&self.rows(stored), &rest);
            self.changed.write(start + rest.left as usize, patch.row(0));
            rest.left += patch.size().width as i32;
        }
        self.directory.set_item(row * 2, Rows::CHANGED + (start / 8) as u16);
        Ok(start)
    }

    #[inline]
    pub fn set(&mut self, at: usize, cell: u16) {
        self.changed.set(at, cell);
    }
}
