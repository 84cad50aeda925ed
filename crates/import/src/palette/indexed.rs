//! Finding the indexed art that shares a palette, and so can keep its indices.

use std::collections::HashMap;

use super::slots::Use;
use super::{Need, Plan};
use crate::colour::{Rgb, shown};
use crate::decode::Picture;

/// The palette that most of the indexed art has.
pub struct Shared {
    colours: Vec<Rgb>,
    members: Vec<Member>,
    /// Whether all the indexed art has it.
    pub is_unanimous: bool,
}

struct Member {
    item: usize,
    /// Whether any pixel shows each index.
    shows: [bool; 256],
    transparent_index: Option<u8>,
}

impl Shared {
    pub fn among(needs: &[Need], fixed: Option<&[Rgb]>) -> Self {
        let indexed: Vec<_> = (needs.iter().enumerate())
            .filter_map(|(item, need)| match need {
                Need::Pixels(picture, options) if !options.remap => Some((item, *picture)),
                _ => None,
            })
            .filter(|(_, picture)| !picture.palette.is_empty())
            .collect();
        // Ranges cycle only if their picture keeps its indices.
        let cycling = Vec::from_iter(indexed.iter().copied().filter(|it| !it.1.cycles.is_empty()));
        let colours = fixed
            .unwrap_or_else(|| commonest(if cycling.is_empty() { &indexed } else { &cycling }));
        let colours: Vec<_> = colours.iter().copied().map(shown).collect();
        let members: Vec<_> = indexed
            .iter()
            .filter_map(|&(item, picture)| Member::of(&colours, item, picture))
            .collect();
        Self { colours, is_unanimous: members.len() == indexed.len(), members }
    }

    /// Gives the members their entries, but for those that are `placed` already.
    pub fn claim(&self, plan: &mut Plan, placed: &[bool; 256]) {
        let slots = &mut plan.slots;
        for (index, &colour) in self.colours.iter().enumerate() {
            match slots.uses[index] {
                user if index == 0 && user != Use::Cycled => {}
                Use::Free => slots.set(index, colour, Use::Spare),
                _ if placed[index] => {}
                _ => slots.colours[index] = colour,
            }
        }
        for member in &self.members {
            let grant = &mut plan.grants[member.item];
            grant.keeps_indices = true;
            for index in grant.indices.clone().filter(|&index| member.shows[index]) {
                if slots.is_vacant(index) {
                    slots.set(index, self.colours[index], Use::Kept);
                }
            }
        }
        // Index 0 is the key, so its pixels change places with the file's transparent index.
        for member in &self.members {
            let must_move = member.shows[0] && plan.grants[member.item].indices.start > 0;
            if let Some(index @ 1..) = member.transparent_index.map(usize::from)
                && must_move
                && slots.is_vacant(index)
                && slots.find(self.colours[0], 1..256).is_none()
            {
                slots.set(index, self.colours[0], Use::Shared);
            }
        }
    }
}

impl Member {
    /// A picture is a member if each of its pixels has the colour of its index.
    fn of(colours: &[Rgb], item: usize, picture: &Picture) -> Option<Self> {
        let mut shows = [false; 256];
        for dot in picture.dots() {
            let index = usize::from(dot.index);
            shows[index] = true;
            colours.get(index).filter(|&&colour| colour == shown(dot.colour))?;
        }
        Some(Self { item, shows, transparent_index: picture.transparent_index })
    }
}

/// The palette of the most pictures, or the longest that starts with it: encoders drop the unused
/// colours at the end.
fn commonest<'a>(pictures: &[(usize, &'a Picture)]) -> &'a [Rgb] {
    let palettes = pictures.iter().map(|(_, picture)| picture.palette.as_slice());
    let mut counts = HashMap::new();
    palettes.clone().for_each(|palette| *counts.entry(palette).or_insert(0) += 1);
    let commonest = palettes.clone().rev().max_by_key(|palette| (counts[palette], palette.len()));
    let longer = palettes.filter(|palette| palette.starts_with(commonest.unwrap_or_default()));
    longer.max_by_key(|palette| palette.len()).unwrap_or_default()
}
