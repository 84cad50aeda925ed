//! Points, sizes and rectangles.

mod clip;
mod grid;

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

pub(crate) use clip::{Extent, Place, Window};
pub(crate) use grid::Grid;

/// A pixel's position, rightwards and downwards. Arithmetic saturates, so what is far off the
/// screen stays off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    /// The column.
    pub x: i16,
    /// The row.
    pub y: i16,
}

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Size {
    /// Columns.
    pub width: u16,
    /// Rows.
    pub height: u16,
}

/// The pixels from `left` up to `right` and from `top` up to `bottom`. If either pair is out of
/// order there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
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
        // This takes half the instructions of `saturating_add_unsigned`.
        const fn edge(start: i16, length: u16) -> i16 {
            let end = start as i32 + length as i32;
            if end > i16::MAX as i32 { i16::MAX } else { end as i16 }
        }
        Self::new(corner.x, corner.y, edge(corner.x, size.width), edge(corner.y, size.height))
    }

    /// Its top left pixel.
    #[inline]
    pub const fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// The point past its bottom right pixel. A cold call takes this and the corner in place of the
    /// rectangle, which can then stay in registers.
    pub(crate) const fn end(self) -> Point {
        Point::new(self.right, self.bottom)
    }

    pub(crate) const fn between(corner: Point, end: Point) -> Self {
        Self::new(corner.x, corner.y, end.x, end.y)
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

    /// Whether any pixel is in both.
    ///
    /// ```
    /// # use blit13::prelude::*;
    /// let hero = Rect::new(0, 0, 10, 20);
    /// assert!(hero.overlaps(Rect::new(9, 19, 30, 30)));
    /// assert!(!hero.overlaps(Rect::new(10, 0, 30, 30)) && !hero.overlaps(Rect::new(5, 5, 5, 9)));
    /// ```
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.left.max(other.left) < self.right.min(other.right)
            && self.top.max(other.top) < self.bottom.min(other.bottom)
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
