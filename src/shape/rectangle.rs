//! Filled and outlined rectangles.

use blit13_formats::Depth;

use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Rect, Window};
use crate::surface::{Band, Draw, Surface};
use crate::sys::{Edges, loops};

/// A filled rectangle, or with `IS_HOLLOW` only its outermost pixels.
struct Block<'a, P, const IS_HOLLOW: bool> {
    area: &'a Rect,
    colour: P,
}

/// A colour repeated across a dword.
#[inline(always)]
pub(crate) fn pattern<P: Pixel>(colour: P) -> u32 {
    u32::from(colour.bits()) * if P::DEPTH == Depth::Byte { 0x0101_0101 } else { 0x0001_0001 }
}

#[inline(never)]
fn paint<P: Pixel, const IS_HOLLOW: bool>(band: &mut Band, area: &Rect, colour: P) {
    let area = Window::new(*area);
    let (corner, size) = area.extent();
    let Some(visible) = band.window.clip(corner, size) else { return };
    let to = band.area::<P>(visible);
    if IS_HOLLOW {
        let shown = visible.window();
        let edges = Edges {
            left: shown.left == area.left,
            top: shown.top == area.top,
            right: shown.right == area.right,
            bottom: shown.bottom == area.bottom,
        };
        loops::outline(to, pattern(colour), edges, P::DEPTH);
    } else {
        loops::fill(to, pattern(colour));
    }
}

impl<P: Pixel, const IS_HOLLOW: bool> Draw<P> for Block<'_, P, IS_HOLLOW> {
    fn extent(&self, _: Place) -> (Place, Extent) {
        Window::new(*self.area).extent()
    }

    fn paint(&self, band: &mut Band, _: Place) {
        paint::<P, IS_HOLLOW>(band, self.area, self.colour);
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Fills the clip window.
    pub fn clear(&mut self, colour: P) {
        self.fill(self.clip(), colour);
    }

    /// Fills a rectangle.
    #[inline]
    pub fn fill(&mut self, area: Rect, colour: P) {
        self.block::<false>(area, colour);
    }

    /// Draws the outermost pixels of a rectangle.
    #[inline]
    pub fn outline(&mut self, area: Rect, colour: P) {
        self.block::<true>(area, colour);
    }

    #[inline(always)]
    fn block<const IS_HOLLOW: bool>(&mut self, area: Rect, colour: P) {
        match self.whole_band() {
            Some(band) => paint::<P, IS_HOLLOW>(band, &area, colour),
            None => self.block_in_bands::<IS_HOLLOW>(&area, colour),
        }
    }

    #[cold]
    #[inline(never)]
    fn block_in_bands<const IS_HOLLOW: bool>(&mut self, area: &Rect, colour: P) {
        self.draw_routed(&Block::<P, IS_HOLLOW> { area, colour }, Place::ZERO);
    }
}
