//! Choosing the form of every sprite, so that a whole set fits its budget.
//!
//! Each frame starts in its smallest form. The steps to faster ones are then taken in the order of
//! the time that they save for each byte, while they fit.

use std::collections::{BinaryHeap, HashMap};

use blit13_formats::form::Form as SpriteForm;

use crate::art::{Asset, Content};
use crate::error::{Result, refuse};
use crate::options::Form;
use crate::pictures::{Pictures, Pixels};
use crate::rust::far_bytes;
use crate::speed::Outline;

/// With a back buffer and 100 KiB of code, it leaves 21 KiB of the usual 600.
pub const USUAL_BUDGET: u32 = 352 << 10;
/// The code that a set gets if nothing would bring it within the usual budget. Its program can use
/// only a part of it at a time, or has little code of its own.
const CODE_OF_A_LARGE_SET: u64 = USUAL_BUDGET as u64 / 8;
const PARAGRAPH: u64 = 16;

/// Where a set's art will be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// In a program, where equal frames share their memory.
    Program,
    /// In a pack, from which each frame loads into a block of its own.
    Pack,
}

/// What a set takes of far memory, when all of it is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Its bytes.
    pub bytes: u64,
    /// The bytes that it was to fit.
    pub budget: u64,
    /// How many of its sprites' frames are compiled, compiled in rows alone, runs and keyed.
    pub frames: [usize; 4],
}

/// A form that a frame could have.
#[derive(Clone, Copy)]
struct Choice {
    form: SpriteForm,
    bytes: u64,
    cycles: f64,
}

/// Equal frames, which get one form.
struct Group {
    /// From the fastest down.
    choices: Vec<Choice>,
    chosen: usize,
    /// The asset and the frame of each.
    members: Vec<(usize, usize)>,
    /// How many times it is in memory.
    copies: u64,
}

/// Sets the form of each frame of each sprite.
pub fn fit(assets: &mut [Asset], budget: Option<u32>, home: Home) -> Result<Usage> {
    let mut groups = groups(assets, home)?;
    let is_no_picture = |asset: &&Asset| !matches!(asset.content, Content::Pictures(_));
    let others: u64 = assets.iter().filter(is_no_picture).map(far_bytes).sum();
    let total = |groups: &[Group]| others + groups.iter().map(Group::bytes).sum::<u64>();

    let limit = budget.unwrap_or(USUAL_BUDGET).into();
    if total(&groups) > limit {
        groups.iter_mut().for_each(Group::choose_smallest);
        let least = total(&groups);
        if least <= limit {
            spend(&mut groups, limit - least);
        } else if budget.is_some() {
            refuse!(
                "the set takes at least {least} bytes, and its `total_budget` is {limit}. Raise \
                 that, lower the `budget` of any item that has one, or move items to another set."
            );
        } else {
            groups.iter_mut().for_each(Group::choose_runs);
            spend(&mut groups, CODE_OF_A_LARGE_SET);
        }
    }

    let mut usage = Usage { bytes: total(&groups), budget: limit, frames: [0; 4] };
    for Group { choices, chosen, members, .. } in &groups {
        for &(asset, frame) in members {
            if let Content::Pictures(pictures) = &mut assets[asset].content
                && pictures.form == Form::Sprite
            {
                pictures.best.resize(pictures.frames.len(), SpriteForm::Compiled);
                pictures.best[frame] = choices[*chosen].form;
                usage.frames[choices[*chosen].form as usize] += 1;
            }
        }
    }
    Ok(usage)
}

/// All the frames of all the pictures, each in its fastest form.
fn groups(assets: &[Asset], home: Home) -> Result<Vec<Group>> {
    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for (place, asset) in assets.iter().enumerate() {
        let Content::Pictures(pictures) = &asset.content else { continue };
        let Pictures { form, width, hot_spot, budget, .. } = *pictures;
        for (index, frame) in pictures.frames.iter().enumerate() {
            let key = (form as u8, width, hot_spot, budget, frame);
            let group = *places.entry(key).or_insert(groups.len());
            if group == groups.len() {
                let choices =
                    choices(pictures, frame, home).map_err(|it| it.in_item(asset.item))?;
                groups.push(Group { choices, chosen: 0, members: Vec::new(), copies: 0 });
            }
            let group = &mut groups[group];
            group.members.push((place, index));
            group.copies = if home == Home::Pack { group.members.len() as u64 } else { 1 };
        }
    }
    Ok(groups)
}

/// Only a sprite has a choice, and not if the user has given it a budget of its own.
fn choices(pictures: &Pictures, frame: &Pixels, home: Home) -> Result<Vec<Choice>> {
    let plain = pictures.plain(frame);
    let recipe = pictures.recipe(&plain, SpriteForm::Compiled);
    let (mut layouts, outline) = match pictures.form {
        Form::Sprite if pictures.budget.is_none() => {
            let image = pictures.stored(&plain, recipe.trim);
            (Pictures::sprite_layouts(&image, recipe.budget), Outline::of(&image))
        }
        _ => (vec![pictures.layout(&plain, &recipe)?], Outline::default()),
    };
    layouts.dedup_by_key(|layout| layout.form());
    // DOS keeps a paragraph for each block.
    let record = if home == Home::Pack { PARAGRAPH } else { 0 };
    let choice = |layout| Choice {
        bytes: u64::from(pictures.far_bytes(layout)).next_multiple_of(PARAGRAPH) + record,
        form: layout.form(),
        cycles: outline.cycles(layout.form()),
    };
    Ok(layouts.iter().map(choice).collect())
}

/// Takes the best steps that fit some bytes.
fn spend(groups: &mut [Group], mut room: u64) {
    // Positive floats are in the order of their bits. Among equals, the earliest frame goes first.
    let offer = |place: usize, group: &Group, room| {
        let (gain, choice) = group.best_step(room)?;
        Some((gain.to_bits(), std::cmp::Reverse(place), choice))
    };
    let mut offers: BinaryHeap<_> =
        groups.iter().enumerate().filter_map(|(place, group)| offer(place, group, room)).collect();
    while let Some((_, std::cmp::Reverse(place), choice)) = offers.pop() {
        let group = &mut groups[place];
        if let Some(left) = room.checked_sub(group.extra_bytes(choice)) {
            (group.chosen, room) = (choice, left);
        }
        offers.extend(offer(place, group, room));
    }
}

impl Group {
    fn bytes(&self) -> u64 {
        self.choices[self.chosen].bytes * self.copies
    }

    fn extra_bytes(&self, choice: usize) -> u64 {
        (self.choices[choice].bytes * self.copies).saturating_sub(self.bytes())
    }

    fn choose_smallest(&mut self) {
        self.chosen = (0..self.choices.len()).min_by_key(|&it| self.choices[it].bytes).unwrap_or(0);
    }

    fn choose_runs(&mut self) {
        self.chosen = self.choices.iter().position(|it| it.form == SpriteForm::Rle).unwrap_or(0);
    }

    /// The faster form that fits some bytes and saves the most cycles for each, and how many.
    fn best_step(&self, room: u64) -> Option<(f64, usize)> {
        let gain = |choice: usize| {
            let saved = self.choices[self.chosen].cycles - self.choices[choice].cycles;
            (saved * self.members.len() as f64 / self.extra_bytes(choice).max(1) as f64, choice)
        };
        let steps = (0..self.chosen).filter(|&choice| self.extra_bytes(choice) <= room).map(gain);
        steps.filter(|step| step.0 > 0.0).max_by(|one, other| one.0.total_cmp(&other.0))
    }
}
