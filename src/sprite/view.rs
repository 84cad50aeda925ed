//! Borrowed pixels: a bitmap, or part of a sheet, opaque or keyed.

use core::marker::PhantomData;

use super::Bitmap;
use crate::colour::{Index, Pixel};
use crate::error::Error;
use crate::geometry::{Extent, Place, Point, Rect, Size};
use crate::surface::{Band, Draw, Source};
use crate::sys::{loops, rarely};

/// All or part of a [`Bitmap`]. Drawn as it is, it is opaque.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, P: Pixel = Index> {
    source: Source<'a>,
    pixel: PhantomData<P>,
}

/// A [`View`] in which [`Pixel::KEY`] is transparent.
#[derive(Clone, Copy, Debug)]
pub struct Keyed<'a, P: Pixel = Index>(View<'a, P>);

impl<'a, P: Pixel> View<'a, P> {
    #[inline(always)]
    pub(crate) fn new(source: Source<'a>) -> Self {
        Self { source, pixel: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn source(self) -> Source<'a> {
        self.source
    }

    /// Its width and height.
    #[inline]
    pub fn size(self) -> Size {
        self.source.size.size()
    }

    /// The pixels that are in a rectangle, each at its place from the rectangle's corner. Where
    /// the rectangle starts left of the pixels or above them, nothing is drawn in that margin. It is
    /// cut short at their right and bottom edges, and is empty if it has none of them.
    #[inline]
    #[must_use]
    pub fn part(self, area: Rect) -> Self {
        Self::new(self.source.part::<P>(area))
    }

    /// One cell of a sheet that is cut into a grid, counting along the rows. Past the last whole
    /// cell it is empty.
    #[inline]
    #[must_use]
    pub fn cell(self, size: Size, index: u16) -> Self {
        Self::new(self.source.cell::<P>(Extent::new(size), index.into()))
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
        if self.source.has_margin() && P::KEY.bits() != 0 {
            surface.clear(P::KEY);
        }
        surface.draw(&self, Point::ZERO);
        Ok(bitmap)
    }

    /// Hands an encoder the same picture with no margin, which may take a copy.
    #[inline(always)]
    pub(super) fn encode<T>(
        self,
        encoder: impl FnOnce(View<P>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let copy = if self.source.has_margin() { Some(self.to_bitmap()?) } else { None };
        encoder(copy.as_ref().map_or(self, Bitmap::view))
    }
}

impl<'a, P: Pixel> From<&'a Bitmap<P>> for View<'a, P> {
    fn from(bitmap: &'a Bitmap<P>) -> Self {
        bitmap.view()
    }
}

impl<P: Pixel> Draw<P> for View<'_, P> {
    #[inline]
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.source.size)
    }

    #[inline(always)]
    fn paint(&self, band: &mut Band, at: Place) {
        Draw::<P>::paint(&self.source, band, at);
    }

    #[inline(always)]
    fn paint_inside(&self, band: &mut Band, at: Place) {
        if !self.source.copy_inside::<P>(band, at) {
            rarely();
            self.paint(band, at);
        }
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}

impl<P: Pixel> Draw<P> for Keyed<'_, P> {
    #[inline]
    fn extent(&self, at: Place) -> (Place, Extent) {
        self.0.extent(at)
    }

    #[inline]
    fn paint(&self, band: &mut Band, at: Place) {
        self.0.source.blit::<P>(band, at, loops::keyed(P::DEPTH));
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}
