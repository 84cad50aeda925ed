//! Shades that lie side by side in the palette.

use core::ops::Range;

use crate::colour::Index;

/// Shades that lie side by side in the palette, from `ramp(..)` in [`include_art!`](crate::include_art).
///
/// ```
/// use blit13::art::Ramp;
/// use blit13::prelude::*;
///
/// let fire = Ramp::new(Index(240), 8);
/// assert_eq!(fire.shade(2), Index(242));
/// assert_eq!(fire.shade(99), Index(247));
///
/// let mut palette = Palette::VGA;
/// palette.0[fire.indices()].rotate_left(1);
/// assert_eq!(palette[Index(240)], Palette::VGA[Index(241)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp {
    first: u8,
    last: u8,
}

impl Ramp {
    /// A ramp of at least one shade, which ends at index 255 if not before.
    pub const fn new(first: Index, shades: u8) -> Self {
        Self { first: first.0, last: first.0.saturating_add(shades.saturating_sub(1)) }
    }

    /// How many shades it has.
    pub const fn shades(self) -> u8 {
        self.last - self.first + 1
    }

    /// A shade, counted from 0. Past the end, it is the last.
    pub const fn shade(self, number: u8) -> Index {
        Index(if number < self.shades() { self.first + number } else { self.last })
    }

    /// Its places in a [`Palette`](crate::colour::Palette).
    pub const fn indices(self) -> Range<usize> {
        self.first as usize..self.last as usize + 1
    }
}
