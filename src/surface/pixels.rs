//! Single pixels and rows of them, in and out.

use blit13_formats::{Bytes, REACH};

use super::{Band, Draw, Route, Source, Surface};
use crate::colour::Pixel;
use crate::geometry::{Point, Rect, Size, Window};
use crate::sys::{Far, Target, loops};

struct Dot<P>(P);

impl<P: Pixel> Draw<P> for Dot<P> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, Size::new(1, 1))
    }

    #[inline(always)]
    fn paint(&self, band: &mut Band, at: Point) {
        if band.window.holds(at, Size::new(1, 1)) {
            let offset = band.offset::<P>(at);
            loops::pixel(&mut band.target, offset, self.0.bits(), P::DEPTH);
        }
    }
}

impl<P: Pixel> Draw<P> for Source<'_> {
    #[inline]
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Point) {
        self.blit::<P>(band, at, loops::copy);
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Sets one pixel.
    #[inline]
    pub fn set_pixel(&mut self, at: Point, colour: P) {
        self.draw(&Dot(colour), at);
    }

    /// Reads one pixel, if it is on the surface. The clip window does not hide it.
    pub fn pixel(&mut self, at: Point) -> Option<P> {
        let read = |band: &Band| {
            let far = band.target.far(band.offset::<P>(at));
            P::from_bits(if P::DEPTH.bytes() == 1 { far.byte(0).into() } else { far.word(0) })
        };
        match self.route {
            _ if !self.bounds.contains(at) => None,
            Route::Direct | Route::Tracked(_) => Some(read(&self.band)),
            _ => self.next_band(&mut Rect::at(at, Size::new(1, 1))).map(|band| read(&band)),
        }
    }

    /// Draws a row of pixels from their bytes, low byte first, starting at a point.
    pub fn write_row(&mut self, at: Point, bytes: &[u8]) {
        let size = Self::row_size(bytes);
        let pitch = size.width * P::DEPTH.bytes();
        self.draw(&Source::new(Far::near(bytes), size, pitch, pitch.into()), at);
    }

    /// Reads a row of pixels into bytes, low byte first, starting at a point. The bytes of pixels
    /// that are off the surface are left as they were.
    pub fn read_row(&mut self, at: Point, bytes: &mut [u8]) {
        let size = Self::row_size(bytes);
        let (mut target, origin) = Target::near(bytes, size.width * P::DEPTH.bytes());
        self.copy_out(Rect::at(at, size), &mut target, origin.into());
    }

    /// No slice in the near segment can be longer.
    fn row_size(bytes: &[u8]) -> Size {
        Size::new(bytes.len().min(0xC000) as u16 / P::DEPTH.bytes(), 1)
    }

    /// Copies the pixels of a rectangle that are on the surface to a target, in which the
    /// rectangle's top left corner has the offset `origin`.
    #[inline(never)]
    pub(crate) fn copy_out(&mut self, area: Rect, to: &mut Target, origin: u32) {
        let mut rest = area.intersection(self.bounds);
        while let Some(band) = self.next_band(&mut rest) {
            let part = band.window.rect();
            let far = band.target.far(band.offset::<P>(part.corner()));
            let rows = u32::from(part.top.abs_diff(area.top)) * u32::from(to.pitch());
            let columns = u32::from(part.left.abs_diff(area.left) * P::DEPTH.bytes());
            let (target, origin) = to.skip(origin + rows + columns);
            let window = Window::new(Rect::at(Point::ZERO, part.size()));
            let source = Source::new(far, part.size(), band.target.pitch(), REACH);
            Draw::<P>::paint(&source, &mut Band { target, origin, window }, Point::ZERO);
        }
    }
}
