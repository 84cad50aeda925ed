//! Lines.

use crate::colour::Pixel;
use crate::geometry::{Place, Point, Rect, Window};
use crate::raster::Surface;

impl<P: Pixel> Surface<'_, P> {
    /// Draws a line, both ends included. It has the same pixels from either end.
    #[inline]
    pub fn line(&mut self, start: Point, end: Point, colour: P) {
        if !self.window().misses_both(Place::new(start), Place::new(end)) {
            self.paint_line(start, end, colour);
        }
    }

    fn paint_line(&mut self, start: Point, end: Point, colour: P) {
        if start.y == end.y {
            let (left, right) = (start.x.min(end.x), start.x.max(end.x).saturating_add(1));
            return self.fill(Rect::new(left, start.y, right, start.y.saturating_add(1)), colour);
        }
        let (start, end) = (Place::new(start), Place::new(end));
        let (top, bottom) = if start.y < end.y { (start, end) } else { (end, start) };
        self.trace(
            move || Window::around(top, bottom),
            #[inline(always)]
            move |band| band.line(top, bottom, colour),
        );
    }
}
