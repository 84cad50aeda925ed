//! The ranges of a palette that a picture cycles.

use std::ops::Range;

use crate::decode::Picture;
use crate::error::{Result, refuse};
use crate::options::Options;
use crate::palette::{Grant, Need};

/// Indices whose colours go round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The lowest index.
    pub first: u8,
    /// The highest.
    pub last: u8,
    /// 16,384 is sixty steps a second toward the higher indices.
    pub rate: i16,
}

impl Cycle {
    fn indices(&self) -> Range<usize> {
        self.first.into()..usize::from(self.last) + 1
    }
}

/// The ranges that an item brings to its set. It must keep its indices to have any.
pub fn of<'a>(picture: &'a Picture, options: &Options) -> &'a [Cycle] {
    if options.remap || options.form.is_hi_colour() { &[] } else { &picture.cycles }
}

pub fn ranges(need: &Need) -> Vec<Range<usize>> {
    let Need::Pixels(picture, options) = need else { return Vec::new() };
    of(picture, options).iter().map(Cycle::indices).collect()
}

/// Refuses a picture whose ranges would not cycle as they do in its file. `is_taken` tells the
/// entries that the set has put to another use.
pub fn check(need: &Need, grant: &Grant, is_taken: impl Fn(usize) -> bool) -> Result<()> {
    let Need::Pixels(picture, _) = need else { return Ok(()) };
    let mut shows = [false; 256];
    for Range { start, end } in ranges(need) {
        if !shows.contains(&true) {
            picture.dots().for_each(|dot| shows[usize::from(dot.index)] = true);
        }
        let (cause, remedy) = match shows[start..end].contains(&true) {
            false => continue,
            _ if !grant.keeps_indices => {
                ("the set has another palette", "Give it a set of its own")
            }
            _ if (start..end).any(&is_taken) => ("the set takes some", "Change `reserve` or `at`"),
            _ if start < grant.indices.start && shows[0] => {
                ("0 is the key of its form", "Use `form: masked`, or `bitmap` if it is opaque")
            }
            _ => continue,
        };
        refuse!(
            "it cycles indices {start}..{end}, but {cause}. {remedy}, or have them stand still \
             with `remap: true`."
        );
    }
    Ok(())
}
