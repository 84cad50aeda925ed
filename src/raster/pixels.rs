//! Single pixels and rows of them, in and out.

use blit13_formats::REACH;

use super::kernels::{Loop, Picture, Source};
use super::{Primitive, Surface};
use crate::colour::Pixel;
use crate::error::Error;
use crate::geometry::{Extent, Place, Point, Rect, Window};
use crate::sys::{Far, Target};

const ONE_PIXEL: Extent = Extent { width: 1, height: 1 };

/// The pixels that some bytes hold, from a point on.
pub(crate) fn row<P: Pixel>(at: Point, bytes: &[u8]) -> Window {
    // No slice in the near segment can be longer.
    let width = bytes.len().min(REACH as usize) as u32 / P::DEPTH as u32;
    Extent { width, height: 1 }.at(Place::new(at))
}

impl<P: Pixel> Surface<'_, P> {
    /// Sets one pixel.
    #[inline]
    pub fn set_pixel(&mut self, at: Point, colour: P) {
        if !self.canvas.set_pixel(Place::new(at), colour) {
            self.set_paged_pixel(at, colour);
        }
    }

    #[cold]
    fn set_paged_pixel(&mut self, point: Point, colour: P) {
        let (at, kind) = (Place::new(point), &Primitive::Points(&[(point, colour)]));
        self.cut_up_as(&ONE_PIXEL.at(at), &|band| _ = band.canvas.set_pixel(at, colour), kind);
    }

    /// Reads one pixel, if it is on the surface. The clip window does not hide it.
    #[inline]
    pub fn pixel(&mut self, at: Point) -> Option<P> {
        match self.pages() {
            None => self.canvas.pixel(Place::new(at)),
            Some(_) => self.paged_pixel(at),
        }
    }

    #[cold]
    fn paged_pixel(&mut self, at: Point) -> Option<P> {
        let (at, mut pixel) = (Place::new(at), None);
        self.read(&ONE_PIXEL.at(at), |source| pixel = source.pixel(at));
        pixel
    }

    /// Draws a row of pixels from their bytes, low byte first, starting at a point.
    #[inline]
    pub fn write_row(&mut self, at: Point, bytes: &[u8]) {
        if !self.canvas.write_row(Place::new(at), bytes) {
            self.write_paged_row(at, bytes);
        }
    }

    #[cold]
    fn write_paged_row(&mut self, at: Point, bytes: &[u8]) {
        let area = row::<P>(at, bytes);
        let pitch = area.size().width * P::DEPTH as u32;
        self.blit(&Source::new(Far::near(bytes), &area, pitch), Place::ZERO, Loop::COPY);
    }

    /// Reads a row of pixels into bytes, low byte first, starting at a point. The bytes of pixels
    /// that are off the surface are left as they were.
    #[inline]
    pub fn read_row(&mut self, at: Point, bytes: &mut [u8]) {
        if !self.canvas.read_row(Place::new(at), bytes) {
            self.read_paged_row(at, bytes);
        }
    }

    #[cold]
    fn read_paged_row(&mut self, at: Point, bytes: &mut [u8]) {
        self.read(&row::<P>(at, bytes), |source| source.read_top_row(at.x.into(), bytes));
    }

    /// Hands over those of its pixels that are in an area, whatever the clip window is.
    fn read(&mut self, area: &Window, mut visit: impl FnMut(&Source<P>)) {
        let Some(area) = self.canvas.whole().clip(area) else { return };
        match self.pages() {
            Some(pages) => pages.read(&area, &mut visit),
            None => visit(&self.canvas.source(&area)),
        }
    }

    /// Copies them to another surface, moved.
    pub(super) fn copy_out(&mut self, area: &Window, to: &mut Surface<P>, by: Place) {
        self.read(area, |source| to.blit(source, by, Loop::COPY));
    }

    /// A copy of a rectangle, with zeros for any pixels that it lacks.
    pub(crate) fn copy_of(&mut self, area: &Rect) -> Result<Picture<P>, Error> {
        Picture::grabbed(&mut self.canvas, area).unwrap_or_else(|| self.copy_in_parts(area))
    }

    #[cold]
    fn copy_in_parts(&mut self, area: &Rect) -> Result<Picture<P>, Error> {
        let (mut copy, area) = (Picture::pixels(area.size(), 1, true)?, Window::new(*area));
        self.copy_out(&area, &mut Surface::new(copy.canvas(0)), Place::ZERO - area.corner());
        Ok(copy)
    }

    /// Hands over the offset and the bytes of each stretch of the clip window, for DOS to read or
    /// write in place. It gives `None` if they are not in memory.
    pub(crate) fn each_stretch(
        &mut self,
        is_changed: bool,
        visit: impl FnMut(&mut Target, u32, u32) -> Result<(), Error>,
    ) -> Option<Result<(), Error>> {
        self.pages().is_none().then(|| {
            if is_changed {
                self.canvas.mark(&Window::POINTS);
            }
            self.canvas.each_stretch(visit)
        })
    }
}
