//! Turning colours into the pixels that a program draws.

use std::collections::HashMap;
use std::ops::Range;

use blit13_formats::Depth;
use exoquant::ditherer::{self, Ditherer};

use super::merge::{colour_space, opaque};
use super::slots::Slots;
use super::{Grant, Plan, is_keyed};
use crate::colour::{SHOWN, number, shown};
use crate::decode::{Dot, Picture};
use crate::options::{Dither, Options};
use crate::pictures::Pixels;

/// The lowest bit of green in RGB565.
const LEAST_GREEN: u16 = 1 << 5;

pub struct Remapper<'a> {
    slots: &'a Slots,
    /// For each range of entries, the nearest to each colour that has been looked up.
    nearest: HashMap<Range<usize>, Vec<Option<u8>>>,
    /// Whether any pixel has been given each index.
    pub used: [bool; 256],
}

impl<'a> Remapper<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { slots: &plan.slots, nearest: HashMap::new(), used: [false; 256] }
    }

    pub fn indices(&mut self, picture: &Picture, grant: &Grant, dither: Dither) -> Vec<Pixels> {
        let frames = self.remap(picture, grant, dither);
        frames.iter().flatten().flatten().for_each(|&index| self.used[usize::from(index)] = true);
        frames
    }

    fn remap(&mut self, picture: &Picture, grant: &Grant, dither: Dither) -> Vec<Pixels> {
        let slots = self.slots;
        let nearest =
            self.nearest.entry(grant.indices.clone()).or_insert_with(|| vec![None; SHOWN]);
        let keeps = |dot: Dot| {
            grant.keeps_indices && grant.indices.contains(&dot.index.into()) && slots.keeps(dot)
        };
        let mut is_exact = true;
        let mut index = |dot: Dot| {
            if keeps(dot) {
                return dot.index.into();
            }
            let colour = shown(dot.colour);
            let search = || slots.nearest(colour, grant.indices.clone()).unwrap_or(1) as u8;
            let index = *nearest[number(colour)].get_or_insert_with(search);
            is_exact &= slots.colours[usize::from(index)] == colour;
            index.into()
        };
        let mut frames: Vec<Pixels> = (picture.frames.iter())
            .map(|frame| frame.iter().map(|dot| dot.map(&mut index)).collect())
            .collect();

        let open: Vec<_> = slots.open(grant.indices.clone()).collect();
        let ditherer: &dyn Ditherer = match dither {
            _ if is_exact || open.len() < 2 => return frames,
            Dither::None => return frames,
            Dither::Ordered => &ditherer::Ordered,
            Dither::Diffuse => &ditherer::FloydSteinberg::new(),
        };
        let palette: Vec<_> = open.iter().map(|&index| opaque(slots.colours[index])).collect();
        let space = colour_space();
        let remapper = exoquant::Remapper::new(&palette, &space, ditherer);
        for (pixels, frame) in frames.iter_mut().zip(&picture.frames) {
            // A hole gets a colour that the palette has, so that it adds no error.
            let colour = |dot: &Option<Dot>| dot.map_or(palette[0], |dot| opaque(dot.colour));
            let colours: Vec<_> = frame.iter().map(colour).collect();
            let dithered = remapper.remap(&colours, picture.width);
            for ((pixel, dot), place) in pixels.iter_mut().zip(frame).zip(dithered) {
                if dot.is_some_and(|dot| !keeps(dot)) {
                    *pixel = Some(open[usize::from(place)] as u16);
                }
            }
        }
        frames
    }
}

/// RGB565 has no palette to search, so either kind of dithering is ordered.
pub fn to_rgb565(picture: &Picture, options: &Options) -> Vec<Pixels> {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let is_keyed = is_keyed(picture, options.form);
    let pixel = |place: usize, dot: Dot| {
        let sixteenths = match options.dither {
            Dither::None => 0,
            _ => BAYER[place / picture.width % 4][place % picture.width % 4],
        };
        let level = |channel: usize, lost: u8| {
            u16::from(dot.colour[channel].saturating_add(sixteenths >> (4 - lost)) >> lost)
        };
        let pixel = level(0, 3) << 11 | level(1, 2) << 5 | level(2, 3);
        if is_keyed && pixel == Depth::Word.key() { pixel | LEAST_GREEN } else { pixel }
    };
    let frame = |frame: &Vec<Option<Dot>>| {
        frame.iter().enumerate().map(|(place, dot)| dot.map(|dot| pixel(place, dot))).collect()
    };
    picture.frames.iter().map(frame).collect()
}
