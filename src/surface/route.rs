//! Surfaces that take more than painting: those that track changes, and those cut into bands.

use blit13_formats::REACH;

use super::{Band, Changes, Draw, Surface};
use crate::colour::Pixel;
use crate::geometry::{Point, Rect, Window};

/// How drawing reaches a surface's pixels.
#[derive(Debug)]
pub(crate) enum Route<'a> {
    /// They lie within one segment.
    Direct,
    /// So they do, and each draw is noted.
    Tracked(&'a mut Changes),
    /// They lie in RAM across several segments.
    Tall,
}

impl Route<'_> {
    /// The route to RAM whose last pixel ends at an offset.
    pub fn to_ram(end: u32) -> Self {
        if end <= 0x1_0000 { Self::Direct } else { Self::Tall }
    }
}

impl<P: Pixel> Surface<'_, P> {
    #[inline(never)]
    pub(super) fn draw_routed(&mut self, shape: &impl Draw<P>, at: Point) {
        let mut rest = shape.bounds(at).intersection(self.clip());
        if rest.is_empty() {
            return;
        }
        if let Route::Tracked(changes) = &mut self.route {
            changes.mark(&rest);
            return shape.paint(&mut self.band, at);
        }
        while let Some(mut band) = self.next_band(&mut rest) {
            shape.paint(&mut band, at);
        }
    }

    /// Takes the first band off a rectangle that lies within the surface.
    #[inline(never)]
    pub(super) fn next_band(&mut self, rest: &mut Rect) -> Option<Band<'_>> {
        if rest.is_empty() {
            return None;
        }
        let pitch = self.band.target.pitch();
        let skipped = u32::from(rest.top as u16) * u32::from(pitch);
        let (target, offset) = self.band.target.skip(u32::from(self.band.origin) + skipped);
        let bottom = rest.top + rest.size().height.min(REACH as u16 / pitch) as i16;
        let window = Window::new(Rect { bottom, ..*rest });
        rest.top = bottom;
        Some(Band { target, origin: offset.wrapping_sub(skipped as u16), window })
    }
}
