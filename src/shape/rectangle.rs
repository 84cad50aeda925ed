//! Filled and outlined rectangles.

use blit13_formats::Depth;

use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Point, Rect};
use crate::surface::{Band, Draw, Surface};
use crate::sys::loops;

struct Block<P> {
    size: Extent,
    colour: P,
}

/// A colour repeated across a dword.
#[inline(always)]
pub(crate) fn pattern<P: Pixel>(colour: P) -> u32 {
    u32::from(colour.bits()) * if P::DEPTH == Depth::Byte { 0x0101_0101 } else { 0x0001_0001 }
}

impl<P: Pixel> Draw<P> for Block<P> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        if let Some(visible) = band.window.clip(at, self.size) {
            loops::fill(band.area::<P>(visible), pattern(self.colour));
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
        self.draw(&Block { size: Extent::new(area.size()), colour }, area.corner());
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn outline(&mut self, area: Rect, colour: P) {
        if area.is_empty() {
            return;
        }
        self.fill(Rect { bottom: area.top + 1, ..area }, colour);
        self.fill(Rect { top: area.bottom - 1, ..area }, colour);
        if area.size().height > 2 {
            for x in [area.left, area.right - 1] {
                self.line(Point::new(x, area.top + 1), Point::new(x, area.bottom - 2), colour);
            }
        }
    }
}
