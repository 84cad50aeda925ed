//! Filled and outlined rectangles, and lines.

use crate::colour::Pixel;
use crate::geometry::{Place, Point, Rect, Window};
use crate::raster::Surface;

impl<P: Pixel> Surface<'_, P> {
    /// Fills the clip window.
    pub fn clear(&mut self, colour: P) {
        self.fill(self.clip(), colour);
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, area: Rect, colour: P) {
        self.fill_area(&Window::new(area), colour, false);
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn outline(&mut self, area: Rect, colour: P) {
        self.fill_area(&Window::new(area), colour, true);
    }

    /// Draws a line, both ends included. It has the same pixels from either end.
    pub fn line(&mut self, start: Point, end: Point, colour: P) {
        let (a, b) = (Place::new(start), Place::new(end));
        let (left, right) = if a.x < b.x { (a.x, b.x + 1) } else { (b.x, a.x + 1) };
        let (top, bottom) = if a.y < b.y { (a.y, b.y + 1) } else { (b.y, a.y + 1) };
        let around = Window { left, top, right, bottom };
        if self.window().misses(&around) {
        } else if a.y == b.y {
            self.fill(around.rect(), colour);
        } else {
            self.trace(move || around, move |band| band.line(start, end, colour));
        }
    }
}
