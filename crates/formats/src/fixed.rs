//! Arithmetic with no floats, which gives the same results on DOS and on the host.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::sys;

/// A number with 16 bits each side of the point. Arithmetic wraps past ±32768.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Fixed(i32);

/// A part of a turn, in 65536ths. Arithmetic wraps, as turning does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Angle(pub u16);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << 16);

    /// A whole number.
    pub const fn new(whole: i16) -> Self {
        Self((whole as i32) << 16)
    }

    /// A fraction, rounded towards zero.
    ///
    /// # Panics
    /// If the denominator is zero.
    pub const fn ratio(numerator: i16, denominator: i16) -> Self {
        Self(Self::new(numerator).0.wrapping_div(denominator as i32))
    }

    /// A number from its 65536ths.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// Its 65536ths.
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The whole number at or below it.
    pub const fn floor(self) -> i16 {
        (self.0 >> 16) as i16
    }

    /// The nearest whole number. A half goes up.
    pub const fn round(self) -> i16 {
        (self.0.wrapping_add(1 << 15) >> 16) as i16
    }

    /// Its distance from zero.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// One over it, rounded towards zero. That wraps for a number within 2/65536 of zero.
    ///
    /// # Panics
    /// If it is zero.
    #[inline]
    #[must_use]
    pub fn recip(self) -> Self {
        Self::ONE / self
    }

    /// Its square root, rounded down.
    ///
    /// # Panics
    /// If it is negative.
    #[must_use]
    pub fn sqrt(self) -> Self {
        assert!(self.0 >= 0, "attempt to take the square root of a negative number");
        let bits = self.0 as u32;
        let Some(top_bit) = bits.checked_ilog2() else { return self };
        let spare_pairs = (31 - top_bit) / 2;
        let leading = (bits << (2 * spare_pairs) >> 26) as usize;
        // Two of Newton's steps take 6 right bits to over 24, and never land under the root.
        let step = |root: u32| (root + fraction(bits, root)) / 2;
        let root = step(step((u32::from(ROUGH_ROOTS[leading]) << 16) >> spare_pairs));
        let is_over = u64::from(root) * u64::from(root) > u64::from(bits) << 16;
        Self((root - u32::from(is_over)) as i32)
    }
}

/// The square root of the middle of each 64th of 65536.
static ROUGH_ROOTS: [u8; 64] = {
    let mut roots = [0; _];
    let mut step = 0;
    while step < roots.len() {
        roots[step] = (step * 1024 + 512).isqrt() as u8;
        step += 1;
    }
    roots
};

/// Rounds down.
impl Mul for Fixed {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(((i64::from(self.0) * i64::from(other.0)) >> 16) as i32)
    }
}

/// Rounds towards zero, and panics for a divisor of zero.
impl Div for Fixed {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        let quotient = Self(fraction(self.0.unsigned_abs(), other.0.unsigned_abs()) as i32);
        if (self.0 ^ other.0) < 0 { -quotient } else { quotient }
    }
}

/// The low 32 bits of a quotient's 65536ths.
#[inline]
fn fraction(dividend: u32, divisor: u32) -> u32 {
    sys::divide(u64::from(dividend) << 16, divisor)
}

/// Rounds towards zero, and panics for a divisor of zero.
impl Div<i16> for Fixed {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i16) -> Self {
        Self(self.0.wrapping_div(divisor.into()))
    }
}

