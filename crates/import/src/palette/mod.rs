//! Making the one palette that a set shares.
//!
//! Entries go, in turn, to a fixed palette, to ranges and colours with a stated place, to indexed
//! art that keeps its indices, to ramps, banks and named colours, to all other colours, and to
//! the mixes that tables need.

mod bank;
mod file;
mod indexed;
mod merge;
mod mixes;
mod remap;
mod slots;

use std::ops::Range;

pub use bank::BANK;
use blit13_formats::mixing::Mix;
pub use file::{EXTENSIONS, read};
pub use merge::quantize;
pub use mixes::table;
pub use remap::{Remapper, to_rgb565};

use crate::colour::Rgb;
use crate::cycles;
use crate::decode::Picture;
use crate::error::{Error, Result, refuse};
use crate::options::{Form, Options};
use slots::{Slots, Use};

/// What an item wants from the palette.
pub enum Need<'a> {
    Pixels(&'a Picture, &'a Options),
    /// Colours side by side, perhaps at a stated index.
    Run(Vec<Rgb>, Option<u8>),
    /// The colours that a table will look for, if there is room.
    Mixes(Mix),
}

/// What an item gets.
#[derive(Clone, Debug)]
pub struct Grant {
    /// The entries that its pixels may use, or the entries of its run.
    pub indices: Range<usize>,
    pub keeps_indices: bool,
}

pub struct Plan {
    slots: Slots,
    /// One for each need.
    pub grants: Vec<Grant>,
    /// Whether every colour that is needed is there.
    pub is_exact: bool,
    /// Whether each entry is in a run.
    is_in_run: [bool; 256],
}

impl Plan {
    /// An error's item is the place of its need.
    pub fn new(needs: &[Need], options: &Options, fixed: Option<&[Rgb]>) -> Result<Self> {
        let mut options = options.clone();
        options.cycle.extend(needs.iter().flat_map(cycles::ranges));
        let options = &options;
        let shared = indexed::Shared::among(needs, fixed);
        let kept = Self::attempt(needs, options, fixed, Some(&shared));
        // Files with palettes of their own must not starve each other of colours.
        let must_keep = shared.is_unanimous || fixed.is_some() || !options.cycle.is_empty();
        if must_keep || kept.as_ref().is_ok_and(|plan| plan.is_exact) {
            return kept;
        }
        Self::attempt(needs, options, fixed, None)
    }

    pub fn colours(&self) -> [Rgb; 256] {
        self.slots.colours
    }

    /// The entries that must keep their colours, given those that pixels use. A program may change
    /// the reserved and cycled ones.
    pub fn needed(&self, used: [bool; 256]) -> [bool; 256] {
        let is_steady = |index: usize| self.slots.uses[index] < Use::Cycled;
        std::array::from_fn(|index| (used[index] || self.is_in_run[index]) && is_steady(index))
    }

    /// Has another set, which will share this palette, leave the same entries alone.
    pub fn pass_on(&self, options: &mut Options) {
        let with =
            |user| (0..256).filter(move |&at| self.slots.uses[at] == user).map(|at| at..at + 1);
        options.reserve.extend(with(Use::Reserved));
        options.cycle.extend(with(Use::Cycled));
    }

