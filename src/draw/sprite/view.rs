//! Borrowed pixels: a bitmap, or part of a sheet, opaque or keyed.

use super::Bitmap;
use crate::colour::{Index, Pixel};
use crate::error::Error;
use crate::geometry::{Extent, Place, Point, Rect, Size, Window};
use crate::raster::kernels::{Loop, Source};
use crate::raster::{Draw, Surface, row};

/// All or part of a [`Bitmap`]. Drawn as it is, it is opaque.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, P: Pixel = Index>(pub(crate) Source<'a, P>);

/// A [`View`] in which [`Pixel::KEY`] is transparent.
#[derive(Clone, Copy, Debug)]
pub struct Keyed<'a, P: Pixel = Index>(pub(crate) View<'a, P>);

impl<'a, P: Pixel> View<'a, P> {
    /// Its width and height.
    #[inline]
    pub fn size(self) -> Size {
        self.0.size()
    }

    /// Reads one pixel, if it has it.
    #[inline]
    pub fn pixel(self, at: Point) -> Option<P> {
        self.0.pixel(Place::new(at))
    }

    /// Reads a row of pixels into bytes, low byte first, starting at a point. The bytes of pixels
    /// that it lacks are left as they were.
    pub fn read_row(self, at: Point, bytes: &mut [u8]) {
        if let Some(pixels) = self.0.within(&row::<P>(at, bytes)) {
            pixels.read_top_row(at.x.into(), bytes);
        }
    }

    /// The pixels that are in a rectangle, each at its place from the rectangle's corner. Where
    /// the rectangle starts left of the pixels or above them, nothing is drawn in that margin. It is
    /// cut short at their right and bottom edges, and is empty if it has none of them.
    #[inline]
    #[must_use]
    pub fn part(self, area: Rect) -> Self {
        Self(self.0.part(&Window::new(area)))
    }

    /// One cell of a sheet that is cut into a grid, counting along the rows. Past the last whole
    /// cell it is empty.
    #[inline]
    #[must_use]
    pub fn cell(self, size: Size, index: u16) -> Self {
        Self(self.0.cell(Extent::new(size), index.into()))
    }

    /// The same pixels with [`Pixel::KEY`] transparent.
    #[inline]
    pub fn keyed(self) -> Keyed<'a, P> {
        Keyed(self)
    }

    /// A copy of its own, with [`Pixel::KEY`] in any margin.
    pub fn to_bitmap(self) -> Result<Bitmap<P>, Error> {
        let mut bitmap = Bitmap::new(self.size())?;
        let mut surface = bitmap.surface();
        if self.0.has_margin() && P::KEY.bits() != 0 {
            surface.clear(P::KEY);
        }
        surface.draw(&self, Point::ZERO);
        Ok(bitmap)
    }

    /// Hands an encoder the same picture with no margin, which may take a copy.
    pub(crate) fn encode<T>(
        self,
        encoder: impl FnOnce(&Source<P>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let copy = if self.0.has_margin() { Some(self.to_bitmap()?) } else { None };
        encoder(&copy.as_ref().map_or(self, Bitmap::view).0)
    }
}

impl<'a, P: Pixel> From<&'a Bitmap<P>> for View<'a, P> {
    fn from(bitmap: &'a Bitmap<P>) -> Self {
        bitmap.view()
    }
}

impl<P: Pixel> Draw<P> for View<'_, P> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.size())
    }

    #[inline]
    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        surface.blit(&self.0, Place::new(at), Loop::COPY);
    }
}

impl<P: Pixel> Draw<P> for Keyed<'_, P> {
    fn bounds(&self, at: Point) -> Rect {
        self.0.bounds(at)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        surface.blit(&self.0.0, Place::new(at), Loop::KEYED);
    }
}
