//! Single pixels and rows of them, in and out.

use blit13_formats::Bytes;

use super::{Band, Draw, Route, Source, Surface};
use crate::colour::Pixel;
use crate::geometry::{Point, Size, Visible};
use crate::sys::{Area, Blit, Far, Target, loops};

struct Dot<P>(P);

impl<P: Pixel> Draw<P> for Dot<P> {
    fn extent(&self, at: Point) -> (Point, Size) {
        (at, Size::new(1, 1))
    }

    #[inline(always)]
    fn paint(&self, band: &mut Band, at: Point) {
        if let Some(Visible { x, y, .. }) = band.window.whole_of(at, Size::new(1, 1)) {
            let offset = band.offset::<P>(x, y);
            loops::pixel(&mut band.target, offset, self.0.bits(), P::DEPTH);
        }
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
        self.bounds().contains(at).then(|| {
            let far = self.source().skip::<P>(at.x as u32, at.y as u32);
            P::from_bits(if P::DEPTH.bytes() == 1 { far.byte(0).into() } else { far.word(0) })
        })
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
        let (target, origin) = Target::near(bytes, size.width * P::DEPTH.bytes());
        self.copy_out(at, &mut Surface::new(target, origin, size, Route::Direct));
    }

    /// No slice in the near segment can be longer.
    fn row_size(bytes: &[u8]) -> Size {
        Size::new(bytes.len().min(0xC000) as u16 / P::DEPTH.bytes(), 1)
    }

    /// Copies the pixels from a corner on to another surface, as far as the two reach.
    #[inline(never)]
    pub(crate) fn copy_out(&mut self, corner: Point, to: &mut Surface<P>) {
        to.draw(&self.source(), -corner);
    }

    /// The same for a visible rectangle, to an offset in a target whose pitch is its width.
    #[inline(always)]
    pub(crate) fn copy_visible(&mut self, visible: Visible, to: &mut Target, start: u32) {
        let (mut target, offset) = to.skip(start);
        let source = self.source();
        if !source.is_simple {
            let size = Size::new(visible.width as u16, visible.height as u16);
            let corner = Point::new(visible.x as i16, visible.y as i16);
            return self.copy_out(corner, &mut Surface::new(target, offset, size, Route::Tall));
        }
        let (bytes, rows) = (visible.width * P::DEPTH as u32, visible.height);
        let to = Area { target: &mut target, offset, bytes, rows };
        let from = source.skip::<P>(visible.x as u32, visible.y as u32);
        loops::COPY.run(Blit { to, from, from_pitch: source.pitch });
    }

    /// All its pixels.
    #[inline(always)]
    fn source(&self) -> Source<'_> {
        let (far, pitch) = (self.band.target.far(self.band.origin), self.band.target.pitch());
        Source::new(far, self.size, pitch, u32::from(pitch) * u32::from(self.size.height))
    }
}
