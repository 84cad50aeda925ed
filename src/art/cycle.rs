//! Colours that go round in the palette.

use core::ops::RangeInclusive;

use crate::colour::{Index, Palette};
use crate::sys;

/// Indices whose colours go round at a steady rate, as those of a Deluxe Paint picture do.
///
/// ```
/// use blit13::art::Cycle;
/// use blit13::prelude::*;
///
/// // Fifteen steps a second, for a little over a second.
/// let (water, mut palette) = (Cycle::new(Index(32)..=Index(55), 4096), Palette::VGA);
/// (0..71).for_each(|frame| water.tick(&mut palette, frame));
/// assert_eq!(palette[Index(32 + 15)], Palette::VGA[Index(32)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    first: Index,
    last: Index,
    rate: i16,
}

impl Cycle {
    /// A rate of 16,384 is sixty steps a second toward the higher indices, and one below 0 goes
    /// the other way.
    pub const fn new(indices: RangeInclusive<Index>, rate: i16) -> Self {
        Self { first: *indices.start(), last: *indices.end(), rate }
    }

    /// The indices that it moves.
    pub const fn indices(self) -> RangeInclusive<Index> {
        self.first..=self.last
    }

    /// Takes the steps that fall in one frame of the screen. Count the frames up by one each time.
    pub fn tick(self, palette: &mut Palette, frame: u32) {
        // Both are in 65536ths of a step.
        let at_full_rate = sys::video::refresh().micros * 65_536 / (1_000_000 / 60);
        let speed = (u32::from(self.rate.unsigned_abs()) * at_full_rate) >> 14;
        let steps = (((frame.wrapping_mul(speed) & 0xFFFF) + speed) >> 16) as i16;
        if steps > 0 {
            palette.cycle(self.indices(), steps * self.rate.signum());
        }
    }
}
