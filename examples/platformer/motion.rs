//! Places and speeds in fractions of a pixel.

use blit13::prelude::*;

pub const GRAVITY: Fixed = Fixed::ratio(1, 5);

#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub x: Fixed,
    pub y: Fixed,
    pub dx: Fixed,
    pub dy: Fixed,
}

impl Motion {
    pub fn resting(at: Point) -> Self {
        Self { x: Fixed::new(at.x), y: Fixed::new(at.y), ..Self::default() }
    }

    pub fn flying(at: Point, heading: Angle, speed: Fixed) -> Self {
        Self { dx: heading.cos() * speed, dy: heading.sin() * speed, ..Self::resting(at) }
    }

    pub fn at(&self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }

    pub fn advance(&mut self) {
        self.x += self.dx;
        self.y += self.dy;
    }
}

/// The middle of a rectangle's bottom edge.
pub fn foot(area: Rect) -> Point {
    Point::new((area.left + area.right) / 2, area.bottom)
}

/// A sine wave of some frames to the cycle.
pub fn wave(age: u16, period: u16, height: i16) -> i16 {
    (Angle(age.wrapping_mul(u16::MAX / period)).sin() * height).round()
}
