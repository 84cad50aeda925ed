//! Run-length sprites.

use super::{Bitmap, View};
use crate::colour::{Index, Pixel};
use crate::error::Error;
use crate::geometry::{Place, Point, Rect, Size};
use crate::raster::kernels::Picture;
use crate::raster::{Draw, Surface};
use crate::sys::Embedded;

/// A sprite kept as runs of visible pixels, so that drawing it never looks at a transparent one.
///
/// It takes its visible pixels, about 11 bytes for each run, and two for each row.
///
/// ```
/// use blit13::prelude::*;
///
/// let ring = Rle::new(&Bitmap::from_bytes(Size::new(3, 1), &[7, 0, 7])?)?;
/// let mut picture = Bitmap::from_fn(Size::new(3, 1), |_| Index(1))?;
/// picture.surface().draw(&ring, Point::ZERO);
/// assert_eq!(picture.surface().pixel(Point::new(0, 0)), Some(Index(7)));
/// assert_eq!(picture.surface().pixel(Point::new(1, 0)), Some(Index(1)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Rle<P: Pixel = Index>(pub(crate) Picture<P>);

impl<P: Pixel> Rle<P> {
    /// Encodes a bitmap or a part of one, in which [`Pixel::KEY`] is transparent.
    pub fn new<'a>(pixels: impl Into<View<'a, P>>) -> Result<Self, Error> {
        pixels.into().encode(Picture::runs).map(Self)
    }

    #[doc(hidden)]
    pub const fn embedded(runs: Embedded) -> Self {
        Self(Picture::embedded(runs))
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// The far memory that its runs take.
    pub fn bytes(&self) -> u32 {
        self.0.bytes()
    }

    /// Its pixels, with [`Pixel::KEY`] where it is transparent.
    pub fn to_bitmap(&self) -> Result<Bitmap<P>, Error> {
        let mut bitmap = Bitmap::new(self.size())?;
        let mut surface = bitmap.surface();
        surface.clear(P::KEY);
        surface.draw(self, Point::ZERO);
        Ok(bitmap)
    }
}

impl<P: Pixel> Draw<P> for Rle<P> {
    fn bounds(&self, at: Point) -> Rect {
        self.0.area().rect_at(at)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        surface.runs(&self.0, Place::new(at));
    }

    fn picture(&self) -> Option<&Picture<P>> {
        Some(&self.0)
    }
}
