//! The 256 entries of a palette, while they are handed out.

use std::ops::Range;

use crate::colour::{Rgb, distance, shown};
use crate::decode::Dot;

/// Who may use an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// Nobody yet.
    Free,
    /// Nobody yet, but it has a colour from a file, which stays unless the room is needed.
    Spare,
    /// Pixels that have this index in their file, and any others of its colour.
    Kept,
    /// Any pixel of its colour.
    Shared,
    /// Only pixels that have this index in their file.
    Cycled,
    /// No pixel.
    Reserved,
}

#[derive(Clone, Debug)]
pub struct Slots {
    pub colours: [Rgb; 256],
    pub uses: [Use; 256],
}

impl Slots {
    pub fn new() -> Self {
        Self { colours: [[0; 3]; 256], uses: [Use::Free; 256] }
    }

    pub fn set(&mut self, index: usize, colour: Rgb, user: Use) {
        (self.colours[index], self.uses[index]) = (colour, user);
    }

    pub fn is_vacant(&self, index: usize) -> bool {
        self.uses[index] <= Use::Spare
    }

    /// Whether a pixel from an indexed file can stay at its index.
    pub fn keeps(&self, dot: Dot) -> bool {
        let index = usize::from(dot.index);
        match self.uses[index] {
            Use::Kept | Use::Shared => self.colours[index] == shown(dot.colour),
            user => user == Use::Cycled,
        }
    }

    /// The entries in a range that any pixel may use. Index 0 comes last, as it is the key.
    pub fn open(&self, within: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        let zero = within.contains(&0).then_some(0);
        let indices = (within.start.max(1)..within.end).chain(zero);
        indices.filter(|&index| matches!(self.uses[index], Use::Kept | Use::Shared))
    }

    pub fn find(&self, colour: Rgb, within: Range<usize>) -> Option<usize> {
        self.open(within).find(|&index| self.colours[index] == colour)
    }

    pub fn nearest(&self, colour: Rgb, within: Range<usize>) -> Option<usize> {
        self.open(within).min_by_key(|&index| distance(self.colours[index], colour))
    }

    /// The entries that new colours can have, best first: those that are empty, those that no
    /// pixel uses, and those that repeat an earlier colour.
    pub fn room(&self) -> Vec<usize> {
        let with = |user| (1..256).filter(move |&index| self.uses[index] == user);
        let repeats = |&index: &usize| self.find(self.colours[index], 1..index).is_some();
        with(Use::Free)
            .chain(with(Use::Spare).rev())
            .chain(with(Use::Kept).filter(repeats))
            .collect()
    }

    /// Finds or makes a run of colours that starts on a multiple of `step`.
    pub fn add_run(&mut self, colours: &[Rgb], step: usize) -> Option<usize> {
        let fits = |start: &usize| {
            (*start..).zip(colours).all(|(index, &colour)| {
                self.is_vacant(index) || self.find(colour, index..index + 1).is_some()
            })
        };
        let cost = |start: &usize| -> usize {
            let cost = |(index, colour): (usize, &Rgb)| match self.uses[index] {
                Use::Free => 1,
                _ if self.colours[index] == *colour => 0,
                _ => 2,
            };
            (*start..).zip(colours).map(cost).sum()
        };
        let start = (step..=256 - colours.len()).step_by(step).filter(fits).min_by_key(cost)?;
        (start..).zip(colours).for_each(|(index, &colour)| self.set(index, colour, Use::Shared));
        Some(start)
    }

    /// Where the run starts that is most like some colours.
    pub fn nearest_run(&self, colours: &[Rgb]) -> Option<usize> {
        let is_open =
            |&start: &usize| self.open(start..start + colours.len()).count() == colours.len();
        let error = |&start: &usize| -> u32 {
            self.colours[start..]
                .iter()
                .zip(colours)
                .map(|(&has, &wants)| distance(has, wants))
                .sum()
        };
        (0..=256 - colours.len()).filter(is_open).min_by_key(error)
    }
}
