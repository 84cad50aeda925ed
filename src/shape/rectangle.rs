//! Filled and outlined rectangles.

use blit13_formats::Depth;

use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Rect, Window};
use crate::surface::{Band, Draw, Surface};
use crate::sys::{Edges, loops};

/// A filled rectangle, or with `IS_HOLLOW` only its outermost pixels.
struct Block<P, const IS_HOLLOW: bool> {
    size: Extent,
    colour: P,
}

/// A colour repeated across a dword.
#[inline(always)]
pub(crate) fn pattern<P: Pixel>(colour: P) -> u32 {
    u32::from(colour.bits()) * if P::DEPTH == Depth::Byte { 0x0101_0101 } else { 0x0001_0001 }
}

impl<P: Pixel, const IS_HOLLOW: bool> Draw<P> for Block<P, IS_HOLLOW> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        let Some(visible) = band.window.clip(at, self.size) else { return };
        let area = band.area::<P>(visible);
        if IS_HOLLOW {
            let edges = Edges {
                left: visible.skip_x == 0,
                top: visible.skip_y == 0,
                right: visible.skip_x + visible.width == self.size.width,
                bottom: visible.skip_y + visible.height == self.size.height,
            };
            loops::outline(area, pattern(self.colour), edges, P::DEPTH);
        } else {
            loops::fill(area, pattern(self.colour));
        }
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Fills the clip window.
    pub fn clear(&mut self, colour: P) {
        self.fill(self.clip(), colour);
    }

    /// Fills a rectangle.
    #[inline(never)]
    pub fn fill(&mut self, area: Rect, colour: P) {
        self.block::<false>(area, colour);
    }

    /// Draws the outermost pixels of a rectangle.
    #[inline(never)]
    pub fn outline(&mut self, area: Rect, colour: P) {
        self.block::<true>(area, colour);
    }

    /// Edges that are out of order make a size that wraps, which clipping takes as negative.
    #[inline(always)]
    fn block<const IS_HOLLOW: bool>(&mut self, area: Rect, colour: P) {
        let Window { left, top, right, bottom } = Window::new(area);
        let size = Extent { width: (right - left) as u32, height: (bottom - top) as u32 };
        self.draw_at(&Block::<P, IS_HOLLOW> { size, colour }, Place { x: left, y: top });
    }
}
