//! Points and directions in space.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::plane;
use crate::fixed::Fixed;

/// A point or a direction. X runs right, Y up, and Z towards the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vector {
    /// Rightwards.
    pub x: Fixed,
    /// Upwards.
    pub y: Fixed,
    /// Towards the viewer.
    pub z: Fixed,
}

impl Vector {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0, 0);

    /// A vector of whole numbers.
    pub const fn new(x: i16, y: i16, z: i16) -> Self {
        Self { x: Fixed::new(x), y: Fixed::new(y), z: Fixed::new(z) }
    }

    /// A vector from its 65536ths.
    pub const fn from_bits([x, y, z]: [i32; 3]) -> Self {
        Self { x: Fixed::from_bits(x), y: Fixed::from_bits(y), z: Fixed::from_bits(z) }
    }

    /// Its 65536ths.
    pub const fn to_bits(self) -> [i32; 3] {
        [self.x.to_bits(), self.y.to_bits(), self.z.to_bits()]
    }

    /// The same direction with a length of 1, to within 1/4096. Zero stays zero.
    #[must_use]
    pub const fn unit(self) -> Self {
        let [x, y, z] = self.to_bits();
        let [x, y, z] = plane::unit([x as i64, y as i64, z as i64]);
        Self::from_bits([x as i32 * 4, y as i32 * 4, z as i32 * 4])
    }

    /// The dot product, to the nearest 65536th.
    #[inline(never)]
    pub fn dot(&self, other: &Self) -> Fixed {
        let times = |a: Fixed, b: Fixed| i64::from(a.to_bits()) * i64::from(b.to_bits());
        let sum = (times(self.x, other.x) + 0x8000)
            .wrapping_add(times(self.y, other.y))
            .wrapping_add(times(self.z, other.z));
        Fixed::from_bits((sum >> 16) as i32)
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul<Fixed> for Vector {
    type Output = Self;

    fn mul(self, factor: Fixed) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
