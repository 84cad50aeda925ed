//! Giving what is left of the palette to the colours that are not in it yet.

use exoquant::optimizer::{KMeans, Optimizer};
use exoquant::{Color, Colorf, Histogram, Quantizer, SimpleColorSpace};

use super::slots::Use;
use super::{Grant, Need, Plan};
use crate::colour::{Rgb, SHOWN, WEIGHTS, number, shown};
use crate::decode::{Dot, Picture};
use crate::options::Form;

/// Rounds of k-means after the quantizer has split the colours. More gain little.
const REFINEMENTS: usize = 4;

/// Adds the missing colours if they fit, and otherwise the colours that best stand for them.
pub fn add_colours(plan: &mut Plan, needs: &[Need], is_fixed: bool) {
    let pictures: Vec<(&Picture, Grant)> = (needs.iter().zip(plan.grants.clone()))
        .filter_map(|(need, grant)| match need {
            Need::Pixels(picture, options) if options.form != Form::Masked16 => {
                Some((*picture, grant))
            }
            _ => None,
        })
        .collect();
    let slots = &mut plan.slots;
    let mut is_there = vec![false; SHOWN];
    slots.open(1..256).for_each(|index| is_there[number(slots.colours[index])] = true);
    let zero = slots.open(0..1).next().map(|_| slots.colours[0]);
    let is_missing = |dot: Dot, grant: &Grant| {
        let keeps = grant.keeps_indices && grant.indices.contains(&dot.index.into());
        let has_zero = grant.indices.start == 0 && zero == Some(shown(dot.colour));
        !(is_there[number(dot.colour)] || has_zero || keeps && slots.keeps(dot))
    };
    let missing_dots = || {
        pictures.iter().flat_map(|(picture, grant)| {
            let dots = picture.dots().filter(move |&dot| is_missing(dot, grant));
            dots.map(move |dot| (shown(dot.colour), grant.indices.start > 0))
        })
    };

    let (mut missing, mut is_listed, mut is_keyed) =
        (Vec::new(), vec![false; SHOWN], vec![false; SHOWN]);
    for (colour, in_keyed_picture) in missing_dots() {
        is_keyed[number(colour)] |= in_keyed_picture;
        if !std::mem::replace(&mut is_listed[number(colour)], true) {
            missing.push(colour);
        }
    }
    let wanted = missing.len();
    let room = slots.room();
    let mut for_zero = None;
    if is_fixed {
        // A fixed palette gains only a second place for the colour that the key hides.
        missing.retain(|&colour| zero == Some(colour) && !room.is_empty());
    } else if wanted == room.len() + 1 && slots.is_vacant(0) {
        let unkeyed = missing.iter().filter(|&&colour| !is_keyed[number(colour)]);
        for_zero = unkeyed.min().copied();
        missing.retain(|&colour| Some(colour) != for_zero);
    }
    plan.is_exact &= missing.len() + usize::from(for_zero.is_some()) == wanted;
    if missing.len() > room.len() {
        plan.is_exact = false;
        missing = quantize(missing_dots().map(|(colour, _)| colour), room.len());
    }
    for (index, colour) in room.into_iter().zip(missing).chain(for_zero.map(|colour| (0, colour))) {
        slots.set(index, colour, Use::Shared);
    }
}

pub fn quantize(pixels: impl Iterator<Item = Rgb>, count: usize) -> Vec<Rgb> {
    if count == 0 {
        return Vec::new();
    }
    let histogram: Histogram = pixels.map(opaque).collect();
    let space = colour_space();
    let mut quantizer = Quantizer::new(&histogram, &space);
    while quantizer.num_colors() < count {
        quantizer.step();
    }
    let colours =
        KMeans.optimize_palette(&space, &quantizer.colors(&space), &histogram, REFINEMENTS);
    let rounded = |level: u8| (((u16::from(level) * 63 + 127) / 255) << 2) as u8;
    colours.into_iter().map(|colour| shown([colour.r, colour.g, colour.b].map(rounded))).collect()
}

/// It weighs the channels as [`distance`](crate::colour::distance) does.
pub fn colour_space() -> SimpleColorSpace {
    let [r, g, b] = WEIGHTS.map(|weight| f64::from(weight).sqrt() / 2.0);
    SimpleColorSpace {
        gamma: 1.0,
        scale: Colorf { r, g, b, a: 1.0 },
        ..SimpleColorSpace::default()
    }
}

pub fn opaque([red, green, blue]: Rgb) -> Color {
    Color::new(red, green, blue, 255)
}
