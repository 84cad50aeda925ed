//! The one place where clipping is worked out. Everything here is 32 bits wide, so that no
//! position plus a size can overflow, and because the compiler's code for that is the fastest.

use core::hint::cold_path;

use super::{Point, Rect, Size};

/// A [`Point`], widened.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub x: i32,
    pub y: i32,
}

/// A [`Size`], widened.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub width: u32,
    pub height: u32,
}

/// A clip window, which lies on a surface unless it is empty.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// The part of something that a window shows, which is not empty.
#[derive(Clone, Copy, Debug)]
pub struct Visible {
    pub x: i32,
    pub y: i32,
    /// The columns that are hidden before it.
    pub skip_x: u32,
    /// The rows that are hidden above it.
    pub skip_y: u32,
    pub width: u32,
    pub height: u32,
}

/// A quick verdict that spares most draws the clipping.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Inside,
    /// It needs clipping, which may yet leave nothing.
    Cut,
    Outside,
}

impl Fit {
    /// The edges are references, and the tests are nested, so that the compiler loads and tests
    /// only as it must.
    #[inline(always)]
    fn of_span(low: &i32, high: &i32, at: i32, length: u32) -> Self {
        let end = at + length as i32;
        if at < *low {
            cold_path();
            if end > *low { Self::Cut } else { Self::Outside }
        } else if end > *high {
            cold_path();
            if at < *high { Self::Cut } else { Self::Outside }
        } else {
            Self::Inside
        }
    }
}

impl Place {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    #[inline(always)]
    pub const fn new(point: Point) -> Self {
        Self { x: point.x as i32, y: point.y as i32 }
    }
}

impl Extent {
    #[inline(always)]
    pub const fn new(size: Size) -> Self {
        Self { width: size.width as u32, height: size.height as u32 }
    }

    /// It must have come from a size.
    #[inline(always)]
    pub const fn size(self) -> Size {
        Size::new(self.width as u16, self.height as u16)
    }

    /// The rectangle that it covers from a corner, cut short where `i16` ends.
    pub fn at(self, Place { x, y }: Place) -> Rect {
        let edges = [x, y, x + self.width as i32, y + self.height as i32];
        let [left, top, right, bottom] = edges.map(|edge| edge.clamp(-0x8000, 0x7FFF) as i16);
        Rect::new(left, top, right, bottom)
    }
}

impl Window {
    #[inline]
    pub fn new(rect: Rect) -> Self {
        let (left, top) = (rect.left.into(), rect.top.into());
        Self { left, top, right: rect.right.into(), bottom: rect.bottom.into() }
    }

    /// The window on a whole surface.
    #[inline]
    pub fn whole(size: Extent) -> Self {
        Self { left: 0, top: 0, right: size.width as i32, bottom: size.height as i32 }
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::new(self.left as i16, self.top as i16, self.right as i16, self.bottom as i16)
    }

    #[inline(always)]
    pub fn holds_columns(&self, at: Place, size: Extent) -> bool {
        at.x >= self.left && at.x + size.width as i32 <= self.right
    }

    #[inline(always)]
    pub fn holds_rows(&self, at: Place, size: Extent) -> bool {
        at.y >= self.top && at.y + size.height as i32 <= self.bottom
    }

    #[inline(always)]
    pub fn fit_columns(&self, at: Place, size: Extent) -> Fit {
        Fit::of_span(&self.left, &self.right, at.x, size.width)
    }

    #[inline(always)]
    pub fn fit_rows(&self, at: Place, size: Extent) -> Fit {
        Fit::of_span(&self.top, &self.bottom, at.y, size.height)
    }

    /// The fit along the first axis that is not wholly inside.
    #[inline(always)]
    pub fn fit(&self, at: Place, size: Extent) -> Fit {
        match self.fit_columns(at, size) {
            Fit::Inside => self.fit_rows(at, size),
            fit => fit,
        }
    }

    #[inline(always)]
    pub fn holds(&self, at: Place, size: Extent) -> bool {
        self.holds_columns(at, size) && self.holds_rows(at, size)
    }

    #[inline(always)]
    pub fn clip(&self, at: Place, size: Extent) -> Option<Visible> {
        self.cut_rows(self.clip_columns(at, size)?)
    }

    /// Clips something that has columns, all of which the window holds.
    #[inline(always)]
    pub fn clip_rows(&self, at: Place, size: Extent) -> Option<Visible> {
        self.cut_rows(Visible::whole(at, size))
    }

    /// Clips something that has rows, all of which the window holds.
    #[inline(always)]
    pub fn clip_columns(&self, at: Place, size: Extent) -> Option<Visible> {
        let (x, skip_x, width) = clip_span(self.left, self.right, at.x, size.width)?;
        Some(Visible { x, skip_x, width, ..Visible::whole(at, size) })
    }

    #[inline(always)]
    fn cut_rows(&self, whole: Visible) -> Option<Visible> {
        let (y, skip_y, height) = clip_span(self.top, self.bottom, whole.y, whole.height)?;
        Some(Visible { y, skip_y, height, ..whole })
    }
}

impl Visible {
    /// All of something that is not empty, and that a window holds.
    #[inline(always)]
    pub fn whole(Place { x, y }: Place, Extent { width, height }: Extent) -> Self {
        Self { x, y, skip_x: 0, skip_y: 0, width, height }
    }

    #[inline(always)]
    pub fn window(self) -> Window {
        let (right, bottom) = (self.x + self.width as i32, self.y + self.height as i32);
        Window { left: self.x, top: self.y, right, bottom }
    }
}

/// The start of what shows between `low` and `high`, how much is hidden before it, and its length.
#[inline(always)]
fn clip_span(low: i32, high: i32, at: i32, length: u32) -> Option<(i32, u32, u32)> {
    let (start, end) = (at.max(low), (at + length as i32).min(high));
    (start < end).then_some((start, (start - at) as u32, (end - start) as u32))
}
