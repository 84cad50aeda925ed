//! The [gallery](super::gallery) on the surfaces that are drawn in parts: bitmaps of over 64 KiB, and a VESA
//! screen. The textbook has neither.

use blit13::pc::vesa::Resolution;
use blit13::prelude::*;

use super::gallery::{self, Draws};
use crate::bench::{Bench, Figures};
use crate::depth::Depth;
use crate::samples::Placement;
use crate::stage::Target;
use crate::sweep::SIZES;

pub const INDEXED: [Draws<Index>; 7] = [
    gallery::plain,
    gallery::computed,
    gallery::sprites,
    gallery::styles,
    gallery::textures,
    gallery::level,
    gallery::solid,
];
const HI_COLOUR: [Draws<Rgb565>; 3] = [gallery::plain, gallery::computed, gallery::blends];

/// Adds the rows on large bitmaps.
pub fn large_rows(bench: &mut Bench, _: &mut Pc) -> Result<(), Error> {
    let name = Target::Large.name();
    rows(bench, &mut Target::Large.bitmap()?.surface(), name, &INDEXED)?;
    rows(bench, &mut Target::Large.bitmap()?.surface(), name, &HI_COLOUR)
}

/// Adds the rows on a screen of 640x480.
pub fn vesa_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let mut screen = match pc.video.hi_colour(Resolution::High) {
        Ok(screen) => screen,
        Err(error) => return bench.record_no_mode(format_args!("vesa"), error),
    };
    let picture = &gallery::picture::<Rgb565>(&mut bench.random, SIZES[1])?;
    let places = &Placement::Inside.places(&mut bench.random, picture.size(), screen.size());
    let surface = &mut screen.surface();
    rows(bench, surface, "vesa", &HI_COLOUR)?;
    bench.time_alone(format_args!("set-pixel565/1x1/inside/vesa"), places, &mut |at| {
        surface.set_pixel(at, Rgb565::COLOUR);
    });
    let name = format_args!("clear565/640x480/vesa");
    if bench.wants(name) {
        let library = bench.time_once(&mut || surface.clear(Rgb565::COLOUR));
        let floor = Some(Resolution::High.size().area() / 2);
        bench.record(name, Figures { library, floor, ..Figures::default() });
    }
    bench.time_alone(format_args!("compose-with/32x32/vesa"), places, &mut |at| {
        screen.compose_with(Rect::at(at, picture.size()), |strip| strip.draw(picture, at));
    });
    Ok(())
}

/// Adds the rows of some parts of the gallery on a surface.
pub fn rows<P: Depth>(
    bench: &mut Bench,
    surface: &mut Surface<P>,
    target: &str,
    parts: &[Draws<P>],
) -> Result<(), Error> {
    for size @ Size { width, height } in SIZES {
        let random = &mut Random::new(bench.random.bits());
        let picture = &gallery::picture(random, size)?;
        for draws in parts {
            draws(random, picture, &mut |call, bounds, draw| {
                for placement in [Placement::Inside, Placement::Corner, Placement::Outside] {
                    let places =
                        &placement.places(&mut bench.random, bounds, surface.bounds().size());
                    let (depth, placement) = (P::SUFFIX, placement.name());
                    let name = format_args!("{call}{depth}/{width}x{height}/{placement}/{target}");
                    bench.time_alone(name, places, &mut |at| draw(surface, at));
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}
