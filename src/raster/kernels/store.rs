//! A stack of rectangles of pixels that have been put by.

use blit13_formats::{Bytes, Store as _};

use super::source::Frame;
use super::{Canvas, Picture, Source, loops};
use crate::colour::Pixel;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Rect, Window};
use crate::sys::Block;

/// After each record's pixels come four words: their left, top, width and height. Columns count
/// bytes.
pub(super) const TRAILER: u32 = 8;

/// Records, each of pixels with no gap between their rows, up to 3 bytes of padding, and a trailer.
#[derive(Debug)]
#[repr(C)] // The loops read it.
pub struct Store {
    pub(super) used: u32,
    pub(super) block: Block,
}

impl Store {
    pub fn new(bytes: u32) -> Result<Self, Error> {
        Ok(Self { used: 0, block: Block::new(bytes)? })
    }

    /// The bytes that the record of a rectangle takes.
    pub fn record_bytes(row_bytes: u32, rows: u32) -> u32 {
        (row_bytes * rows + 3 + TRAILER) & !3
    }

    pub fn used(&self) -> u32 {
        self.used
    }

    pub fn clear(&mut self) {
        self.used = 0;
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

    /// Puts records back until at most `bytes` are in use, or up to one that takes [`Self::pop`].
    #[inline]
    pub fn restore<P: Pixel>(&mut self, canvas: &mut Canvas<P>, bytes: u32) {
        if canvas.takes.saved != 0 && canvas.limits.left | canvas.limits.top == 0 {
            loops::restore(self, canvas, bytes);
        }
    }

    /// Adds a record of an area that is on a surface, and lends its pixels to be filled.
    pub fn push<P: Pixel>(&mut self, area: &Window) -> Result<Canvas<'_, P>, Error> {
        let (start, Frame { bytes, rows, .. }) = (self.used, Frame::new::<P>(area));
        let (left, end) = (area.left * P::DEPTH as i32, start + Self::record_bytes(bytes, rows));
        if end > self.block.size() {
            let text = "The backdrop is full. This draw needs it to have $ bytes.";
            return Err(Error::with(ErrorKind::OutOfMemory, text, end));
        }
        self.used = end;
        self.block.set_dword(end - TRAILER, (area.top << 16 | left) as u32);
        self.block.set_dword(end - 4, rows << 16 | bytes);
        let origin = start as i32 - area.top * bytes as i32 - left;
        Ok(Canvas::new(self.block.target(bytes as u16), origin, area))
    }

    /// Takes the last record off, if there is one.
    pub fn pop<P: Pixel>(&mut self) -> Option<Source<'_, P>> {
        let [corner, size] = self.block.far().dwords(self.used.checked_sub(TRAILER)?);
        let (bytes, height, depth) = (size & 0xFFFF, size >> 16, P::DEPTH as u32);
        self.used -= Self::record_bytes(bytes, height);
        let corner = Place { x: ((corner & 0xFFFF) / depth) as i32, y: (corner >> 16) as i32 };
        let area = Extent { width: bytes / depth, height }.at(corner);
        Some(Source::new(self.block.far().skip(self.used), &area, bytes))
    }
}
