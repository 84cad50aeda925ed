//! Making one picture from another: grabbing, flipping, encoding and compiling.
//!
//! The library allocates and frees each result. The textbook writes to memory that it already has.

use core::mem::swap;

use blit13::prelude::*;

use super::sprites::encoded;
use crate::bench::Bench;
use crate::samples::{Blob, Placement, SCREEN};
use crate::stage::{Pass, Row, Stage, Target};
use crate::sweep::SIZES;
use crate::sys::textbook::convert::{ENCODE, FLIP_HORIZONTAL, FLIP_VERTICAL};
use crate::sys::textbook::sprites::{OPAQUE, RLE, SAVE};
use crate::sys::{Frame, Job};

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    for size in SIZES {
        let random = &mut stage.bench.random;
        let picture = &mut Blob::new(random, size).bitmap(random)?;
        grab(stage, size)?;
        flip(stage, picture)?;
        encode(stage, picture)?;
        compile(stage.bench, picture)?;
    }
    Ok(())
}

/// Draws what the library has made, if this is the proof. An error draws nothing, which fails it.
pub(super) fn show<P: Pixel>(
    surface: &mut Surface<P>,
    made: Result<impl Draw<P>, Error>,
    pass: Pass,
) {
    if let (Ok(made), Pass::Proof) = (made, pass) {
        surface.draw(&made, Point::ZERO);
    }
}

/// Draws the picture in a job's `work`, which must be as large as its `pixels`.
fn show_work(job: &mut Job, frame: Frame, pass: Pass) {
    if pass == Pass::Proof {
        swap(&mut job.pixels, &mut job.work);
        job.run(OPAQUE, frame, Point::ZERO);
        swap(&mut job.pixels, &mut job.work);
    }
}

fn grab(stage: &mut Stage, size @ Size { width, height }: Size) -> Result<(), Error> {
    let mut job = Job::new(size, 0, size.area() as u16 + 6)?;
    let places = &Placement::Inside.places(&mut stage.bench.random, size, SCREEN);
    let floor = Blob::solid(size).floor::<Index>(places, SCREEN);
    [Target::Screen, Target::Ram].into_iter().try_for_each(|target| {
        stage.compare(
            Row { floor, ..Row::new(format_args!("grab/{width}x{height}"), places) },
            target,
            &mut |surface, at, pass| {
                let grabbed = surface.grab(Rect::at(at, size));
                show(surface, grabbed, pass);
            },
            &mut |frame, at, pass| {
                job.args[0] = 0;
                job.run(SAVE, frame, at);
                show_work(&mut job, frame, pass);
            },
        )
    })
}

fn flip(stage: &mut Stage, picture: &mut Bitmap) -> Result<(), Error> {
    let size @ Size { width, height } = picture.size();
    let mut job = Job::of(picture, size.area() as u16)?;
    let floor = Blob::solid(size).floor::<Index>(&[Point::ZERO], SCREEN);
    for (name, flip, routine) in [
        ("horizontal", Flip::Horizontal, FLIP_HORIZONTAL),
        ("vertical", Flip::Vertical, FLIP_VERTICAL),
    ] {
        stage.compare(
            Row { floor, ..Row::new(format_args!("flip/{width}x{height}/{name}"), &[Point::ZERO]) },
            Target::Ram,
            &mut |surface, _, pass| show(surface, picture.flipped(flip), pass),
            &mut |frame, at, pass| {
                job.run(routine, frame, at);
                show_work(&mut job, frame, pass);
            },
        )?;
    }
    Ok(())
}

fn encode(stage: &mut Stage, picture: &mut Bitmap) -> Result<(), Error> {
    let (Size { width, height }, mut job) = (picture.size(), encoded(picture)?);
    stage.compare(
        Row::new(format_args!("encode/{width}x{height}"), &[Point::ZERO]),
        Target::Ram,
        &mut |surface, _, pass| show(surface, Rle::new(&*picture), pass),
        &mut |frame, at, pass| {
            job.run(ENCODE, frame, at);
            if pass == Pass::Proof {
                job.run(RLE, frame, at);
            }
        },
    )
}

/// The textbook has no compiler, so these rows have no baseline.
fn compile(bench: &mut Bench, picture: &Bitmap) -> Result<(), Error> {
    let Size { width, height } = picture.size();
    let sprite = Sprite::new(picture)?;
    let mut add = |name: &str, make: &dyn Fn() -> Result<Sprite, Error>| {
        bench.time_making(format_args!("{name}/{width}x{height}"), &mut || make().map(drop))
    };
    add("compile", &|| Sprite::new(picture))?;
    add("flip-sprite", &|| sprite.flipped(Flip::Horizontal))
}
