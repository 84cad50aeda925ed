//! Arithmetic with no floats, which gives the same results on DOS and on the host.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A number with 16 bits each side of the point. Arithmetic wraps past ±32768.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i32);

/// A part of a turn, in 65536ths. Arithmetic wraps, as turning does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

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

    /// Long division, because the compiler's 64-bit routine takes 1 KiB.
    fn div(self, other: Self) -> Self {
        let (dividend, divisor) = (self.0.unsigned_abs(), other.0.unsigned_abs());
        let (mut quotient, mut rest) = (dividend / divisor, dividend % divisor);
        for _ in 0..16 {
            (quotient, rest) = (quotient << 1, rest << 1);
            if rest >= divisor {
                (quotient, rest) = (quotient | 1, rest - divisor);
            }
        }
        let quotient = Self(quotient as i32);
        if (self.0 ^ other.0) < 0 { -quotient } else { quotient }
    }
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

impl Angle {
    /// A quarter of a turn.
    pub const RIGHT: Self = Self(0x4000);

    /// The nearest angle to some degrees.
    pub const fn degrees(degrees: i16) -> Self {
        Self((((degrees as i32).rem_euclid(360) * 65536 + 180) / 360) as u16)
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
    fn division_matches_wide_arithmetic() {
        let values = [i32::MIN, -70_001, -65_536, -3, 1, 7, 65_535, 1 << 20, i32::MAX];
        for (a, b) in values.iter().flat_map(|&a| values.map(|b| (a, b))) {
            assert_eq!((Fixed(a) / Fixed(b)).0, ((i64::from(a) << 16) / i64::from(b)) as i32);
        }
    }

    #[test]
    fn rounding_goes_the_stated_way() {
        let minus_half = Fixed::ratio(-1, 2);
        assert_eq!((minus_half.floor(), minus_half.round(), (minus_half * 3).round()), (-1, 0, -1));
        assert_eq!(Angle::degrees(-270), Angle::RIGHT);
    }
}
