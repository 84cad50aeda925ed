//! Pixels, rectangles, lines and text.

use core::hint::black_box;

use blit13::prelude::*;

use super::sprites::{OUTSIDE, SIZES};
use crate::bench::{Bench, Goal};
use crate::depth::Depth;
use crate::samples::{Blob, Placement, SCREEN};
use crate::stage::{Baseline, Library, Pass, Row, Stage, Target};
use crate::sys::textbook::shapes::{GET_PIXEL, SET_PIXEL};
use crate::sys::{Frame, Job, machine};

pub(super) const WORDS: &str = "Score 012340 Lives 3";
const PLACEMENTS: [Placement; 3] = [Placement::Inside, Placement::Corner, Placement::Outside];

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    shapes::<Index>(bench, pc)?;
    get_pixel(&mut Stage::open(bench, &mut pc.video)?)
}

/// Adds the same rows at 16 bits.
pub fn hi_colour_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    shapes::<Rgb565>(bench, pc)
}

/// A job that draws in the colour of a depth, within its window.
pub(super) fn pen<P: Depth>() -> Result<Job, Error> {
    let mut job = Job::new(P::WINDOW, 0, 0)?;
    job.clip_to(P::WINDOW);
    job.args[0] = P::COLOUR.bits();
    Ok(job)
}

fn shapes<P: Depth>(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let fonts = [pc.video.font_8x8(), pc.video.font_8x16()];
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    let job = &mut pen::<P>()?;
    set_pixel::<P>(stage, job)?;
    clear::<P>(stage, job)?;
    SIZES.into_iter().try_for_each(|size| rectangles::<P>(stage, job, size))?;
    for (x, y) in [(7, 3), (100, 0), (0, 100), (150, -57), (-41, 120)] {
        line::<P>(stage, job, Point::new(x, y.min(P::WINDOW.height as i16 - 10)))?;
    }
    fonts.iter().try_for_each(|font| text::<P>(stage, job, font))
}

