//! The 256 colours of mode 13h.

use core::ops::{self, RangeInclusive};

use super::{Index, Rgb};

/// The colour of each [`Index`].
///
/// ```
/// use blit13::prelude::*;
///
/// let mut sunset = Palette::VGA;
/// sunset[Index(1)] = Rgb(255, 128, 0);
/// let mut dusk = Palette::BLACK;
/// dusk.mix(&sunset, &Palette::BLACK, 1, 2);
/// assert_eq!(dusk[Index(1)], Rgb(127, 64, 0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub [Rgb; 256]);

impl Palette {
    /// Every index black.
    pub const BLACK: Self = Self([Rgb(0, 0, 0); 256]);

    /// What the BIOS sets for mode 13h: the 16 text colours, 16 greys, then nine wheels of 24 hues.
    pub const VGA: Self = {
        const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];
        let mut colours = Self::BLACK.0;
        let mut index = 0;
        while index < 248 {
            colours[index] = Rgb::from_dac(match index {
                0..16 => text_colour(index as u8),
                16..32 => [GREYS[index - 16]; 3],
                _ => hue((index - 32) / 24, (index - 32) % 24),
            });
            index += 1;
        }
        Self(colours)
    };

    /// Moves the colours of some indices along by `steps` places, wrapping round.
    pub fn cycle(&mut self, indices: RangeInclusive<Index>, steps: i16) {
        let range = usize::from(indices.start().0)..=usize::from(indices.end().0);
        let Some(colours @ [_, ..]) = self.0.get_mut(range) else { return };
        // Three reversals take a tenth of the code of `rotate_right`.
        colours.reverse();
        let (moved, rest) = colours.split_at_mut(steps.rem_euclid(colours.len() as i16) as usize);
        moved.reverse();
        rest.reverse();
    }

    /// Sets each colour to `step` parts in `steps` of the way from one palette to another.
    #[inline(never)]
    pub fn mix(&mut self, from: &Self, to: &Self, step: u16, steps: u16) {
        let share =
            (i32::from(step) << 8).checked_div(steps.into()).map_or(256, |share| share.min(256));
        let mix = |from: u8, to: u8| {
            (i32::from(from) + (((i32::from(to) - i32::from(from)) * share) >> 8)) as u8
        };
        for ((mixed, from), to) in self.0.iter_mut().zip(&from.0).zip(&to.0) {
            *mixed = Rgb(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2));
        }
    }
}

const fn text_colour(index: u8) -> [u8; 3] {
    const BROWN: u8 = 6;
    let bright = (index >> 3) * 21;
    let green = if index == BROWN { 21 } else { (index >> 1 & 1) * 42 };
    [(index >> 2 & 1) * 42 + bright, green + bright, (index & 1) * 42 + bright]
}

/// A wheel starts at blue. Each channel rises, holds, falls and rests, a third of a turn apart.
const fn hue(wheel: usize, step: usize) -> [u8; 3] {
    const LEVELS: [[u8; 5]; 9] = [
        [0, 16, 31, 47, 63],
        [31, 39, 47, 55, 63],
        [45, 49, 54, 58, 63],
        [0, 7, 14, 21, 28],
        [14, 17, 21, 24, 28],
        [20, 22, 24, 26, 28],
        [0, 4, 8, 12, 16],
        [8, 10, 12, 14, 16],
        [11, 12, 13, 15, 16],
    ];
    const fn level(wheel: usize, step: usize) -> u8 {
        LEVELS[wheel][match step % 24 {
            step @ 0..4 => step,
            4..13 => 4,
            step @ 13..16 => 16 - step,
            _ => 0,
        }]
    }
    [level(wheel, step), level(wheel, step + 16), level(wheel, step + 8)]
}

impl ops::Index<Index> for Palette {
    type Output = Rgb;

    fn index(&self, index: Index) -> &Rgb {
        &self.0[usize::from(index.0)]
    }
}

impl ops::IndexMut<Index> for Palette {
    fn index_mut(&mut self, index: Index) -> &mut Rgb {
        &mut self.0[usize::from(index.0)]
    }
}
