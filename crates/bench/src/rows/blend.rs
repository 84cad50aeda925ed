//! Hi-colour blends and layers.

use blit13::blend::{Blend, Layers};
use blit13::pc::vesa::Resolution;
use blit13::prelude::*;

use crate::bench::{Bench, Figures, Goal};
use crate::depth::Depth;
use crate::samples::Blob;
use crate::stage::Stage;
use crate::sweep::{Cover, SIZES, Subject};
use crate::sys::textbook::blend as textbook;
use crate::sys::textbook::sprites::{KEYED_565, OPAQUE_565};
use crate::sys::{Job, Routine};

pub(super) const ALPHA: u8 = 11;

/// Each blend's name, and its baselines without and with the key.
const BLENDS: [(&str, Blend, [Routine; 2]); 5] = [
    ("add", Blend::Add, [textbook::ADD, textbook::KEYED_ADD]),
    ("subtract", Blend::Subtract, [textbook::SUBTRACT, textbook::KEYED_SUBTRACT]),
    ("average", Blend::Average, [textbook::AVERAGE, textbook::KEYED_AVERAGE]),
    ("alpha", Blend::Alpha(ALPHA), [textbook::ALPHA, textbook::KEYED_ALPHA]),
    ("replace", Blend::Opaque, [OPAQUE_565, KEYED_565]),
];

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let mut stage = Stage::open(bench, &mut pc.video)?;
    SIZES.into_iter().chain([Rgb565::WINDOW]).try_for_each(|size| blends(&mut stage, size))?;
    layers(&mut stage)?;
    drop(stage);
    [Resolution::Low, Resolution::High].into_iter().try_for_each(|size| frame(bench, pc, size))
}

fn job_of(picture: &mut Bitmap<Rgb565>) -> Result<Job, Error> {
    let mut job = Job::of(picture, 0)?;
    job.clip_to(Rgb565::WINDOW);
    job.args[0] = ALPHA.into();
    Ok(job)
}

fn blends(stage: &mut Stage, size @ Size { width, height }: Size) -> Result<(), Error> {
    let blob = &Blob::new(&mut stage.bench.random, size);
    let mut picture = blob.bitmap(&mut stage.bench.random)?;
    let job = &mut job_of(&mut picture)?;
    for (name, blend, [plain, keyed]) in BLENDS {
        let goal = if blend == Blend::Opaque { Goal::Baseline } else { Goal::SpeedUp(200) };
        let blended = picture.blended(blend);
        for (key, blended, routine, cover) in [
            ("", blended, plain, Cover::Whole),
            ("+key", blended.keyed(), keyed, Cover::Runs(blob)),
        ] {
            let name = format_args!("{name}{key}/{width}x{height}");
            Subject::picture(name, size, cover, goal).sweep(
                stage,
                &mut |surface, at, _| surface.draw(&blended, at),
                Some(&mut |frame, at, _| _ = job.run(routine, frame, at)),
            )?;
        }
    }
    Ok(())
}

/// Two layers that overlap.
fn layers(stage: &mut Stage) -> Result<(), Error> {
    const SECOND: Point = Point::new(12, 9);
    let mut picture = Blob::solid(SIZES[1]).bitmap(&mut stage.bench.random)?;
    let job = &mut job_of(&mut picture)?;
    let stack =
        [picture.blended(Blend::Add).at(Point::ZERO), picture.blended(Blend::Average).at(SECOND)];
    Subject::new(format_args!("layers/44x41"), Size::new(44, 41)).sweep(
        stage,
        &mut |surface, at, _| surface.draw(&Layers(&stack), at),
        Some(&mut |frame, at, _| {
            job.run(textbook::ADD, frame, at);
            job.run(textbook::AVERAGE, frame, at + SECOND);
        }),
    )
}

/// A whole screen of black with two blended layers, composed in strips.
fn frame(bench: &mut Bench, pc: &mut Pc, resolution: Resolution) -> Result<(), Error> {
    let Size { width, height } = resolution.size();
    let name = format_args!("compose/{width}x{height}");
    if !bench.wants(name) {
        return Ok(());
    }
    let picture = Blob::solid(SIZES[2]).bitmap::<Rgb565>(&mut bench.random)?;
    let stack = [
        picture.blended(Blend::Add).at(Point::new(40, 30)),
        picture.blended(Blend::Average).at(Point::new(90, 80)),
    ];
    let mut screen = match pc.video.hi_colour(resolution) {
        Ok(screen) => screen,
        Err(error) => return bench.record_no_mode(name, error),
    };
    let library = bench.time_once(&mut || screen.compose(Layers(&stack)));
    let floor = Some(resolution.size().area() / 2);
    bench.record(name, Figures { library, floor, ..Figures::default() });
    Ok(())
}
