//! Tables that say which colour of a palette is nearest to a mix of two others.
//!
//! A table has a row of 256 entries for each index that is drawn, and a column for each index that
//! it is drawn on. Row 0 changes nothing. A shadow's table has just one row, for all but index 0.
//!
//! Searching the palette for each entry would take a 386 most of a minute. So a *cube* of 32 cells
//! each way first gets the nearest colour to every cell, in a time that no palette makes longer.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Bytes, Store};

/// The steps from nothing to all, in an alpha or a shadow.
pub const STEPS: u8 = 32;
/// The size of the cube.
pub const CUBE_BYTES: u32 = (CELLS * CELLS * CELLS) as u32;

const CELLS: usize = 32;
/// The VGA shows the top six bits of a channel, so colours are mixed and compared in those.
const LEVELS: usize = 64;

/// Red, green and blue, with 8 bits each, for each index.
pub type Colours = [[u8; 3]; 256];

/// What a sprite's colour, `over`, does to each channel of the one `under` it. Fractions of one of
/// the VGA's 64 levels are rounded down, and steps past 32 count as 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mix {
    /// `(over * alpha + under * (32 - alpha)) / 32`: glass and smoke.
    Translucent(u8),
    /// `under + over`, stopping at the maximum: fire and light.
    Additive,
    /// `under - over`, stopping at 0: tinted shade.
    Subtractive,
    /// `under * (32 - darkness) / 32`, whatever the sprite's colour.
    Shadow(u8),
}

impl Mix {
    /// The rows of its table.
    pub const fn rows(self) -> u16 {
        if let Self::Shadow(_) = self { 1 } else { 256 }
    }

    /// The size of its table.
    pub const fn bytes(self) -> u32 {
        self.rows() as u32 * 256
    }

    /// The weights of `under` and `over`, in steps.
    fn weights(self) -> (i32, i32) {
        let all = i32::from(STEPS);
        match self {
            Self::Translucent(alpha) => (all - all.min(alpha.into()), all.min(alpha.into())),
            Self::Additive => (all, all),
            Self::Subtractive => (all, -all),
            Self::Shadow(darkness) => (all - all.min(darkness.into()), 0),
        }
    }
}

/// A whole table, for a caller that has a heap to hold it.
pub fn table(colours: &Colours, mix: Mix) -> Vec<u8> {
    let (mut cube, mut table) = (vec![0; CUBE_BYTES as usize], vec![0; mix.bytes() as usize]);
    fill_cube(colours, cube.as_mut_slice());
    fill_table(colours, mix, &cube.as_slice(), table.as_mut_slice());
    table
}

#[inline(always)]
fn level(channel: u8) -> usize {
    usize::from(channel >> 2)
}

/// The squared distance along one axis from a level to a cell, above a byte for an index. A cell
/// stands for the outer of its two levels, so that black and white are exact.
#[inline(always)]
fn distance(level: usize, cell: usize) -> u32 {
    let apart = level as i32 - (cell * 2 + cell / (CELLS / 2)) as i32;
    ((apart * apart) as u32) << 8
}

/// Gives each cell of the cube, by red, then green, then blue, the index of its nearest colour.
#[inline(never)]
pub fn fill_cube(colours: &Colours, cube: &mut (impl Store + ?Sized)) {
    let mut by_red = [0; 256];
    for red in 0..CELLS {
        for (index, (score, colour)) in by_red.iter_mut().zip(colours).enumerate() {
            *score = distance(level(colour[0]), red) + index as u32;
        }
        for green in 0..CELLS {
            let scores = best_of_each_blue(colours, &by_red, green);
            fill_line(&scores, cube, (red * CELLS + green) * CELLS);
        }
    }
}

/// Of the colours with one level of blue, only the nearest to a line of cells can win any of them.
#[inline(never)]
fn best_of_each_blue(colours: &Colours, by_red: &[u32; 256], green: usize) -> [u32; LEVELS] {
    let mut scores = [u32::MAX / 2; LEVELS];
    for (colour, by_red) in colours.iter().zip(by_red) {
        let (score, best) = (by_red + distance(level(colour[1]), green), level(colour[2]));
        if score < scores[best] {
            scores[best] = score;
        }
    }
    scores
}

/// The winner's blue never falls along a line. So the middle cell is settled first, and each
/// later one searches only between the winners on its two sides.
#[inline(never)]
fn fill_line(scores: &[u32; LEVELS], cube: &mut (impl Store + ?Sized), start: usize) {
    // The winner of cell `n` is at `n + 1`, with the ends of the range on either side.
    let mut winners = [LEVELS as u8 - 1; CELLS * 2];
    winners[0] = 0;
    let (mut reach, mut place) = (CELLS, CELLS);
    while reach > 0 {
        let winner = |place: usize| usize::from(winners[place % (CELLS * 2)]);
        let (mut blue, mut best) = (winner(place - reach), (u32::MAX, 0));
        let last = winner((place + reach).min(CELLS + 1));
        while blue <= last {
            let score = scores[blue % LEVELS] + distance(blue, place - 1);
            if score < best.0 {
                best = (score, blue as u8);
            }
            blue += 1;
        }
        winners[place % (CELLS * 2)] = best.1;
        cube.set((start + place - 1) as u32, best.0 as u8);
        place += reach * 2;
        if place > CELLS {
            reach /= 2;
            place = reach;
        }
    }
}

/// Fills a table from the cube of the same colours. A mix that comes out as one of its own two
/// colours keeps that index.
#[inline(never)]
pub fn fill_table(
    colours: &Colours,
    mix: Mix,
    cube: &impl Bytes,
    table: &mut (impl Store + ?Sized),
) {
    let (weight_under, weight_over) = mix.weights();
    let mut packed = [0; 256];
    for (packed, colour) in packed.iter_mut().zip(colours) {
        *packed = colour.iter().fold(0, |packed, &channel| packed << 8 | level(channel) as u32);
    }
    let is_shadow = mix.rows() == 1;
    for over in 0..usize::from(mix.rows()).min(256) {
        // What each level of each channel becomes under this colour.
        let mut mixed = [[0; LEVELS]; 3];
        for (mixed, &channel) in mixed.iter_mut().zip(&colours[over]) {
            let mut sum = level(channel) as i32 * weight_over;
            for mixed in mixed {
                *mixed = (sum >> STEPS.ilog2()).clamp(0, LEVELS as i32 - 1) as u32;
                sum += weight_under;
            }
        }
        for (under, &colour) in packed.iter().enumerate() {
            let channel =
                |which: usize| mixed[which][(colour >> (16 - which * 8)) as usize % LEVELS];
            let (red, green, blue) = (channel(0), channel(1), channel(2));
            let wanted = red << 16 | green << 8 | blue;
            let index = if wanted == colour || over == 0 && !is_shadow {
                under as u8
            } else if wanted == packed[over] {
                over as u8
            } else {
                cube.byte((red / 2 * CELLS as u32 + green / 2) * CELLS as u32 + blue / 2)
            };
            table.set((over << 8 | under) as u32, index);
        }
    }
}
