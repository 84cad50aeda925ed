//! Surfaces that take more than painting: those that track changes, and those cut into bands.

use blit13_formats::REACH;

use super::{Band, Changes, Draw, Paged, Surface};
use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Window};

/// How drawing reaches a surface's pixels.
#[derive(Debug)]
pub(crate) enum Route<'a> {
    /// They lie within one segment.
    Direct,
    /// So they do, and each draw is noted.
    Tracked(&'a mut Changes),
    /// They lie in RAM across several segments.
    Tall,
    /// Their owner shows a part at a time.
    Paged(&'a mut (dyn Paged + 'static)),
}

impl Route<'_> {
    /// The route to RAM whose last pixel ends at an offset.
    pub fn to_ram(end: u32) -> Self {
        if end <= 0x1_0000 { Self::Direct } else { Self::Tall }
    }
}

impl<P: Pixel> Surface<'_, P> {
    #[inline(never)]
    pub(super) fn draw_routed(&mut self, shape: &impl Draw<P>, at: Place) {
        let (corner, size) = shape.extent(at);
        if let Route::Tracked(changes) = &mut self.route {
            changes.mark(&self.band.window, corner, size);
            shape.paint(&mut self.band, at);
        } else {
            self.each_band(corner, size, &|band| shape.paint(band, at));
        }
    }

    /// Cuts what shows of a rectangle into bands.
    #[inline(never)]
    fn each_band(&mut self, corner: Place, size: Extent, paint: &dyn Fn(&mut Band)) {
        let Some(visible) = self.band.window.clip(corner, size) else { return };
        if let Some(pages) = self.pages() {
            return pages.paint(visible.window(), paint);
        }
        let Band { target, origin, .. } = &mut self.band;
        let (mut rest, pitch) = (visible.window(), u32::from(target.pitch()));
        while rest.top < rest.bottom {
            let skipped = rest.top as u32 * pitch;
            let (target, offset) = target.skip(u32::from(*origin) + skipped);
            let window = Window {
                bottom: rest.bottom.min(rest.top + (REACH / pitch.max(1)) as i32),
                ..rest
            };
            paint(&mut Band { target, origin: offset.wrapping_sub(skipped as u16), window });
            rest.top = window.bottom;
        }
    }
}
