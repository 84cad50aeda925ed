//! Tables that say which colour of a palette is nearest to a mix of two others.
//!
//! A table has a row of 256 entries for each index that is drawn, and a column for each index that
//! it is drawn on. Row 0 changes nothing. A shadow's table has just one row, for all but index 0.
//!
//! Searching the palette for each entry would take a 386 most of a minute. So a *cube* of 32 cells
//! each way first gets the nearest colour to every cell, in about the same time for any palette.

use crate::{Bytes, Store};

/// The steps from nothing to all, in an alpha or a shadow.
pub const STEPS: u8 = 32;
/// The size of the cube.
pub const CUBE_BYTES: u32 = (CELLS * CELLS * CELLS) as u32;

const CELLS: usize = 32;
/// The VGA shows the top six bits of a channel, so colours are mixed and compared in those.
const LEVELS: usize = 64;
const NO_COLOUR: u32 = u32::MAX;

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

    /// What a channel becomes, in the VGA's 64 levels.
    pub fn of_levels(self, under: u8, over: u8) -> u8 {
        let (weight_under, weight_over) = self.weights();
        level_of_sum(i32::from(under) * weight_under + i32::from(over) * weight_over) as u8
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

#[inline(always)]
fn level(channel: u8) -> usize {
    usize::from(channel >> 2)
}

#[inline(always)]
fn level_of_sum(weighted: i32) -> u32 {
    (weighted >> STEPS.ilog2()).clamp(0, LEVELS as i32 - 1) as u32
}

/// A cell stands for the outer of its two levels, so that black and white are exact.
#[inline(always)]
fn level_of_cell(cell: usize) -> usize {
    cell * 2 + cell / (CELLS / 2)
}

/// A colour, seen from the cells of one level of red.
#[derive(Clone, Copy, Default)]
struct Candidate {
    /// The squared distance in red, above a byte for its index. Other channels add to it.
    score: u32,
    /// Times 16, so that the square of a difference lands above the index.
    green: i16,
    blue: u8,
}

/// Gives each cell of the cube, by red, then green, then blue, the index of its nearest colour.
#[inline(never)]
pub fn fill_cube(colours: &Colours, cube: &mut (impl Store + ?Sized)) {
    let (mut candidates, mut leaders) = ([Candidate::default(); 256], [Leader::default(); LEVELS]);
    for red in 0..CELLS {
        for (index, (candidate, colour)) in (0..).zip(candidates.iter_mut().zip(colours)) {
            let apart = level(colour[0]).abs_diff(level_of_cell(red)) as u32;
            let (green, blue) = (level(colour[1]) as i16 * 16, level(colour[2]) as u8);
            *candidate = Candidate { score: (apart * apart) << 8 | index, green, blue };
        }
        for green in 0..CELLS {
            let scores = best_of_each_blue(&candidates, level_of_cell(green) as i32 * 16);
            fill_line(&scores, &mut leaders, cube, (red * CELLS + green) * CELLS);
        }
    }
}

/// Of the colours with one level of blue, only the nearest to a line of cells can win any of them.
#[inline(never)]
fn best_of_each_blue(candidates: &[Candidate; 256], green: i32) -> [u32; LEVELS] {
    let mut scores = [NO_COLOUR; LEVELS];
    for candidate in candidates {
        let score = candidate.score + (i32::from(candidate.green) - green).pow(2) as u32;
        let best = &mut scores[usize::from(candidate.blue) % LEVELS];
        if score < *best {
            *best = score;
        }
    }
    scores
}

/// A colour that is the nearest along a stretch of a line.
#[derive(Clone, Copy, Default)]
struct Leader {
    blue: u32,
    /// Its score at level 0 of the line.
    score: u32,
    /// The level at which it takes the lead.
    from: u32,
}

/// Along a line, a bluer colour gains on a less blue one at a steady rate, so a division says where
/// it takes the lead. A leader that is overtaken before its own stretch starts is dropped.
#[inline(never)]
fn fill_line(
    scores: &[u32; LEVELS],
    leaders: &mut [Leader; LEVELS],
    cube: &mut (impl Store + ?Sized),
    start: usize,
) {
    let mut count = 0;
    for (blue, &score) in (0..).zip(scores).filter(|&(_, &score)| score != NO_COLOUR) {
        let mut next = Leader { blue, score: score + ((blue * blue) << 8), from: 0 };
        while count > 0 {
            let last = leaders[(count - 1) % LEVELS];
            let gain = ((blue - last.blue) << 9).max(1);
            let from = next.score.checked_sub(last.score).map_or(0, |behind| behind / gain + 1);
            if from > last.from {
                next.from = from;
                break;
            }
            count -= 1;
        }
        leaders[count % LEVELS] = next;
        count += 1;
    }
    for cell in (0..CELLS).rev() {
        while leaders[(count - 1) % LEVELS].from > level_of_cell(cell) as u32 {
            count -= 1;
        }
        cube.set((start + cell) as u32, leaders[(count - 1) % LEVELS].score as u8);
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
    // What each level of each channel becomes under the row's colour.
    let mut mixed = [[0; LEVELS]; 3];
    for over in 0..usize::from(mix.rows()).min(256) {
        for (mixed, &channel) in mixed.iter_mut().zip(&colours[over]) {
            let mut sum = level(channel) as i32 * weight_over;
            for mixed in mixed {
                *mixed = level_of_sum(sum);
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
