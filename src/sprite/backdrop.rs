//! Saving what a draw covers, to put it back later.

use core::marker::PhantomData;

use blit13_formats::{Bytes, Depth};

use crate::colour::{Index, Pixel};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Point, Rect, Size};
use crate::surface::{Draw, Source, Surface};
use crate::sys::{Block, loops};

/// After each record's pixels: their left, top, width and height.
const TRAILER: u32 = 8;

/// A stack of saved backgrounds. Wiping, last draw first, leaves the surface exactly as it was.
///
/// ```
/// use blit13::prelude::*;
///
/// let ship = Bitmap::from_bytes(Size::new(2, 1), &[5, 6])?;
/// let mut scene = Bitmap::from_fn(Size::new(8, 8), |at| Index(at.x as u8))?;
/// let mut surface = scene.surface();
///
/// let mut backdrop = Backdrop::for_sprites(20, ship.size())?;
/// backdrop.draw(&mut surface, &ship, Point::new(1, 1))?;
/// assert_eq!(surface.pixel(Point::new(1, 1)), Some(Index(5)));
/// backdrop.wipe_all(&mut surface);
/// assert_eq!(surface.pixel(Point::new(1, 1)), Some(Index(1)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Backdrop<P: Pixel = Index> {
    store: Block,
    used: u32,
    pixel: PhantomData<P>,
}

impl<P: Pixel> Backdrop<P> {
    /// A store of some bytes. A draw takes the pixels of its visible rectangle, and up to 11 more.
    pub fn new(bytes: u32) -> Result<Self, Error> {
        Ok(Self { store: Block::new(bytes)?, used: 0, pixel: PhantomData })
    }

    /// A store with room for `count` draws of a size.
    pub fn for_sprites(count: u16, size: Size) -> Result<Self, Error> {
        // No more than this fits in memory, and no more can overflow.
        let size = Size::new(size.width.min(0x4000), size.height.min(0x4000));
        Self::new(Self::record_bytes(size).saturating_mul(count.into()))
    }

    #[inline(always)]
    fn record_bytes(size: Size) -> u32 {
        (size.area() * u32::from(P::DEPTH.bytes()) + 3 + TRAILER) & !3
    }

    /// Saves the background, then draws. If the store is full it does neither.
    #[inline]
    pub fn draw(
        &mut self,
        surface: &mut Surface<P>,
        shape: &impl Draw<P>,
        at: Point,
    ) -> Result<(), Error> {
        self.save(surface, shape.bounds(at))?;
        surface.draw(shape, at);
        Ok(())
    }

    /// Saves as much of a rectangle as the clip window shows, before drawing anything there.
    #[inline(never)]
    pub fn save(&mut self, surface: &mut Surface<P>, area: Rect) -> Result<(), Error> {
        let area = area.intersection(surface.clip());
        let size = area.size();
        let (start, bytes) = (self.used, Self::record_bytes(size));
        if bytes > self.store.size() - start {
            let text = "The backdrop is full: a draw needs # bytes and # are left. Make it larger.";
            return Err(Error::with(
                ErrorKind::OutOfMemory,
                text,
                bytes,
                self.store.size() - start,
            ));
        }
        self.used += bytes;
        let mut store = self.store.target(size.width * P::DEPTH.bytes());
        let (mut trailer, offset) = store.skip(start + bytes - TRAILER);
        let mut put = |at: u16, word| loops::pixel(&mut trailer, offset + at, word, Depth::Word);
        put(0, area.left as u16);
        put(2, area.top as u16);
        put(4, size.width);
        put(6, size.height);
        surface.copy_out(area, &mut store, start);
        Ok(())
    }

    /// Puts back what the last draw covered, whatever the clip window is now. Returns `false` if
    /// nothing was saved. On another surface than the one saved from, it draws there, clipped.
    #[inline(never)]
    pub fn wipe_last(&mut self, surface: &mut Surface<P>) -> bool {
        let Some(trailer) = self.used.checked_sub(TRAILER) else { return false };
        let [corner, size] = [0, 4].map(|at| self.store.far().dword(trailer + at));
        let corner = Point::new(corner as i16, (corner >> 16) as i16);
        let size = Size::new(size as u16, (size >> 16) as u16);
        let bytes = Self::record_bytes(size);
        self.used -= bytes;
        if bytes > TRAILER {
            let pixels = self.store.far().skip(self.used);
            let source = Source::new(pixels, size, size.width * P::DEPTH.bytes(), bytes);
            surface.draw_unclipped(&source, corner);
        }
        true
    }

    /// Puts back everything, last draw first.
    pub fn wipe_all(&mut self, surface: &mut Surface<P>) {
        while self.wipe_last(surface) {}
    }

    /// Forgets everything, leaving the draws where they are.
    pub fn forget(&mut self) {
        self.used = 0;
    }
}