macro_rules! wrapping_arithmetic {
    ($type:ty, $factor:ty) => {
        impl Add for $type {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0.wrapping_add(other.0))
            }
        }

        impl Sub for $type {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                self + -other
            }
        }

        impl Neg for $type {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self(self.0.wrapping_neg())
            }
        }

        impl Mul<$factor> for $type {
            type Output = Self;

            #[inline]
            fn mul(self, factor: $factor) -> Self {
                Self(self.0.wrapping_mul(factor.into()))
            }
        }

        impl AddAssign for $type {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $type {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

wrapping_arithmetic!(Fixed, i16);
wrapping_arithmetic!(Angle, u16);

/// The sines of a quarter turn in 256 steps, and of one step more, in 65536ths.
static QUARTER_WAVE: [i32; 258] = {
    let mut sines = [0; _];
    let mut step = 0;
    while step < sines.len() {
        let radians = step as f64 * core::f64::consts::FRAC_PI_2 / 256.0;
        let (mut sum, mut term, mut power) = (0.0, radians, 1.0);
        while power < 20.0 {
            sum += term;
            term *= -radians * radians / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        sines[step] = (sum * 65536.0 + 0.5) as i32;
        step += 1;
    }
    sines
};

/// The angles of the slopes from 0 to 1 in 64 steps, and of one step more, in quarters of a unit.
static ARCTANGENTS: [u16; 66] = {
    let mut angles = [0; _];
    let mut step = 0;
    while step < angles.len() {
        // Euler's series, which converges for any slope.
        let slope = step as f64 / 64.0;
        let (mut sum, mut term, mut even) = (0.0, slope / (1.0 + slope * slope), 2.0);
        while even < 80.0 {
            sum += term;
            term *= even / (even + 1.0) * slope * slope / (1.0 + slope * slope);
            even += 2.0;
        }
        angles[step] = (sum / core::f64::consts::TAU * 4.0 * 65536.0 + 0.5) as u16;
        step += 1;
    }
    angles
};

impl Angle {
    /// A quarter of a turn.
    pub const RIGHT: Self = Self(0x4000);

    /// The nearest angle to some degrees.
    pub const fn degrees(degrees: i16) -> Self {
        Self((((degrees as i32).rem_euclid(360) * 65536 + 180) / 360) as u16)
    }

    /// The angle whose sine goes with `y` and whose cosine with `x`, to within 1/65536 of a turn.
    /// If both are zero, so is it.
    pub fn atan2(y: Fixed, x: Fixed) -> Self {
        let (rise, run) = (y.0.unsigned_abs(), x.0.unsigned_abs());
        let slope = fraction(rise.min(run), rise.max(run).max(1)).min(1 << 16);
        let step = slope as usize / 1024;
        let (low, high) = (u32::from(ARCTANGENTS[step]), u32::from(ARCTANGENTS[step + 1]));
        let angle = Self(((low * 1024 + (high - low) * (slope % 1024) + 2048) / 4096) as u16);
        let angle = if rise > run { Self::RIGHT - angle } else { angle };
        let angle = if x.0 < 0 { Self::RIGHT * 2 - angle } else { angle };
        if y.0 < 0 { -angle } else { angle }
    }

    /// Its sine, to within 2/65536.
    #[inline(never)]
    pub fn sin(self) -> Fixed {
        let in_half = self.0 & 0x7FFF;
        let in_quarter = usize::from(in_half.min(0x8000 - in_half)).min(0x4000);
        let (low, high) = (QUARTER_WAVE[in_quarter / 64], QUARTER_WAVE[in_quarter / 64 + 1]);
        let sine = Fixed(low + (((high - low) * (in_quarter % 64) as i32 + 32) >> 6));
        if self.0 < 0x8000 { sine } else { -sine }
    }

    /// Its cosine, to within 2/65536.
    pub fn cos(self) -> Fixed {
        (self + Self::RIGHT).sin()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sine_is_within_its_bound() {
        for angle in 0..=u16::MAX {
            let exact = (f64::from(angle) / 65536.0 * core::f64::consts::TAU).sin() * 65536.0;
            assert!((f64::from(Angle(angle).sin().0) - exact).abs() <= 2.0, "at {angle}");
        }
    }

    #[test]
    fn rounding_goes_the_stated_way() {
        let minus_half = Fixed::ratio(-1, 2);
        assert_eq!((minus_half.floor(), minus_half.round(), (minus_half * 3).round()), (-1, 0, -1));
        assert_eq!(Angle::degrees(-270), Angle::RIGHT);
    }
}
