//! Saving what a draw covers, to put it back later.

use core::marker::PhantomData;

use blit13_formats::MAX_SIDE;

use crate::colour::{Index, Pixel};
use crate::error::Error;
use crate::geometry::{Place, Point, Rect, Size};
use crate::raster::kernels::Store;
use crate::raster::{Draw, Surface};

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
    store: Store,
    pixel: PhantomData<P>,
}

impl<P: Pixel> Backdrop<P> {
    /// A store of some bytes. A draw takes the pixels of its visible rectangle, and up to 11 more.
    pub fn new(bytes: u32) -> Result<Self, Error> {
        Ok(Self { store: Store::new(bytes)?, pixel: PhantomData })
    }

    /// A store with room for `count` draws of a size.
    pub fn for_sprites(count: u16, size: Size) -> Result<Self, Error> {
        // Nothing larger is ever visible.
        let [width, height] = [size.width, size.height].map(|side| u32::from(side.min(MAX_SIDE)));
        Self::new(Store::record_bytes(width * P::DEPTH as u32, height).saturating_mul(count.into()))
    }

    /// Saves the background, then draws. If the store is full it does neither.
    #[inline]
    pub fn draw(
        &mut self,
        surface: &mut Surface<P>,
        shape: &(impl Draw<P> + ?Sized),
        at: Point,
    ) -> Result<(), Error> {
        match shape.picture() {
            Some(picture) => surface.save_behind(&mut self.store, picture, Place::new(at))?,
            None => self.save(surface, shape.bounds(at))?,
        }
        surface.draw(shape, at);
        Ok(())
    }

    /// Saves as much of a rectangle as the clip window shows, before drawing anything there.
    #[inline]
    pub fn save(&mut self, surface: &mut Surface<P>, area: Rect) -> Result<(), Error> {
        surface.save(&mut self.store, area)
    }

    /// Puts back what the last draw covered, whatever the clip window is now. Returns `false` if
    /// nothing was saved. On another surface than the one saved from, it draws there, clipped.
    #[inline]
    pub fn wipe_last(&mut self, surface: &mut Surface<P>) -> bool {
        let free = self.store.free();
        (free < self.store.size()).then(|| surface.restore(&mut self.store, free + 1)).is_some()
    }

    /// Puts back everything, last draw first.
    #[inline]
    pub fn wipe_all(&mut self, surface: &mut Surface<P>) {
        let all = self.store.size();
        surface.restore(&mut self.store, all);
    }

    /// Forgets everything, leaving the draws where they are.
    pub fn forget(&mut self) {
        self.store.clear();
    }
}
