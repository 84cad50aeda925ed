//! Tables of mixed colours, and the colours that make them look right.

use blit13_formats::mixing::{self, CUBE_BYTES, Mix};

use super::merge::quantize;
use super::slots::{Slots, Use};
use super::{Need, Plan};
use crate::colour::{Rgb, shown};
use crate::options::Options;

/// Fills the empty entries with mixes of the other colours. Without them, a set of few colours
/// would have nothing for a table to choose.
pub fn add_colours(slots: &mut Slots, needs: &[Need]) {
    let (empty, used): (Vec<_>, Vec<_>) =
        (0..256).partition(|&at| slots.uses[at] == Use::Free && at > 0);
    let mut wanted = Vec::new();
    for need in needs {
        let Need::Mixes(mix) = need else { continue };
        for &over in &used {
            let pairs =
                used.iter().map(|&under| mixed(*mix, slots.colours[under], slots.colours[over]));
            wanted.extend(pairs.filter(|&colour| slots.find(colour, 1..256).is_none()));
        }
    }
    wanted.sort_unstable();
    wanted.dedup();
    if wanted.len() > empty.len() {
        wanted = quantize(wanted.into_iter(), empty.len());
    }
    empty.into_iter().zip(wanted).for_each(|(index, colour)| slots.set(index, colour, Use::Shared));
}

fn mixed(mix: Mix, under: Rgb, over: Rgb) -> Rgb {
    shown([0, 1, 2].map(|channel| mix.of_levels(under[channel] >> 2, over[channel] >> 2) << 2))
}

/// A table whose search passes over the reserved and cycled entries, as their colours will change.
pub fn table(plan: &Plan, options: &Options, mix: Mix) -> Vec<u8> {
    let ranges = || options.reserve.iter().chain(&options.cycle);
    let is_steady = |index: &usize| !ranges().any(|range| range.contains(index));
    let stand_in = (0..256).find(is_steady).unwrap_or(0);
    let steady: [_; 256] = std::array::from_fn(|at| if is_steady(&at) { at } else { stand_in });

    let (mut cube, mut table) = (vec![0; CUBE_BYTES as usize], vec![0; mix.bytes() as usize]);
    mixing::fill_cube(&steady.map(|index| plan.slots.colours[index]), cube.as_mut_slice());
    cube.iter_mut().for_each(|index| *index = steady[usize::from(*index)] as u8);
    mixing::fill_table(&plan.slots.colours, mix, &cube.as_slice(), table.as_mut_slice());
    table
}
