//! Finding a bank of the palette for the colours of a `Masked16`.

use super::slots::{Slots, Use};
use super::{Grant, Plan};
use crate::colour::{Rgb, distance, shown};
use crate::decode::{Dot, Picture};
use crate::error::{Result, refuse};

/// The entries in a bank.
pub const BANK: usize = 16;

pub fn grant(plan: &mut Plan, picture: &Picture, is_fixed: bool, grant: &mut Grant) -> Result<()> {
    let bank_of = |dot: Dot| usize::from(dot.index) / BANK * BANK;
    let own = picture.dots().next().map_or(0, bank_of);
    grant.keeps_indices &= picture.dots().all(|dot| bank_of(dot) == own && plan.slots.keeps(dot));
    let start = if grant.keeps_indices { own } else { find(plan, picture, is_fixed)? };
    grant.indices = start..start + BANK;
    // Its entries must stay as they are, even if they repeat a colour.
    for user in &mut plan.slots.uses[grant.indices.clone()] {
        if *user == Use::Kept {
            *user = Use::Shared;
        }
    }
    Ok(())
}

/// A new bank runs from dark to light, so that a ramp in another bank recolours it well.
fn find(plan: &mut Plan, picture: &Picture, is_fixed: bool) -> Result<usize> {
    let mut colours: Vec<_> = picture.dots().map(|dot| shown(dot.colour)).collect();
    colours.sort_unstable_by_key(|&colour| (distance(colour, [0; 3]), colour));
    colours.dedup();
    if colours.len() > BANK {
        refuse!("it has {} colours, and masked16 holds {BANK}. Use `form: masked`.", colours.len());
    }
    let starts = (0..256).step_by(BANK);
    match starts.filter_map(|start| Some((error(&plan.slots, &colours, start)?, start))).min() {
        Some((error, start)) if error == 0 || is_fixed => {
            plan.is_exact &= error == 0;
            Ok(start)
        }
        _ => match plan.slots.add_run(&colours, BANK) {
            Some(start) => Ok(start),
            None => refuse!("the palette has no bank of {BANK} free for it. Use `form: masked`."),
        },
    }
}

/// How far some colours are from those of a bank, if art may use any of it.
fn error(slots: &Slots, colours: &[Rgb], start: usize) -> Option<u32> {
    let miss = |&colour: &Rgb| {
        Some(distance(slots.colours[slots.nearest(colour, start..start + BANK)?], colour))
    };
    colours.iter().map(miss).sum()
}
