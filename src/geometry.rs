//! Points, sizes and rectangles, and the one place where clipping is worked out.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A pixel's position, rightwards and downwards. Arithmetic saturates, so what is far off the
/// screen stays off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i16,
    /// The row.
    pub y: i16,
}

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns.
    pub width: u16,
    /// Rows.
    pub height: u16,
}

/// The pixels from `left` up to `right` and from `top` up to `bottom`. If either pair is out of
/// order there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub left: i16,
    /// The first row.
    pub top: i16,
    /// The column after the last.
    pub right: i16,
    /// The row after the last.
    pub bottom: i16,
}

impl Point {
    /// The top left of a surface.
    pub const ZERO: Self = Self::new(0, 0);

    /// A point from its column and row.
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Mul<i16> for Point {
    type Output = Self;

    fn mul(self, factor: i16) -> Self {
        Self::new(self.x.saturating_mul(factor), self.y.saturating_mul(factor))
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Size {
    /// A size from its columns and rows.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// How many pixels it covers.
    pub const fn area(self) -> u32 {
        self.width as u32 * self.height as u32
    }
}

impl Rect {
    /// A rectangle from its edges. `right` and `bottom` are just outside it.
    pub const fn new(left: i16, top: i16, right: i16, bottom: i16) -> Self {
        Self { left, top, right, bottom }
    }

    /// A rectangle from its top left pixel and its size, cut short where `i16` ends.
    pub const fn at(corner: Point, size: Size) -> Self {
        let right = corner.x.saturating_add_unsigned(size.width);
        Self::new(corner.x, corner.y, right, corner.y.saturating_add_unsigned(size.height))
    }

    /// Its top left pixel.
    #[inline]
    pub const fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// Its columns and rows. An edge pair that is out of order gives 0.
    #[inline]
    pub const fn size(self) -> Size {
        const fn extent(low: i16, high: i16) -> u16 {
            if low < high { high.abs_diff(low) } else { 0 }
        }
        Size::new(extent(self.left, self.right), extent(self.top, self.bottom))
    }

    /// Whether it has no pixels.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Whether a pixel is one of its own.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        self.left <= point.x && point.x < self.right && self.top <= point.y && point.y < self.bottom
    }

    /// The pixels that are in both.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self::new(left, top, self.right.min(other.right), self.bottom.min(other.bottom))
    }

    /// The same rectangle somewhere else.
    #[must_use]
    pub fn moved(self, by: Point) -> Self {
        let (corner, end) = (self.corner() + by, Point::new(self.right, self.bottom) + by);
        Self::new(corner.x, corner.y, end.x, end.y)
    }
}

/// A clip window. Its edges are 32 bits wide, so that no position plus a size can overflow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// The part of something that a window shows, which is not empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visible {
    pub x: i32,
    pub y: i32,
    /// The columns that are hidden before it.
    pub skip_x: u32,
    /// The rows that are hidden above it.
    pub skip_y: u32,
    pub width: u32,
    pub height: u32,
}

impl Visible {
    #[inline(always)]
    pub fn window(self) -> Window {
        let (right, bottom) = (self.x + self.width as i32, self.y + self.height as i32);
        Window { left: self.x, top: self.y, right, bottom }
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
    pub fn whole(size: Size) -> Self {
        Self { left: 0, top: 0, right: size.width.into(), bottom: size.height.into() }
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::new(self.left as i16, self.top as i16, self.right as i16, self.bottom as i16)
    }

    /// All of something that is not empty, if none of it needs clipping.
    #[inline(always)]
    pub fn whole_of(&self, at: Point, size: Size) -> Option<Visible> {
        let (x, y) = (i32::from(at.x), i32::from(at.y));
        let (width, height) = (size.width.into(), size.height.into());
        let is_inside = x >= self.left
            && x + width as i32 <= self.right
            && y >= self.top
            && y + height as i32 <= self.bottom;
        is_inside.then_some(Visible { x, y, skip_x: 0, skip_y: 0, width, height })
    }

    #[inline(always)]
    pub fn clip(&self, at: Point, size: Size) -> Option<Visible> {
        let (x, skip_x, width) = clip_span(self.left, self.right, at.x, size.width)?;
        let (y, skip_y, height) = clip_span(self.top, self.bottom, at.y, size.height)?;
        Some(Visible { x, y, skip_x, skip_y, width, height })
    }
}

/// The start of what shows between `low` and `high`, how much is hidden before it, and its length.
#[inline(always)]
fn clip_span(low: i32, high: i32, at: i16, length: u16) -> Option<(i32, u32, u32)> {
    let at = i32::from(at);
    let (start, end) = (at.max(low), (at + i32::from(length)).min(high));
    (start < end).then_some((start, (start - at) as u32, (end - start) as u32))
}
