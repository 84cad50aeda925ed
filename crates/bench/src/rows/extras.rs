//! Variants of calls that other topics time: parts, formatted text and animations.

use core::hint::black_box;

use blit13::art::{Animation, Player};
use blit13::prelude::*;

use super::shapes::{WORDS, choose_font, pen, write_words};
use crate::bench::Bench;
use crate::depth::Depth;
use crate::samples::Blob;
use crate::stage::{Library, Stage};
use crate::sweep::{Cover, SIZES, sweep};
use crate::sys::Job;
use crate::sys::textbook::sprites::{KEYED, MASKED, OPAQUE};

const SIZE: Size = SIZES[1];

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let font = &pc.video.font_8x8();
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    cells(stage)?;
    print::<Index>(stage, font)?;
    print::<Rgb565>(stage, font)?;
    showing(stage)?;
    masked_parts(stage)
}

/// A cell of a sheet, found afresh for each draw. The textbook has it as a picture of its own.
fn cells(stage: &mut Stage) -> Result<(), Error> {
    let random = &mut stage.bench.random;
    let sheet = Blob::new(random, SIZES[2]).bitmap::<Index>(random)?;
    let cell = || sheet.view().cell(SIZE, 3);
    let mut job = Job::of(&mut cell().to_bitmap()?, 0)?;
    let opaque: Library = &mut |surface, at, _| surface.draw(&cell(), at);
    sweep(
        stage,
        ("cell", SIZE, Cover::Whole),
        opaque,
        Some(&mut |frame, at, _| _ = job.run(OPAQUE, frame, at)),
    )?;
    let keyed: Library = &mut |surface, at, _| surface.draw(&cell().keyed(), at);
    sweep(
        stage,
        ("cell+key", SIZE, Cover::Unknown),
        keyed,
        Some(&mut |frame, at, _| _ = job.run(KEYED, frame, at)),
    )
}

fn print<P: Depth>(stage: &mut Stage, font: &Font) -> Result<(), Error> {
    let job = &mut pen::<P>()?;
    choose_font(job, font);
    sweep(
        stage,
        ("print", font.measure(WORDS), Cover::Unknown),
        &mut |surface, at, _| surface.print(font, at, P::COLOUR, format_args!("{WORDS}")),
        Some(&mut |frame, at, _| write_words::<P>(job, frame, at)),
    )
}

/// The picture that an animation has reached.
fn showing(stage: &mut Stage) -> Result<(), Error> {
    static STILL: Animation = Animation::new(&[(0, 100)], true);
    let mut frames = [Blob::solid(SIZE).bitmap::<Index>(&mut stage.bench.random)?];
    let (mut job, player) = (Job::of(&mut frames[0], 0)?, Player::new(&STILL));
    sweep(
        stage,
        ("showing", SIZE, Cover::Whole),
        &mut |surface, at, _| surface.draw(&black_box(&player).showing(&frames), at),
        Some(&mut |frame, at, _| _ = job.run(OPAQUE, frame, at)),
    )
}

/// A part of each masked form, found afresh for each draw.
fn masked_parts(stage: &mut Stage) -> Result<(), Error> {
    const AREA: Rect = Rect::new(5, 7, 21, 23);
    // Index 0x50 + x, or clear, as a byte to AND and a byte to OR.
    let colour = |at: Point| (at.x % 5 != at.y % 3).then_some(at.x as u8 % 16);
    let mut pairs = Bitmap::from_fn(AREA.size(), |at| {
        Rgb565(colour(at + AREA.corner()).map_or(0x00FF, |colour| u16::from(0x50 + colour) << 8))
    })?;
    let mut job = Job::of(&mut pairs, 0)?;
    let mut add = |name, draw: Library| {
        let baseline = &mut |frame, at, _| _ = job.run(MASKED, frame, at);
        sweep(stage, (name, AREA.size(), Cover::Unknown), draw, Some(baseline))
    };
    let masked = Masked::from_fn(SIZE, |at| colour(at).map(|colour| Index(0x50 + colour)))?;
    add("masked-part", &mut |surface, at, _| surface.draw(&masked.part(AREA), at))?;
    let packed = Masked16::from_fn(SIZE, colour)?;
    add("masked16-part", &mut |surface, at, _| surface.draw(&packed.in_bank(5).part(AREA), at))
}

/// Adds the rows of the words that `text` draws, wrapped and centred.
pub fn paragraph_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let font = pc.video.font_8x8().in_colour(Index::COLOUR);
    let paragraph = Paragraph::new(&font, WORDS).wrapped(100).aligned(Align::Centre);
    let subject = ("paragraph", Size::new(100, paragraph.size().height), Cover::Unknown);
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    sweep::<Index>(stage, subject, &mut |surface, at, _| surface.draw(&paragraph, at), None)
}
