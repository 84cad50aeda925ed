//! Drawing straight on a hi-colour screen, through the card's windows. The textbook has no banks.

use blit13::blend::Blend;
use blit13::pc::vesa::Resolution;
use blit13::prelude::*;

use super::shapes::WORDS;
use crate::bench::{Bench, Figures};
use crate::depth::Depth;
use crate::samples::{Blob, Placement};
use crate::sweep::{PICTURE_OUTSIDE, SIZES};

const SIZE: Size = SIZES[1];
const COLOUR: Rgb565 = Rgb565::COLOUR;

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let font = &pc.video.font_8x8();
    let mut screen = match pc.video.hi_colour(Resolution::High) {
        Ok(screen) => screen,
        Err(error) => return bench.record_no_mode(format_args!("vesa"), error),
    };
    let random = &mut bench.random;
    let picture = &Blob::new(random, SIZE).bitmap::<Rgb565>(random)?;
    let (runs, mut backdrop) = (&Rle::new(picture)?, Backdrop::for_sprites(1, SIZE)?);
    let vertices = &[Point::new(9, 0), Point::new(32, 14), Point::new(0, 32)];
    let places = &Placement::Inside.places(random, Size::new(160, 32), screen.size());

    let mut surface = screen.surface();
    let mut add = |name: &str, draw: &mut dyn FnMut(&mut Surface<Rgb565>, Point)| {
        bench.time_alone(format_args!("{name}/vesa"), places, &mut |at| draw(&mut surface, at));
    };
    add("opaque565/32x32/inside", &mut |surface, at| surface.draw(picture, at));
    add("keyed565/32x32/inside", &mut |surface, at| surface.draw(&picture.keyed(), at));
    add("rle565/32x32/inside", &mut |surface, at| surface.draw(runs, at));
    let added = &picture.blended(Blend::Add);
    add("add/32x32/inside", &mut |surface, at| surface.draw(added, at));
    add("set-pixel565/1x1/inside", &mut |surface, at| surface.set_pixel(at, COLOUR));
    add("fill565/32x32/inside", &mut |surface, at| surface.fill(Rect::at(at, SIZE), COLOUR));
    add("line565/32x21/inside", &mut |surface, at| {
        surface.line(at, at + Point::new(31, 20), COLOUR)
    });
    add("text565/160x8/inside", &mut |surface, at| surface.text(font, at, COLOUR, WORDS));
    add("polygon565/triangle/inside", &mut |surface, at| _ = surface.polygon(vertices, at, COLOUR));
    add("wipe+draw565/32x32/inside", &mut |surface, at| {
        backdrop.wipe_all(surface);
        _ = backdrop.draw(surface, runs, at);
    });
    let name = format_args!("rle565/32x32/outside/vesa");
    if bench.wants(name) {
        let library = bench.time(places, &mut |at| surface.draw(runs, Point::new(-40, at.y)));
        bench.record(name, Figures { library, goal: PICTURE_OUTSIDE, ..Figures::default() });
    }
    let name = format_args!("clear565/640x480/vesa");
    if bench.wants(name) {
        let library = bench.time_once(&mut || surface.clear(COLOUR));
        let floor = Some(Resolution::High.size().area() / 2);
        bench.record(name, Figures { library, floor, ..Figures::default() });
    }
    bench.time_alone(format_args!("compose-with/32x32/vesa"), places, &mut |at| {
        screen.compose_with(Rect::at(at, SIZE), |strip| strip.draw(picture, at));
    });
    Ok(())
}
