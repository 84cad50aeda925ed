//! A stack of rectangles of pixels that have been put by.

use blit13_formats::{Bytes, Store as _};

use super::source::Frame;
use super::{Canvas, Picture, Source, loops};
use crate::colour::Pixel;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Rect, Window};
use crate::sys::Block;

/// Each record starts with four words: the left, top, width and height of its pixels. Columns count bytes.
pub(super) const HEADER: u32 = 8;

/// Records, each of a header, pixels with no gap between their rows, and up to 3 bytes of padding. They fill
/// the block from its end, so that one address finds all of the last.
#[derive(Debug)]
#[repr(C)] // The loops read it.
pub struct Store {
    /// The bytes before the last record.
    pub(super) free: u32,
    pub(super) block: Block,
}

impl Store {
    pub fn new(bytes: u32) -> Result<Self, Error> {
        Block::new(bytes & !3).map(Self::of)
    }

    /// The block's size must be a multiple of 4.
    pub(super) fn of(block: Block) -> Self {
        Self { free: block.size(), block }
    }

    /// The bytes that the record of a rectangle takes.
    pub fn record_bytes(row_bytes: u32, rows: u32) -> u32 {
        (row_bytes * rows + 3 + HEADER) & !3
    }

    pub fn free(&self) -> u32 {
        self.free
    }

    pub fn size(&self) -> u32 {
        self.block.size()
    }

    pub fn clear(&mut self) {
        self.free = self.size();
    }

    /// Saves what shows of an area. It gives `false`, and does nothing, if that takes [`Self::push`].
    #[inline]
    pub fn save<P: Pixel>(&mut self, canvas: &mut Canvas<P>, area: &Rect) -> bool {
        canvas.takes.saved != 0 && loops::save(self, canvas, area)
    }

    /// The same for what a picture would cover.
    #[inline]
    pub fn save_behind<P: Pixel>(
        &mut self,
        canvas: &mut Canvas<P>,
        picture: &Picture<P>,
        at: Place,
    ) -> bool {
        canvas.takes.saved & picture.tags() != 0 && loops::save_behind(self, canvas, picture, at)
    }

    /// Puts records back until it is empty or has `room` bytes free, or up to one that takes [`Self::pop`].
    #[inline]
    pub fn restore<P: Pixel>(&mut self, canvas: &mut Canvas<P>, room: u32) {
        if canvas.takes.restored {
            loops::restore(self, canvas, room.min(self.size()));
        }
    }

    /// Adds a record of an area that is on a surface, and lends its pixels to be filled.
    pub fn push<P: Pixel>(&mut self, area: &Window) -> Result<Canvas<'_, P>, Error> {
        let Frame { bytes, rows, .. } = Frame::new::<P>(area);
        let (left, record) = (area.left * P::DEPTH as i32, Self::record_bytes(bytes, rows));
        if record > self.free {
            let text = "The backdrop is full. This draw needs it to have $ bytes.";
            return Err(Error::with(
                ErrorKind::OutOfMemory,
                text,
                self.size() - self.free + record,
            ));
        }
        self.free -= record;
        self.block.set_dword(self.free, (area.top << 16 | left) as u32);
        self.block.set_dword(self.free + 4, rows << 16 | bytes);
        let origin = (self.free + HEADER) as i32 - area.top * bytes as i32 - left;
        Ok(Canvas::new(self.block.target(bytes as u16), origin, area))
    }

    /// Takes the last record off, if there is one.
    pub fn pop<P: Pixel>(&mut self) -> Option<Source<'_, P>> {
        let record = (self.free < self.size()).then(|| self.block.far().skip(self.free))?;
        let [corner, size] = record.dwords(0);
        let (bytes, height, depth) = (size & 0xFFFF, size >> 16, P::DEPTH as u32);
        self.free += Self::record_bytes(bytes, height);
        let corner = Place { x: ((corner & 0xFFFF) / depth) as i32, y: (corner >> 16) as i32 };
        let area = Extent { width: bytes / depth, height }.at(corner);
        Some(Source::new(record.skip(HEADER), &area, bytes))
    }
}
