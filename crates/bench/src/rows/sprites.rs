//! Every form of sprite, at every size and placement.

use blit13::prelude::*;

use super::convert::show;
use crate::bench::{Bench, Goal};
use crate::depth::Depth;
use crate::samples::{Blob, SCREEN};
use crate::stage::{Library, Pass, Row, Stage, Target};
use crate::sweep::{Cover, SIZES, Subject, sweep};
use crate::sys::textbook::sprites::MASKED;
use crate::sys::{Frame, Job, Memory, Routine};

const BANK: u8 = 5;

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    for size in SIZES.into_iter().chain([SCREEN]) {
        opaque::<Index>(stage, &Blob::solid(size))?;
        let blob = &Blob::new(&mut stage.bench.random, size);
        transparent(stage, blob, sprites)?;
    }
    Ok(())
}

/// Adds the rows of the masked forms.
pub fn masked_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    SIZES.into_iter().try_for_each(|size| {
        let blob = &Blob::new(&mut stage.bench.random, size);
        masked(stage, blob)
    })
}

/// Adds the rows of the forms that exist at 16 bits.
pub fn hi_colour_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    SIZES.into_iter().try_for_each(|size| {
        opaque::<Rgb565>(stage, &Blob::solid(size))?;
        let blob = &Blob::new(&mut stage.bench.random, size);
        transparent::<Rgb565>(stage, blob, hi_colour_variants)
    })?;
    opaque::<Rgb565>(stage, &Blob::solid(Rgb565::WINDOW))
}

/// A job with the runs of a picture that a [`Blob`] has made.
pub(super) fn encoded<P: Depth>(picture: &mut Bitmap<P>) -> Result<Job, Error> {
    // A blob leaves out more pixels than a row needs counts, unless the row is short.
    let size = picture.size();
    let mut job = Job::of(picture, (size.width.max(32) + 2) * size.height * size_of::<P>() as u16)?;
    let bytes = job.run(P::TEXTBOOK.encode, Frame::SCREEN, Point::ZERO);
    job.work.shrink(bytes);
    Ok(job)
}

fn opaque<P: Depth>(stage: &mut Stage, blob: &Blob) -> Result<(), Error> {
    let mut picture = blob.bitmap::<P>(&mut stage.bench.random)?;
    let job = &mut Job::of(&mut picture, 0)?;
    let mut form =
        Form { name: "opaque", blob, job, routine: P::TEXTBOOK.opaque, goal: Goal::Baseline };
    form.add(stage, &mut |surface, at, _| surface.draw(&picture, at))
}

/// Adds the keyed and RLE rows, and then any more that have the same baseline as RLE.
fn transparent<P: Depth>(
    stage: &mut Stage,
    blob: &Blob,
    more: impl FnOnce(&mut Stage, &mut Form, &Bitmap<P>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut picture = blob.bitmap::<P>(&mut stage.bench.random)?;
    let job = &mut encoded(&mut picture)?;
    let mut form =
        Form { name: "keyed", blob, job, routine: P::TEXTBOOK.keyed, goal: Goal::Baseline };
    let keyed = picture.keyed();
    form.add(stage, &mut |surface, at, _| surface.draw(&keyed, at))?;

    (form.name, form.routine) = ("rle", P::TEXTBOOK.rle);
    // Memory would not hold a whole screen once more, and from here the baseline reads only runs.
    if blob.size == SCREEN {
        form.job.pixels = Memory::new(0)?;
    }
    let runs = Rle::new(&picture)?;
    form.add(stage, &mut |surface, at, _| surface.draw(&runs, at))?;
    drop(runs);
    more(stage, &mut form, &picture)
}

/// Encoding, and drawing over a saved background. The textbook saves at 8 bits alone.
fn hi_colour_variants(
    stage: &mut Stage,
    form: &mut Form,
    picture: &Bitmap<Rgb565>,
) -> Result<(), Error> {
    let size @ Size { width, height } = picture.size();
    stage.add_hi_colour(
        Row::new(format_args!("encode565/{width}x{height}"), &[Point::ZERO]),
        Target::Ram,
        &mut |surface, _, pass| show(surface, Rle::new(picture), pass),
        Some(&mut |frame, at, pass| {
            form.job.run(Rgb565::TEXTBOOK.encode, frame, at);
            if pass == Pass::Proof {
                form.job.run(Rgb565::TEXTBOOK.rle, frame, at);
            }
        }),
    )?;
    let (runs, mut backdrop) = (Rle::new(picture)?, Backdrop::for_sprites(1, size)?);
    let draw: Library<Rgb565> = &mut |surface, at, _| {
        backdrop.wipe_all(surface);
        _ = backdrop.draw(surface, &runs, at);
    };
    sweep(stage, ("wipe+draw", size, Cover::Unknown), draw, None)
}

fn sprites(stage: &mut Stage, form: &mut Form, picture: &Bitmap) -> Result<(), Error> {
    let mut add = |name, sprite: Sprite| {
        form.name = name;
        form.add(stage, &mut |surface, at, _| surface.draw(&sprite, at))
    };
    add("sprite", Sprite::new(picture)?)?;
    // Memory would not hold the copies of a whole screen.
    if picture.size() == SCREEN {
        return Ok(());
    }
    // Two flips give the picture that the baseline draws.
    let flipped = Sprite::new(&picture.flipped(Flip::Horizontal)?)?.flipped(Flip::Horizontal)?;
    add("flipped", flipped.with_hot_spot(Point::ZERO))
}

fn masked(stage: &mut Stage, blob: &Blob) -> Result<(), Error> {
    let mut picture = blob.bitmap::<Index>(&mut stage.bench.random)?;
    let mut picture = picture.surface();
    // Both forms draw the same 16 colours, so one baseline serves.
    let colour: &mut dyn FnMut(Point) -> Option<u8> =
        &mut |at| picture.pixel(at).filter(|&pixel| pixel != Index::KEY).map(|pixel| pixel.0 % 16);
    let index = |colour| BANK * 16 + colour;
    let mut pairs = Bitmap::from_fn(blob.size, |at| {
        Rgb565(colour(at).map_or(0x00FF, |colour| u16::from(index(colour)) << 8))
    })?;
    let job = &mut Job::of(&mut pairs, 0)?;

    let mut form = Form { name: "masked", blob, job, routine: MASKED, goal: Goal::SpeedUp(300) };
    let masked = Masked::from_fn(blob.size, |at| colour(at).map(index).map(Index))?;
    form.add(stage, &mut |surface, at, _| surface.draw(&masked, at))?;

    (form.name, form.goal) = ("masked16", Goal::Baseline);
    let packed = Masked16::from_fn(blob.size, colour)?;
    form.add(stage, &mut |surface, at, _| surface.draw(&packed.in_bank(BANK), at))
}

struct Form<'a> {
    name: &'a str,
    blob: &'a Blob,
    job: &'a mut Job,
    routine: Routine,
    goal: Goal,
}

impl Form<'_> {
    fn add<P: Depth>(&mut self, stage: &mut Stage, draw: Library<P>) -> Result<(), Error> {
        let Self { name, blob, routine, goal, .. } = *self;
        let (job, size @ Size { width, height }) = (&mut *self.job, blob.size);
        job.clip_to(P::WINDOW);
        let name = format_args!("{name}{}/{width}x{height}", P::SUFFIX);
        let subject = Subject::picture(name, size, Cover::Runs(blob), goal);
        subject.sweep(stage, draw, Some(&mut |frame, at, _| _ = job.run(routine, frame, at)))
    }
}
