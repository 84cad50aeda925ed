//! Surfaces that take more than painting: those that track changes, and those cut into bands.

use core::marker::PhantomData;

use blit13_formats::{Depth, REACH};

use super::{Band, Draw, Paged, Surface, bytes_to};
use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Window};
use crate::sys::Marks;

/// Has what shows of a rectangle painted, a band at a time. The number is the surface's origin.
type Cutter = fn(&mut Band, i32, Depth, Place, Extent, &dyn Painter);

/// A shape at a place. A closure would do, at the cost of more code for each kind of shape.
pub(crate) trait Painter {
    fn paint(&self, band: &mut Band);
}

struct Placed<'a, D, P>(&'a D, Place, PhantomData<P>);

impl<P: Pixel, D: Draw<P>> Painter for Placed<'_, D, P> {
    fn paint(&self, band: &mut Band) {
        self.0.paint(band, self.1);
    }
}

/// How drawing reaches a surface's pixels.
#[derive(Debug)]
pub(crate) enum Route<'a> {
    /// They lie within one segment.
    Direct,
    /// So they do, and each draw is noted.
    Tracked(&'a Marks),
    /// They lie in RAM across several segments. Naming the function that cuts them up here keeps
    /// it out of programs that draw on no bitmap.
    Tall(Cutter),
    /// Their owner shows a part at a time.
    Paged(&'a mut (dyn Paged + 'static)),
}

impl Route<'_> {
    pub const TALL: Self = Self::Tall(cut_into_segments);

    /// The route to RAM whose last pixel ends at an offset.
    pub fn to_ram(end: u32) -> Self {
        if end <= 0x1_0000 { Self::Direct } else { Self::TALL }
    }
}

impl<P: Pixel> Surface<'_, P> {
    #[inline(never)]
    pub(crate) fn draw_routed(&mut self, shape: &impl Draw<P>, at: Place) {
        let (corner, size) = shape.extent(at);
        self.paint_within(corner, size, &Placed(shape, at, PhantomData));
    }

    /// Has what shows of a rectangle painted: in bands, or on a back buffer that notes it.
    #[inline(never)]
    fn paint_within(&mut self, corner: Place, size: Extent, shape: &dyn Painter) {
        let window = self.band.window;
        if let Route::Tall(cut) = self.route {
            cut(&mut self.band, self.origin, P::DEPTH, corner, size, shape);
        } else if let Some(pages) = self.pages() {
            if let Some(visible) = window.clip(corner, size) {
                pages.paint(visible.window(), &|band| shape.paint(band));
            }
        } else {
            self.band.noted(corner, size, |band, _| shape.paint(band));
        }
    }
}

fn cut_into_segments(
    whole: &mut Band,
    origin: i32,
    depth: Depth,
    corner: Place,
    size: Extent,
    shape: &dyn Painter,
) {
    let Some(visible) = whole.window.clip(corner, size) else { return };
    let (mut rest, pitch) = (visible.window(), u32::from(whole.target.pitch()));
    while rest.top < rest.bottom {
        let skipped = bytes_to(rest.extent().0, origin, whole, depth);
        let (target, offset) = whole.target.skip(skipped);
        let bottom = rest.bottom.min(rest.top + (REACH / pitch.max(1)) as i32);
        let origin = whole.origin.wrapping_sub(skipped as u16).wrapping_add(offset);
        shape.paint(&mut Band { target, origin, window: Window { bottom, ..rest } });
        rest.top = bottom;
    }
}
