//! The rectangles of a page that have been drawn on.

use crate::error::Error;
use crate::far::FarArray;
use crate::geometry::{Point, Rect, Size, Window};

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

    /// Hands them over, on a page of some size.
    #[inline]
    pub fn each(&mut self, size: Size, mut visit: impl FnMut(&Window)) {
        let mut count = self.count;
        if count > MOST {
            self.rects.set(0, Rect::at(Point::ZERO, size));
            count = 1;
        }
        self.rects.iter().take(count).for_each(|rect| visit(&Window::new(rect)));
    }
}
