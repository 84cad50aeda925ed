//! Reading and writing single pixels and rows of them.

use core::array;
use core::hint::black_box;

use blit13::prelude::*;

use super::gallery;
use super::shapes::pen;
use crate::bench::Bench;
use crate::depth::Depth;
use crate::stage::{Baseline, Library, Pass, Stage};
use crate::sweep::{Cover, Subject};
use crate::sys::Job;

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    all::<Index>(stage)?;
    all::<Rgb565>(stage)
}

fn all<P: Depth>(stage: &mut Stage) -> Result<(), Error> {
    set_pixel::<P>(stage, &mut pen::<P>()?)?;
    get_pixel::<P>(stage)?;
    pixel_rows::<P>(stage)
}

/// Adds the rows of pixels that a program works out for itself.
pub fn computed_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    gallery::sweep::<Index>(stage, gallery::computed)?;
    gallery::sweep::<Rgb565>(stage, gallery::computed)
}

/// Adds the usual rows of a call, and one on a bitmap of over 64 KiB.
fn sweep<P: Depth>(
    stage: &mut Stage,
    (name, size, cover): (&str, Size, Cover),
    library: Library<P>,
    baseline: Baseline,
) -> Result<(), Error> {
    let name = format_args!("{name}{}/{}x{}", P::SUFFIX, size.width, size.height);
    Subject { cover, tries_large: true, ..Subject::new(name, size) }.sweep(stage, library, baseline)
}

fn set_pixel<P: Depth>(stage: &mut Stage, job: &mut Job) -> Result<(), Error> {
    sweep(
        stage,
        ("set-pixel", Size::new(1, 1), Cover::Whole),
        &mut |surface, at, _| surface.set_pixel(at, P::COLOUR),
        Some(&mut |frame, at, _| _ = job.run(P::TEXTBOOK.set_pixel, frame, at)),
    )
}

fn get_pixel<P: Depth>(stage: &mut Stage) -> Result<(), Error> {
    let mut pen = pen::<P>()?;
    sweep::<P>(
        stage,
        ("get-pixel", Size::new(1, 1), Cover::Unknown),
        &mut |surface, at, pass| {
            if let (Some(colour), Pass::Proof) = (black_box(surface.pixel(at)), pass) {
                surface.set_pixel(Point::ZERO, colour);
            }
        },
        Some(&mut |frame, at, pass| {
            pen.args[0] = pen.run(P::TEXTBOOK.get_pixel, frame, at);
            if pass == Pass::Proof && Rect::at(Point::ZERO, P::WINDOW).contains(at) {
                pen.run(P::TEXTBOOK.set_pixel, frame, Point::ZERO);
            }
        }),
    )
}

fn pixel_rows<P: Depth>(stage: &mut Stage) -> Result<(), Error> {
    const ROW: Size = Size::new(101, 1);
    let mut bytes: [u8; ROW.width as usize * 2] =
        array::from_fn(|_| stage.bench.random.bits() as u8);
    let bytes = &mut bytes[..usize::from(ROW.width) * size_of::<P>()];
    let mut job = Job::new(ROW, bytes.len() as u16, 0)?;
    job.pixels.write(0, bytes);
    job.clip_to(P::WINDOW);
    sweep::<P>(
        stage,
        ("write-row", ROW, Cover::Whole),
        &mut |surface, at, _| surface.write_row(at, bytes),
        Some(&mut |frame, at, _| _ = job.run(P::TEXTBOOK.opaque, frame, at)),
    )?;
    let read: Library<P> = &mut |surface, at, _| surface.read_row(at, bytes);
    sweep(stage, ("read-row", ROW, Cover::Whole), read, None)
}
