//! Variants of calls that other topics time: parts, rows, formatted text, holes and planes.

use core::array;

use blit13::prelude::*;
use blit13::shape::polygon::Polygon;

use super::shapes::{WORDS, add, choose_font, pen, write_words};
use super::sprites::SIZES;
use crate::bench::Bench;
use crate::depth::Depth;
use crate::samples::{Blob, Placement, SCREEN};
use crate::stage::{Library, Stage};
use crate::sys::Job;
use crate::sys::textbook::sprites::{KEYED, OPAQUE};

const SIZE: Size = SIZES[1];

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let font = &pc.video.font_8x8();
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    cells(stage)?;
    pixel_rows(stage)?;
    print(stage, font)?;
    without_baselines(stage)
}

/// A cell of a sheet, found afresh for each draw. The textbook has it as a picture of its own.
#[inline(never)]
fn cells(stage: &mut Stage) -> Result<(), Error> {
    let random = &mut stage.bench.random;
    let sheet = Blob::new(random, SIZES[2]).bitmap::<Index>(random)?;
    let cell = || sheet.view().cell(SIZE, 3);
    let mut job = Job::of(&mut cell().to_bitmap()?, 0)?;
    let opaque: Library = &mut |surface, at, _| surface.draw(&cell(), at);
    add(stage, ("cell", SIZE, true), opaque, &mut |frame, at, _| _ = job.run(OPAQUE, frame, at))?;
    let keyed: Library = &mut |surface, at, _| surface.draw(&cell().keyed(), at);
    add(stage, ("cell+key", SIZE, false), keyed, &mut |frame, at, _| _ = job.run(KEYED, frame, at))
}

#[inline(never)]
fn pixel_rows(stage: &mut Stage) -> Result<(), Error> {
    const ROW: Size = Size::new(101, 1);
    let mut bytes: [u8; ROW.width as usize] = array::from_fn(|_| stage.bench.random.bits() as u8);
    let mut job = Job::new(ROW, ROW.width, 0)?;
    job.pixels.write(0, &bytes);
    add::<Index>(
        stage,
        ("write-row", ROW, true),
        &mut |surface, at, _| surface.write_row(at, &bytes),
        &mut |frame, at, _| _ = job.run(OPAQUE, frame, at),
    )?;
    let places = &Placement::Inside.places(&mut stage.bench.random, ROW, SCREEN);
    let mut back = stage.screen.frame();
    let name = format_args!("read-row/101x1/inside/back");
    stage.bench.time_alone(name, places, &mut |at| back.read_row(at, &mut bytes));
    Ok(())
}

#[inline(never)]
fn print(stage: &mut Stage, font: &Font) -> Result<(), Error> {
    let job = &mut pen::<Index>()?;
    choose_font(job, font);
    add(
        stage,
        ("print", font.measure(WORDS), false),
        &mut |surface, at, _| surface.print(font, at, Index::COLOUR, format_args!("{WORDS}")),
        &mut |frame, at, _| write_words::<Index>(job, frame, at),
    )
}

#[inline(never)]
fn without_baselines(Stage { bench, screen, .. }: &mut Stage) -> Result<(), Error> {
    // DOSBox charges a port by the microsecond, so these cycles grow with its speed.
    let name = format_args!("set-palette");
    bench.time_alone(name, &[Point::ZERO], &mut |_| screen.set_palette(&Palette::VGA));

    let picture = Blob::solid(SIZE).bitmap::<Index>(&mut bench.random)?;
    let places = &Placement::Inside.places(&mut bench.random, Size::new(64, 64), SCREEN);
    let mut back = screen.frame();
    let mut add = |name: &str, draw: &dyn Fn(&mut Surface, Point)| {
        bench.time_alone(format_args!("{name}/back"), places, &mut |at| draw(&mut back, at));
    };
    let outline = [(30, 0), (64, 28), (35, 64), (0, 33)].map(|(x, y)| Point::new(x, y));
    let hole = [(30, 15), (48, 35), (20, 40)].map(|(x, y)| Point::new(x, y));
    let holes = [&hole[..]];
    let ring = Polygon::with_holes(&outline, &holes, Index::COLOUR)?;
    add("polygon/holes/inside", &|surface, at| surface.draw(&ring, at));
    let planes = Polygon::new(&outline, Index::COLOUR)?.in_planes(0x0F);
    add("polygon/planes/inside", &|surface, at| surface.draw(&planes, at));

    let masked = Masked::new(&picture, &picture)?;
    let area = Rect::new(5, 7, 21, 23);
    add("masked-part/16x16/inside", &|surface, at| surface.draw(&masked.part(area), at));
    let tiles = [picture];
    let map = TileMap::new(&tiles, SIZE, 2, &[0; 4])?.repeating();
    add("tiles/repeating/32x32", &|surface, at| surface.draw(&map, at));
    Ok(())
}