    fn attempt(
        needs: &[Need],
        options: &Options,
        fixed: Option<&[Rgb]>,
        shared: Option<&indexed::Shared>,
    ) -> Result<Self> {
        let mut slots = Slots::new();
        for (index, &colour) in fixed.unwrap_or_default().iter().enumerate() {
            slots.set(index, colour, Use::Shared);
        }
        for (ranges, user) in [(&options.cycle, Use::Cycled), (&options.reserve, Use::Reserved)] {
            ranges.iter().for_each(|range| slots.uses[range.clone()].fill(user));
        }
        let grants = needs.iter().map(Grant::widest).collect();
        let mut plan = Self { slots, grants, is_exact: true, is_in_run: [false; 256] };
        let mut placed = [false; 256];
        plan.for_each(needs, |plan, need, grant| match need {
            Need::Run(colours, Some(at)) => plan.place(colours, *at, &mut placed, grant),
            _ => Ok(()),
        })?;
        if let Some(shared) = shared {
            shared.claim(&mut plan, &placed);
        }
        plan.for_each(needs, |plan, need, grant| {
            cycles::check(need, grant, |index| {
                placed[index] || plan.slots.uses[index] != Use::Cycled
            })
        })?;
        plan.for_each(needs, |plan, need, grant| match need {
            Need::Run(colours, None) => plan.run(colours, fixed.is_some(), grant),
            Need::Pixels(picture, options) if options.form == Form::Masked16 => {
                bank::grant(plan, picture, fixed.is_some(), grant)
            }
            _ => Ok(()),
        })?;
        merge::add_colours(&mut plan, needs, fixed.is_some());
        if fixed.is_none() {
            mixes::add_colours(&mut plan.slots, needs);
        }
        plan.for_each(needs, |plan, need, grant| match need {
            Need::Pixels(picture, _)
                if !grant.keeps_indices
                    && plan.slots.open(grant.indices.clone()).next().is_none()
                    && picture.dots().next().is_some() =>
            {
                refuse!("the palette has no entry left for it. Reserve fewer.")
            }
            _ => Ok(()),
        })?;
        Ok(plan)
    }

    fn for_each(
        &mut self,
        needs: &[Need],
        mut serve: impl FnMut(&mut Self, &Need, &mut Grant) -> Result<()>,
    ) -> Result<()> {
        for (item, need) in needs.iter().enumerate() {
            let mut grant = self.grants[item].clone();
            serve(self, need, &mut grant).map_err(|error: Error| error.in_item(item))?;
            self.grants[item] = grant;
        }
        Ok(())
    }

    fn place(
        &mut self,
        colours: &[Rgb],
        at: u8,
        placed: &mut [bool; 256],
        grant: &mut Grant,
    ) -> Result<()> {
        grant.indices = at.into()..usize::from(at) + colours.len();
        match placed.get_mut(grant.indices.clone()) {
            None => refuse!("{} shades from index {at} pass 255. Lower `at`.", colours.len()),
            Some(places) if places.contains(&true) => {
                refuse!("it overlaps another colour or ramp. Change `at` of one of them.")
            }
            Some(places) => places.fill(true),
        }
        for (index, &colour) in grant.indices.clone().zip(colours) {
            let user = self.slots.uses[index];
            self.slots.set(index, colour, if user == Use::Cycled { user } else { Use::Reserved });
        }
        Ok(())
    }

    fn run(&mut self, colours: &[Rgb], is_fixed: bool, grant: &mut Grant) -> Result<()> {
        let exact = self.slots.add_run(colours, 1);
        let may_be_near = is_fixed || colours.len() == 1;
        let Some(start) = exact.or(self.slots.nearest_run(colours).filter(|_| may_be_near)) else {
            refuse!(
                "the palette has no room for {} shades side by side. Use fewer `shades`, or give \
                 indexed art `remap: true`.",
                colours.len()
            );
        };
        grant.indices = start..start + colours.len();
        self.is_in_run[grant.indices.clone()].fill(true);
        self.is_exact &= self.slots.colours[grant.indices.clone()] == *colours;
        Ok(())
    }
}

impl Grant {
    fn widest(need: &Need) -> Self {
        let first = match need {
            Need::Pixels(picture, options) => usize::from(is_keyed(picture, options.form)),
            _ => 0,
        };
        Self { indices: first..256, keeps_indices: false }
    }
}

/// Whether a pixel with the key's value would be transparent.
fn is_keyed(picture: &Picture, form: Form) -> bool {
    match form {
        Form::Sprite | Form::Rle | Form::Rle565 | Form::Font => true,
        Form::Bitmap | Form::Bitmap565 | Form::Texture => picture.has_holes(),
        Form::Masked | Form::Masked16 => false,
    }
}
