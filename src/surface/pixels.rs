//! Single pixels and rows of them, in and out.

use blit13_formats::{Bytes, Depth};

use super::{Band, Draw, Route, Source, Surface};
use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Point, Visible};
use crate::sys::{Blit, Far, Target, loops};

struct Dot<P>(P);

const ONE_PIXEL: Extent = Extent { width: 1, height: 1 };

impl<P: Pixel> Draw<P> for Dot<P> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, ONE_PIXEL)
    }

    #[inline(always)]
    fn paint(&self, band: &mut Band, at: Place) {
        if band.window.contains(at) {
            if let (Depth::Byte, Some(marks)) = (P::DEPTH, band.target.marks()) {
                loops::note_pixel(marks, at.x as u32, at.y as u32);
            }
            let offset = band.offset::<P>(at.x, at.y);
            loops::pixel(&mut band.target, offset, self.0.bits(), P::DEPTH);
        }
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Sets one pixel.
    #[inline]
    pub fn set_pixel(&mut self, at: Point, colour: P) {
        let at = Place::new(at);
        match self.whole_band() {
            Some(band) => Dot(colour).paint(band, at),
            None => self.set_pixel_in_bands(at, colour),
        }
    }

    #[cold]
    #[inline(never)]
    fn set_pixel_in_bands(&mut self, at: Place, colour: P) {
        self.draw_routed(&Dot(colour), at);
    }

    /// Reads one pixel, if it is on the surface. The clip window does not hide it.
    #[inline]
    pub fn pixel(&mut self, at: Point) -> Option<P> {
        let at = Place::new(at);
        if !self.whole.contains(at) {
            return None;
        }
        if let Some(pages) = self.pages() {
            let (area, mut bits) = (Visible::whole(at, ONE_PIXEL).window(), None);
            pages.read(area, &mut |source, _| bits = Some(source.far.word(0)));
            return bits.map(P::from_bits);
        }
        let (far, at) = (self.band.target.far(0), self.bytes_to(at));
        Some(P::from_bits(if P::DEPTH.bytes() == 1 {
            far.item::<u8>(at).into()
        } else {
            far.item(at)
        }))
    }

    /// Draws a row of pixels from their bytes, low byte first, starting at a point.
    #[inline(never)]
    pub fn write_row(&mut self, at: Point, bytes: &[u8]) {
        let size = Self::row_size(bytes);
        match self.whole_band() {
            Some(band) if size.width > 0 => {
                if let Some(visible) = band.window.cut(Place::new(at), &size, |_, _| {}) {
                    let from = Far::near(bytes).skip(visible.skip_x * P::DEPTH as u32);
                    let to = band.area::<P>(Visible { height: 1, ..visible });
                    loops::COPY.run(Blit { from_pitch: to.bytes, to, from });
                }
            }
            _ => self.write_row_in_bands(at, bytes),
        }
    }

    #[cold]
    #[inline(never)]
    fn write_row_in_bands(&mut self, at: Point, bytes: &[u8]) {
        let size = Self::row_size(bytes);
        let pitch = size.width * P::DEPTH as u32;
        self.draw(&Source::new(Far::near(bytes), size, pitch, pitch), at);
    }

    /// Reads a row of pixels into bytes, low byte first, starting at a point. The bytes of pixels
    /// that are off the surface are left as they were.
    pub fn read_row(&mut self, at: Point, bytes: &mut [u8]) {
        let size = Self::row_size(bytes);
        let (target, origin) = Target::near(bytes, size.width as u16 * P::DEPTH.bytes());
        self.copy_out(at, &mut Surface::new(target, origin, size, Route::Direct));
    }

    /// No slice in the near segment can be longer.
    fn row_size(bytes: &[u8]) -> Extent {
        Extent { width: bytes.len().min(0xC000) as u32 / P::DEPTH as u32, height: 1 }
    }

    /// Copies the pixels from a corner on to another surface, as far as the two reach.
    #[inline(never)]
    pub(crate) fn copy_out(&mut self, corner: Point, to: &mut Surface<P>) {
        let (whole, corner) = (self.whole, Place::new(corner));
        let Some(pages) = self.pages() else {
            return to.draw_at(&self.source(), whole.extent().0 - corner);
        };
        if let Some(visible) = whole.clip(corner, to.whole.extent().1) {
            pages.read(visible.window(), &mut |source, at| {
                to.draw_at(source, at - corner);
            });
        }
    }

    /// All its pixels, unless they are paged: then it is not simple, and must not be read.
    #[inline(always)]
    fn source(&self) -> Source<'_> {
        let ((first, size), pitch) = (self.whole.extent(), self.band.target.pitch().into());
        let far = self.band.target.far(0).skip(self.bytes_to(first));
        Source::new(far, size, pitch, pitch * size.height)
    }
}
