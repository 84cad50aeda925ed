//! Positions and rectangles in 32 bits, so that no position plus a size can overflow, and because
//! the compiler's code for that is the fastest.

use core::ops::{Add, Sub};

use super::{Point, Rect, Size};

/// A [`Point`], widened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub x: i32,
    pub y: i32,
}

/// A [`Size`], widened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub width: u32,
    pub height: u32,
}

/// A [`Rect`], widened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Window {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Place {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    pub const fn new(point: Point) -> Self {
        Self { x: point.x as i32, y: point.y as i32 }
    }

    /// It must be on a surface, or near one.
    pub const fn point(self) -> Point {
        Point::new(self.x as i16, self.y as i16)
    }
}

impl Add for Place {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Place {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Extent {
    pub const fn new(size: Size) -> Self {
        Self { width: size.width as u32, height: size.height as u32 }
    }

    /// It must have come from a size.
    pub const fn size(self) -> Size {
        Size::new(self.width as u16, self.height as u16)
    }

    /// The rectangle that it covers from a corner.
    pub fn at(self, Place { x, y }: Place) -> Window {
        Window { left: x, top: y, right: x + self.width as i32, bottom: y + self.height as i32 }
    }
}

impl Window {
    pub const EMPTY: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };
    /// All that can be on a surface.
    pub const POINTS: Self = Self { left: 0, top: 0, right: 0x7FFF, bottom: 0x7FFF };

    pub fn new(rect: Rect) -> Self {
        let (left, top) = (rect.left.into(), rect.top.into());
        Self { left, top, right: rect.right.into(), bottom: rect.bottom.into() }
    }

    /// The window on a whole surface.
    pub fn whole(size: Extent) -> Self {
        size.at(Place::ZERO)
    }

    /// The least that has two pixels.
    pub fn around(a: Place, b: Place) -> Self {
        let (right, bottom) = (a.x.max(b.x) + 1, a.y.max(b.y) + 1);
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right, bottom }
    }

    /// The same rectangle, cut short where `i16` ends.
    pub fn rect(&self) -> Rect {
        let edges = [self.left, self.top, self.right, self.bottom];
        let [left, top, right, bottom] = edges.map(|edge| edge.clamp(-0x8000, 0x7FFF) as i16);
        Rect::new(left, top, right, bottom)
    }

    /// The same for one that counts from a point.
    pub fn rect_at(&self, at: Point) -> Rect {
        self.moved(Place::new(at)).rect()
    }

    pub fn corner(&self) -> Place {
        Place { x: self.left, y: self.top }
    }

    /// Edges that are out of order make a size that wraps.
    pub fn size(&self) -> Extent {
        Extent { width: (self.right - self.left) as u32, height: (self.bottom - self.top) as u32 }
    }

    pub fn is_empty(&self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn moved(&self, by: Place) -> Self {
        self.size().at(self.corner() + by)
    }

    /// The same with each edge moved outwards.
    #[must_use]
    pub fn grown(&self, by: i32) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    /// What it shows of another, unless that is nothing.
    pub fn clip(&self, other: &Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    /// The least that holds both.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        let (left, right) = (self.left.min(other.left), self.right.max(other.right));
        Self { left, top: self.top.min(other.top), right, bottom: self.bottom.max(other.bottom) }
    }

    /// Hands over its pixels that are on a line. It must be within the line's bounds.
    #[inline]
    pub fn each_on_line(&self, start: Place, end: Place, mut visit: impl FnMut(Place)) {
        // From here X is the longer axis.
        let is_steep = start.x.abs_diff(end.x) < start.y.abs_diff(end.y);
        let turned = |Place { x, y }| if is_steep { Place { x: y, y: x } } else { Place { x, y } };
        let (start, end) = (turned(start), turned(end));
        let (start, end) = if start.x <= end.x { (start, end) } else { (end, start) };
        let Place { x: run, y: rise } = end - start;
        for x in if is_steep { self.top..self.bottom } else { self.left..self.right } {
            let climb = (x - start.x) as u32 * rise.unsigned_abs() + run as u32 / 2;
            let risen = climb / run.max(1) as u32;
            let at = turned(Place { x, y: start.y + risen as i32 * rise.signum() });
            if self.contains(at) {
                visit(at);
            }
        }
    }

    /// Hands over the rest of it, around what it shows of another, as up to four rectangles.
    pub fn each_outside(&self, other: &Self, visit: &mut dyn FnMut(&Self)) {
        let hole = self.clip(other).unwrap_or(Self { bottom: self.top, ..*self });
        let parts = [
            Self { bottom: hole.top, ..*self },
            Self { left: self.left, right: hole.left, ..hole },
            Self { left: hole.right, right: self.right, ..hole },
            Self { top: hole.bottom, ..*self },
        ];
        parts.iter().filter(|part| !part.is_empty()).for_each(visit);
    }

    /// A quick test that another is wholly outside.
    pub fn misses(&self, other: &Self) -> bool {
        other.left >= self.right
            || other.top >= self.bottom
            || other.right <= self.left
            || other.bottom <= self.top
    }

    /// Whether some pixel corners, counted from a place, all lie past one edge.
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

    pub fn holds(&self, other: &Self) -> bool {
        other.left >= self.left
            && other.right <= self.right
            && other.top >= self.top
            && other.bottom <= self.bottom
    }

    pub fn contains(&self, at: Place) -> bool {
        at.x >= self.left && at.x < self.right && at.y >= self.top && at.y < self.bottom
    }
}
