//! Turning things in space.

use core::ops::Mul;

use super::Vector;
use crate::math::{Angle, Fixed};

/// A way to be turned. `a * b` turns by `b` and then by `a`, and `a * vector` turns a vector.
///
/// Each product rounds, so make a rotation afresh from its angles rather than multiply it by a small
/// turn for thousands of frames.
///
/// ```
/// use blit13::math::Angle;
/// use blit13::solid::{Rotation, Vector};
///
/// let turn = Rotation::new(Angle::RIGHT, Angle(0), Angle(0));
/// assert_eq!(turn * Vector::new(0, 0, 5), Vector::new(5, 0, 0));
/// assert_eq!(turn * turn.inverse(), Rotation::NONE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rotation {
    pub(super) rows: [Vector; 3],
}

impl Rotation {
    /// No turn at all.
    pub const NONE: Self =
        Self { rows: [Vector::new(1, 0, 0), Vector::new(0, 1, 0), Vector::new(0, 0, 1)] };

    /// A roll about Z, then a pitch about X, then a yaw about Y. Each is anticlockwise as seen from
    /// the positive end of its axis.
    #[inline(never)]
    pub fn new(yaw: Angle, pitch: Angle, roll: Angle) -> Self {
        // Each step turns about Z and then renames the axes in a cycle, so three go round them all.
        let mut axes = Self::NONE;
        for angle in &[roll, pitch, yaw] {
            let (sine, cosine, z) = (angle.sin(), angle.cos(), Fixed::ZERO);
            let (x, y) = (Vector { x: cosine, y: -sine, z }, Vector { x: sine, y: cosine, z });
            Self { rows: [y, Self::NONE.rows[2], x] }.turn_rows(&mut axes);
        }
        axes.inverse()
    }

    /// The rotation that undoes it.
    #[must_use]
    #[inline(never)]
    pub fn inverse(&self) -> Self {
        let [a, b, c] = &self.rows;
        let row = |x, y, z| Vector { x, y, z };
        Self { rows: [row(a.x, b.x, c.x), row(a.y, b.y, c.y), row(a.z, b.z, c.z)] }
    }

    #[inline(never)]
    pub(super) fn turn(&self, vector: &Vector) -> Vector {
        let [x, y, z] = &self.rows;
        Vector { x: x.dot(vector), y: y.dot(vector), z: z.dot(vector) }
    }

    /// Multiplies another by this one's inverse, on the right.
    #[inline(never)]
    pub(super) fn turn_rows(&self, other: &mut Self) {
        other.rows.iter_mut().for_each(|row| *row = self.turn(row));
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::NONE
    }
}

impl Mul for Rotation {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, first: Self) -> Self {
        first.inverse().turn_rows(&mut self);
        self
    }
}

impl Mul<Vector> for Rotation {
    type Output = Vector;

    #[inline(always)]
    fn mul(self, vector: Vector) -> Vector {
        self.turn(&vector)
    }
}
