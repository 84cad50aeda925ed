//! Rectangles, lines and text.

use blit13::prelude::*;

use crate::bench::Bench;
use crate::depth::Depth;
use crate::samples::SCREEN;
use crate::stage::{Row, Stage};
use crate::sweep::{Cover, SIZES, sweep};
use crate::sys::{Frame, Job, machine};

pub(super) const WORDS: &str = "Score 012340 Lives 3";

/// A job that draws in the colour of a depth, within its window.
pub(super) fn pen<P: Depth>() -> Result<Job, Error> {
    let mut job = Job::new(P::WINDOW, 0, 0)?;
    job.clip_to(P::WINDOW);
    job.args[0] = P::COLOUR.bits();
    Ok(job)
}

/// Adds the rows of a depth.
pub fn rows<P: Depth>(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let fonts = [pc.video.font_8x8(), pc.video.font_8x16()];
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    let job = &mut pen::<P>()?;
    clear::<P>(stage, job)?;
    SIZES.into_iter().chain([P::WINDOW]).try_for_each(|size| rectangles::<P>(stage, job, size))?;
    for (x, y) in [(7, 3), (100, 0), (0, 100), (150, -57), (-41, 120)] {
        line::<P>(stage, job, Point::new(x, y.min(P::WINDOW.height as i16 - 10)))?;
    }
    fonts.iter().try_for_each(|font| text::<P>(stage, job, font))
}

fn clear<P: Depth>(stage: &mut Stage, job: &mut Job) -> Result<(), Error> {
    let name = format_args!("clear{}/320x{}", P::SUFFIX, P::WINDOW.height);
    let row = Row::new(name, &[Point::ZERO]);
    P::TARGETS.iter().try_for_each(|&target| {
        P::add(
            stage,
            Row { floor: Some(SCREEN.area() / 4), ..row },
            target,
            &mut |surface, _, _| surface.clear(P::COLOUR),
            Some(&mut |frame, at, _| _ = job.run(P::TEXTBOOK.clear, frame, at)),
        )
    })
}

fn rectangles<P: Depth>(stage: &mut Stage, job: &mut Job, size: Size) -> Result<(), Error> {
    let (width, height) = (size.width as i16, size.height as i16);
    let area = move |at: Point| Rect::new(at.x, at.y, at.x + width, at.y + height);
    job.resize(size);
    sweep(
        stage,
        ("fill", size, Cover::Whole),
        &mut move |surface, at, _| surface.fill(area(at), P::COLOUR),
        Some(&mut |frame, at, _| _ = job.run(P::TEXTBOOK.fill, frame, at)),
    )?;
    sweep(
        stage,
        ("outline", size, Cover::Unknown),
        &mut move |surface, at, _| surface.outline(area(at), P::COLOUR),
        Some(&mut move |frame, at, _| {
            job.resize(Size { height: 1, ..size });
            job.run(P::TEXTBOOK.fill, frame, at);
            job.run(P::TEXTBOOK.fill, frame, Point::new(at.x, at.y + height - 1));
            job.resize(Size { width: 1, ..size });
            job.run(P::TEXTBOOK.column, frame, at);
            job.run(P::TEXTBOOK.column, frame, Point::new(at.x + width - 1, at.y));
        }),
    )
}

fn line<P: Depth>(stage: &mut Stage, job: &mut Job, step: Point) -> Result<(), Error> {
    let size = Size::new(step.x.unsigned_abs() + 1, step.y.unsigned_abs() + 1);
    let inset = Point::new((-step.x).max(0), (-step.y).max(0));
    let ends = move |at: Point| {
        let start = Point::new(at.x + inset.x, at.y + inset.y);
        (start, Point::new(start.x + step.x, start.y + step.y))
    };
    sweep(
        stage,
        ("line", size, if step.x == 0 || step.y == 0 { Cover::Whole } else { Cover::Unknown }),
        &mut move |surface, at, _| {
            let (start, end) = ends(at);
            surface.line(start, end, P::COLOUR);
        },
        Some(&mut move |frame, at, _| {
            let (start, end) = ends(at);
            (job.args[1], job.args[2]) = (end.x as u16, end.y as u16);
            job.run(P::TEXTBOOK.line, frame, start);
        }),
    )
}

fn text<P: Depth>(stage: &mut Stage, job: &mut Job, font: &Font) -> Result<(), Error> {
    choose_font(job, font);
    sweep(
        stage,
        ("text", font.measure(WORDS), Cover::Unknown),
        &mut |surface, at, _| surface.text(font, at, P::COLOUR, WORDS),
        Some(&mut |frame, at, _| write_words::<P>(job, frame, at)),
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