/// Adds the rows of a shape that lies within a size. If it fills that, they have a floor.
#[inline(never)]
pub(super) fn add<P: Depth>(
    stage: &mut Stage,
    (name, size, is_solid): (&str, Size, bool),
    library: Library<P>,
    baseline: Baseline,
) -> Result<(), Error> {
    let Size { width, height } = size;
    for placement in PLACEMENTS {
        // No edge can cut a single pixel.
        if placement == Placement::Corner && size.area() == 1 {
            continue;
        }
        let places = &placement.places(&mut stage.bench.random, size, P::WINDOW);
        let row = Row {
            name: format_args!("{name}{}/{width}x{height}/{}", P::SUFFIX, placement.name()),
            places,
            floor: Blob::solid(size).floor::<P>(places, P::WINDOW).filter(|_| is_solid),
            goal: if placement == Placement::Outside { OUTSIDE } else { Goal::Baseline },
        };
        let targets = if placement == Placement::Inside { P::TARGETS } else { &P::TARGETS[..1] };
        for &target in targets {
            P::compare(stage, row, target, library, baseline)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn set_pixel<P: Depth>(stage: &mut Stage, job: &mut Job) -> Result<(), Error> {
    add(
        stage,
        ("set-pixel", Size::new(1, 1), true),
        &mut |surface, at, _| surface.set_pixel(at, P::COLOUR),
        &mut |frame, at, _| _ = job.run(P::TEXTBOOK.set_pixel, frame, at),
    )
}

#[inline(never)]
fn get_pixel(stage: &mut Stage) -> Result<(), Error> {
    let size = Size::new(1, 1);
    let places = &Placement::Inside.places(&mut stage.bench.random, size, SCREEN);
    let mut pen = pen::<Index>()?;
    stage.compare(
        Row::new(format_args!("get-pixel/1x1/inside"), places),
        Target::Ram,
        &mut |surface, at, pass| {
            if let (Some(colour), Pass::Proof) = (black_box(surface.pixel(at)), pass) {
                surface.set_pixel(Point::ZERO, colour);
            }
        },
        &mut |frame, at, pass| {
            pen.args[0] = pen.run(GET_PIXEL, frame, at);
            if pass == Pass::Proof {
                pen.run(SET_PIXEL, frame, Point::ZERO);
            }
        },
    )
}

#[inline(never)]
fn clear<P: Depth>(stage: &mut Stage, job: &mut Job) -> Result<(), Error> {
    let name = format_args!("clear{}/320x{}", P::SUFFIX, P::WINDOW.height);
    let row = Row::new(name, &[Point::ZERO]);
    P::TARGETS.iter().try_for_each(|&target| {
        P::compare(
            stage,
            Row { floor: Some(SCREEN.area() / 4), ..row },
            target,
            &mut |surface, _, _| surface.clear(P::COLOUR),
            &mut |frame, at, _| _ = job.run(P::TEXTBOOK.clear, frame, at),
        )
    })
}

#[inline(never)]
fn rectangles<P: Depth>(stage: &mut Stage, job: &mut Job, size: Size) -> Result<(), Error> {
    let (width, height) = (size.width as i16, size.height as i16);
    let area = move |at: Point| Rect::new(at.x, at.y, at.x + width, at.y + height);
    job.resize(size);
    add(
        stage,
        ("fill", size, true),
        &mut move |surface, at, _| surface.fill(area(at), P::COLOUR),
        &mut |frame, at, _| _ = job.run(P::TEXTBOOK.fill, frame, at),
    )?;
    add(
        stage,
        ("outline", size, false),
        &mut move |surface, at, _| surface.outline(area(at), P::COLOUR),
        &mut move |frame, at, _| {
            job.resize(Size { height: 1, ..size });
            job.run(P::TEXTBOOK.fill, frame, at);
            job.run(P::TEXTBOOK.fill, frame, Point::new(at.x, at.y + height - 1));
            job.resize(Size { width: 1, ..size });
            job.run(P::TEXTBOOK.column, frame, at);
            job.run(P::TEXTBOOK.column, frame, Point::new(at.x + width - 1, at.y));
        },
    )
}

#[inline(never)]
fn line<P: Depth>(stage: &mut Stage, job: &mut Job, step: Point) -> Result<(), Error> {
    let size = Size::new(step.x.unsigned_abs() + 1, step.y.unsigned_abs() + 1);
    let inset = Point::new((-step.x).max(0), (-step.y).max(0));
    let ends = move |at: Point| {
        let start = Point::new(at.x + inset.x, at.y + inset.y);
        (start, Point::new(start.x + step.x, start.y + step.y))
    };
    add(
        stage,
        ("line", size, step.x == 0 || step.y == 0),
        &mut move |surface, at, _| {
            let (start, end) = ends(at);
            surface.line(start, end, P::COLOUR);
        },
        &mut move |frame, at, _| {
            let (start, end) = ends(at);
            (job.args[1], job.args[2]) = (end.x as u16, end.y as u16);
            job.run(P::TEXTBOOK.line, frame, start);
        },
    )
}

#[inline(never)]
fn text<P: Depth>(stage: &mut Stage, job: &mut Job, font: &Font) -> Result<(), Error> {
    choose_font(job, font);
    add(
        stage,
        ("text", font.measure(WORDS), false),
        &mut |surface, at, _| surface.text(font, at, P::COLOUR, WORDS),
        &mut |frame, at, _| write_words::<P>(job, frame, at),
    )
}

/// Points a job at the glyphs of one of the BIOS's fonts.
pub(super) fn choose_font(job: &mut Job, font: &Font) {
    job.resize(font.glyph_size());
    [job.args[1], job.args[2]] = machine::bios_font(font.glyph_size().height);
}

/// Draws [`WORDS`] by the textbook.
#[inline(always)]
pub(super) fn write_words<P: Depth>(job: &mut Job, frame: Frame, mut at: Point) {
    for glyph in WORDS.bytes() {
        job.args[3] = glyph.into();
        job.run(P::TEXTBOOK.glyph, frame, at);
        at.x += 8;
    }
}
