//! The one place where clipping is worked out. Everything here is 32 bits wide, so that no
//! position plus a size can overflow, and because the compiler's code for that is the fastest.

use core::ops::{Add, Range, Sub};

use super::{Point, Rect, Size};
use crate::sys::{rarely, reread};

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

// The edges are references, and the tests are nested, so that the compiler loads and tests only
// as it must.
impl Fit {
    #[inline(always)]
    fn of_ends(low: &i32, high: &i32, a: i32, b: i32) -> Self {
        if a < *low {
            rarely();
            if b < reread(low) { Self::Outside } else { Self::Cut }
        } else if a >= *high {
            rarely();
            if b >= reread(high) { Self::Outside } else { Self::Cut }
        } else if b < reread(low) || b >= reread(high) {
            rarely();
            Self::Cut
        } else {
            Self::Inside
        }
    }

    #[inline(always)]
    fn of_span(low: &i32, high: &i32, at: i32, length: u32) -> Self {
        let end = at + length as i32;
        if at < reread(low) {
            rarely();
            if end > reread(low) { Self::Cut } else { Self::Outside }
        } else if end > reread(high) {
            rarely();
            if at < reread(high) { Self::Cut } else { Self::Outside }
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

impl Add for Place {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Place {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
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

    /// The same with another top left corner.
    #[inline(always)]
    pub fn starting_at(self, corner: Place) -> Self {
        Self { left: corner.x, top: corner.y, ..self }
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::new(self.left as i16, self.top as i16, self.right as i16, self.bottom as i16)
    }

    /// Its corner and size. Edges that are out of order make a size that wraps.
    #[inline(always)]
    pub fn extent(&self) -> (Place, Extent) {
        let (width, height) = ((self.right - self.left) as u32, (self.bottom - self.top) as u32);
        (Place { x: self.left, y: self.top }, Extent { width, height })
    }

    #[inline(always)]
    pub fn fit_columns(&self, at: Place, size: &Extent) -> Fit {
        Fit::of_span(&self.left, &self.right, at.x, size.width)
    }

    #[inline(always)]
    pub fn fit_rows(&self, at: Place, size: &Extent) -> Fit {
        Fit::of_span(&self.top, &self.bottom, at.y, size.height)
    }

    /// The fit of the rectangle that has two pixels at its corners, along the first axis that is
    /// not wholly inside.
    #[inline(always)]
    pub fn fit_between(&self, a: Place, b: Place) -> Fit {
        match Fit::of_ends(&self.left, &self.right, a.x, b.x) {
            Fit::Inside => Fit::of_ends(&self.top, &self.bottom, a.y, b.y),
            fit => fit,
        }
    }

    /// A quick test that something is wholly outside.
    #[inline(always)]
    pub fn misses(&self, at: Place, size: &Extent) -> bool {
        at.x >= self.right
            || at.y >= self.bottom
            || at.x + size.width as i32 <= self.left
            || at.y + size.height as i32 <= self.top
    }

    /// Whether some pixel corners, counted from a place, all lie past one edge.
    #[inline(always)]
    pub fn misses_all(&self, at: Place, corners: &[Point]) -> bool {
        let Some((&first, rest)) = corners.split_first() else { return true };
        let (first, mut rest) =
            (Place::new(first) + at, rest.iter().map(|&corner| Place::new(corner)));
        if first.x <= self.left {
            rest.all(|corner| corner.x <= self.left - at.x)
        } else if first.x >= self.right {
            rest.all(|corner| corner.x >= self.right - at.x)
        } else if first.y <= self.top {
            rest.all(|corner| corner.y <= self.top - at.y)
        } else {
            first.y >= self.bottom && rest.all(|corner| corner.y >= self.bottom - at.y)
        }
    }

    #[inline(always)]
    pub fn holds(&self, at: Place, size: &Extent) -> bool {
        at.x >= self.left && at.x + size.width as i32 <= self.right && self.holds_rows(at, size)
    }

    #[inline(always)]
    pub fn holds_rows(&self, at: Place, size: &Extent) -> bool {
        at.y >= self.top && at.y + size.height as i32 <= self.bottom
    }

    /// The columns at which something whose top is in a row is wholly inside.
    #[inline(always)]
    pub fn lefts_that_hold(&self, y: i32, size: &Extent) -> Range<i32> {
        let holds_rows = self.holds_rows(Place { x: 0, y }, size);
        self.left..if holds_rows { self.right - size.width as i32 + 1 } else { self.left }
    }

    #[inline(always)]
    pub fn contains(&self, at: Place) -> bool {
        at.x >= self.left && at.x < self.right && at.y >= self.top && at.y < self.bottom
    }

    /// Clips anything. A size that has wrapped is empty.
    #[inline(always)]
    pub fn clip(&self, at: Place, size: Extent) -> Option<Visible> {
        if size.width as i32 <= 0 || size.height as i32 <= 0 {
            rarely();
            return None;
        }
        self.cut(at, &size, |_, _| {})
    }

    /// Clips something that is not empty. Only if columns or rows are hidden before what shows is
    /// `hide` told how many, so other draws spend nothing on skipping them.
    #[inline(always)]
    pub fn cut(&self, at: Place, size: &Extent, mut hide: impl FnMut(u32, u32)) -> Option<Visible> {
        let columns = self.cut_columns(at, size, |count| hide(count, 0))?;
        let rows = self.cut_rows(at, size, |count| hide(0, count))?;
        Some(Visible { y: rows.y, skip_y: rows.skip_y, height: rows.height, ..columns })
    }

    /// The same for something whose rows are all inside.
    #[inline(always)]
    pub fn cut_columns(&self, at: Place, size: &Extent, hide: impl FnOnce(u32)) -> Option<Visible> {
        let (x, width) = cut_span(&self.left, &self.right, at.x, size.width, hide)?;
        Some(Visible { x, skip_x: (x - at.x) as u32, width, ..Visible::whole(at, *size) })
    }

    /// The same for something whose columns are all inside.
    #[inline(always)]
    pub fn cut_rows(&self, at: Place, size: &Extent, hide: impl FnOnce(u32)) -> Option<Visible> {
        let (y, height) = cut_span(&self.top, &self.bottom, at.y, size.height, hide)?;
        Some(Visible { y, skip_y: (y - at.y) as u32, height, ..Visible::whole(at, *size) })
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

/// The start and the length of what shows between `low` and `high`.
#[inline(always)]
fn cut_span(
    low: &i32,
    high: &i32,
    mut start: i32,
    length: u32,
    hide: impl FnOnce(u32),
) -> Option<(i32, u32)> {
    let mut end = start + length as i32;
    if end > *high {
        rarely();
        end = reread(high);
        if start >= end {
            return None;
        }
    }
    if start < *low {
        rarely();
        let low = reread(low);
        if low >= end {
            return None;
        }
        hide((low - start) as u32);
        start = low;
    }
    Some((start, (end - start) as u32))
}
