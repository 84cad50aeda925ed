//! Fixed-point numbers, angles and random numbers, the same on DOS and on the host.
//!
//! ```
//! use blit13::math::{Angle, Fixed, Random};
//!
//! let speed = Fixed::ratio(5, 2);
//! assert_eq!((Angle::degrees(30).sin() * speed * 8).round(), 10);
//! assert_eq!(Fixed::new(9).sqrt() / Fixed::new(2), Fixed::ratio(3, 2));
//! assert_eq!(Angle::atan2(Fixed::ONE, -Fixed::ONE), Angle::degrees(135));
//! assert!((1..7).contains(&Random::new(13).between(1..7)));
//! ```

use core::ops::Range;

pub use blit13_formats::fixed::{Angle, Fixed};

/// Pseudo-random numbers for games, not for secrets. One seed always gives one sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(u32);

impl Random {
    /// A sequence from any seed, such as [`Timer::bios_ticks`](crate::pc::Timer::bios_ticks).
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// The next 32 bits: a counter, mixed so that every bit of it reaches every bit of them.
    #[inline(never)]
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        let mixed = (self.0 ^ self.0 >> 16).wrapping_mul(0x85EB_CA6B);
        let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35);
        mixed ^ mixed >> 16
    }

    /// A number under a limit, or 0 if that is 0.
    #[inline(never)]
    pub fn below(&mut self, limit: u16) -> u16 {
        ((u64::from(self.bits()) * u64::from(limit)) >> 32) as u16
    }

    /// A number in a range, or its start if it is empty.
    pub fn between(&mut self, range: Range<i16>) -> i16 {
        range.start.wrapping_add_unsigned(self.below(range.len() as u16))
    }
}
