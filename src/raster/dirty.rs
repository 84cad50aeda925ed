//! The rectangles of a page that have been drawn on.

use crate::error::Error;
use crate::far::FarArray;
use crate::geometry::{Rect, Size, Window};

/// With more, restoring each would cost about as much as restoring the page.
const MOST: usize = 256;

#[derive(Debug)]
pub struct DirtyRects {
    rects: FarArray<Rect>,
    /// Past the last, it means that everything is dirty.
    count: usize,
}

impl DirtyRects {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { rects: FarArray::uncleared(MOST)?, count: 0 })
    }

    /// Adds an area that is on the page, and not empty.
    #[inline]
    pub fn add(&mut self, area: &Window) {
        if self.count < self.rects.len() {
            let rect =
                Rect::new(area.left as i16, area.top as i16, area.right as i16, area.bottom as i16);
            self.rects.set(self.count, rect);
        }
        self.count += usize::from(self.count <= MOST);
    }

    pub fn add_all(&mut self) {
        self.count = MOST + 1;
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Hands them over, on a page of some size. If one covers the page, it comes last.
    #[inline]
    pub fn each(&self, size: Size, mut visit: impl FnMut(&Window)) {
        let whole = Rect::at(Default::default(), size);
        let count = if self.count > MOST { 1 } else { self.count };
        for rect in self.rects.iter().take(count) {
            let rect = if self.count > MOST { whole } else { rect };
            visit(&Window::new(rect));
            if rect == whole {
                return;
            }
        }
    }
}
