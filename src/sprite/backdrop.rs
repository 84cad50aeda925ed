//! Saving what a draw covers, to put it back later.

use core::marker::PhantomData;

use blit13_formats::{Bytes, MAX_SIDE};

use crate::colour::{Index, Pixel};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Point, Rect, Size, Visible, Window};
use crate::surface::{Draw, Surface};
use crate::sys::Block;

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
        // Nothing larger is ever visible.
        let [width, height] = [size.width, size.height].map(|side| side.min(MAX_SIDE).into());
        Self::new(Self::record_bytes(width, height).saturating_mul(count.into()))
    }

    #[inline(always)]
    fn record_bytes(width: u32, height: u32) -> u32 {
        (width * height * P::DEPTH as u32 + 3 + TRAILER) & !3
    }

    /// Saves the background, then draws. If the store is full it does neither.
    #[inline]
    pub fn draw(
        &mut self,
        surface: &mut Surface<P>,
        shape: &impl Draw<P>,
        at: Point,
    ) -> Result<(), Error> {
        let (corner, size) = shape.extent(Place::new(at));
        self.push(surface, corner, size)?;
        surface.draw(shape, at);
        Ok(())
    }

    /// Saves as much of a rectangle as the clip window shows, before drawing anything there.
    pub fn save(&mut self, surface: &mut Surface<P>, area: Rect) -> Result<(), Error> {
        let (corner, size) = Window::new(area).extent();
        self.push(surface, corner, size)
    }

    #[inline(never)]
    fn push(&mut self, surface: &mut Surface<P>, corner: Place, size: Extent) -> Result<(), Error> {
        const NOTHING: Visible = Visible { x: 0, y: 0, skip_x: 0, skip_y: 0, width: 0, height: 0 };
        let visible = surface.window().clip(corner, size).unwrap_or(NOTHING);
        let start = self.used;
        let end = start + Self::record_bytes(visible.width, visible.height);
        if end > self.store.size() {
            let text = "The backdrop is full. This draw needs it to have $ bytes.";
            return Err(Error::with(ErrorKind::OutOfMemory, text, end));
        }
        self.used = end;
        let corner = (visible.y as u32) << 16 | visible.x as u32;
        self.store.set_dwords(end - TRAILER, [corner, visible.height << 16 | visible.width]);
        if visible.width > 0 {
            surface.save(visible, &mut self.store, start);
        }
        Ok(())
    }

    /// Puts back what the last draw covered, whatever the clip window is now. Returns `false` if
    /// nothing was saved. On another surface than the one saved from, it draws there, clipped.
    pub fn wipe_last(&mut self, surface: &mut Surface<P>) -> bool {
        let had_any = self.used > 0;
        self.wipe_to(surface, self.used.saturating_sub(1));
        had_any
    }

    /// Puts back everything, last draw first.
    pub fn wipe_all(&mut self, surface: &mut Surface<P>) {
        self.wipe_to(surface, 0);
    }

    /// Puts back draws until at most `bytes` of the store are in use.
    #[inline(never)]
    fn wipe_to(&mut self, surface: &mut Surface<P>, bytes: u32) {
        while self.used > bytes {
            let [corner, size] = self.store.far().dwords(self.used - TRAILER);
            let size = Extent { width: size & 0xFFFF, height: size >> 16 };
            self.used -= Self::record_bytes(size.width, size.height);
            if size.width > 0 {
                let corner = Place { x: (corner & 0xFFFF) as i32, y: (corner >> 16) as i32 };
                surface.restore(self.store.far().skip(self.used), corner, size);
            }
        }
    }

    /// Forgets everything, leaving the draws where they are.
    pub fn forget(&mut self) {
        self.used = 0;
    }
}
