//! Pixels, rectangles, lines and text.

use core::hint::black_box;

use blit13::prelude::*;

use super::sprites::{OUTSIDE, SIZES};
use crate::bench::{Bench, Goal};
use crate::samples::{Blob, Placement, SCREEN};
use crate::stage::{Baseline, Library, Pass, Row, Stage, Target};
use crate::sys::textbook::shapes::{CLEAR, COLUMN, FILL, GET_PIXEL, GLYPH, LINE, SET_PIXEL};
use crate::sys::{Job, machine};

const COLOUR: Index = Index(77);
const WORDS: &str = "Score 012340 Lives 3";
const PLACEMENTS: [Placement; 3] = [Placement::Inside, Placement::Corner, Placement::Outside];

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let fonts = [pc.video.font_8x8(), pc.video.font_8x16()];
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    let job = &mut Job::new(SCREEN, 0, 0)?;
    job.args[0] = COLOUR.bits();
    pixels(stage, job)?;
    clear(stage, job)?;
    SIZES.into_iter().try_for_each(|size| rectangles(stage, job, size))?;
    for (x, y) in [(7, 3), (100, 0), (0, 100), (150, -57), (-41, 120)] {
        line(stage, job, Point::new(x, y))?;
    }
    fonts.iter().try_for_each(|font| text(stage, job, font))
}

/// Adds the rows of a shape that lies within a size. If it fills that, they have a floor.
#[inline(never)]
fn add(
    stage: &mut Stage,
    (name, size, is_solid): (&str, Size, bool),
    library: Library,
    baseline: Baseline,
) -> Result<(), Error> {
    let Size { width, height } = size;
    for placement in PLACEMENTS {
        // No edge can cut a single pixel.
        if placement == Placement::Corner && size.area() == 1 {
            continue;
        }
        let places = &placement.places(&mut stage.bench.random, size, SCREEN);
        let row = Row {
            name: format_args!("{name}/{width}x{height}/{}", placement.name()),
            places,
            floor: Blob::solid(size).floor::<Index>(places, SCREEN).filter(|_| is_solid),
            goal: if placement == Placement::Outside { OUTSIDE } else { Goal::Baseline },
        };
        stage.compare(row, Target::Screen, library, baseline)?;
        if placement == Placement::Inside {
            stage.compare(row, Target::Ram, library, baseline)?;
            stage.compare(row, Target::Back, library, baseline)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn pixels(stage: &mut Stage, job: &mut Job) -> Result<(), Error> {
    let size = Size::new(1, 1);
    add(
        stage,
        ("set-pixel", size, true),
        &mut |surface, at, _| surface.set_pixel(at, COLOUR),
        &mut |frame, at, _| _ = job.run(SET_PIXEL, frame, at),
    )?;
    let places = &Placement::Inside.places(&mut stage.bench.random, size, SCREEN);
    let mut pen = Job::new(size, 0, 0)?;
    stage.compare(
        Row::new(format_args!("get-pixel/1x1/inside"), places),
        Target::Ram,
        &mut |surface, at, pass| {
            if let (Some(colour), Pass::Proof) = (black_box(surface.pixel(at)), pass) {
                surface.set_pixel(Point::ZERO, colour);
            }
        },
        &mut |frame, at, pass| {
            pen.args[0] = job.run(GET_PIXEL, frame, at);
            if pass == Pass::Proof {
                pen.run(SET_PIXEL, frame, Point::ZERO);
            }
        },
    )
}

#[inline(never)]
fn clear(stage: &mut Stage, job: &mut Job) -> Result<(), Error> {
    let row = Row::new(format_args!("clear/320x200"), &[Point::ZERO]);
    [Target::Screen, Target::Ram, Target::Back].into_iter().try_for_each(|target| {
        stage.compare(
            Row { floor: Some(SCREEN.area() / 4), ..row },
            target,
            &mut |surface, _, _| surface.clear(COLOUR),
            &mut |frame, at, _| _ = job.run(CLEAR, frame, at),
        )
    })
}

#[inline(never)]
fn rectangles(stage: &mut Stage, job: &mut Job, size: Size) -> Result<(), Error> {
    let (width, height) = (size.width as i16, size.height as i16);
    let area = move |at: Point| Rect::new(at.x, at.y, at.x + width, at.y + height);
    job.resize(size);
    add(
        stage,
        ("fill", size, true),
        &mut move |surface, at, _| surface.fill(area(at), COLOUR),
        &mut |frame, at, _| _ = job.run(FILL, frame, at),
    )?;
    add(
        stage,
        ("outline", size, false),
        &mut move |surface, at, _| surface.outline(area(at), COLOUR),
        &mut move |frame, at, _| {
            job.resize(Size { height: 1, ..size });
            job.run(FILL, frame, at);
            job.run(FILL, frame, Point::new(at.x, at.y + height - 1));
            job.resize(Size { width: 1, ..size });
            job.run(COLUMN, frame, at);
            job.run(COLUMN, frame, Point::new(at.x + width - 1, at.y));
        },
    )
}

#[inline(never)]
fn line(stage: &mut Stage, job: &mut Job, step: Point) -> Result<(), Error> {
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
            surface.line(start, end, COLOUR);
        },
        &mut move |frame, at, _| {
            let (start, end) = ends(at);
            (job.args[1], job.args[2]) = (end.x as u16, end.y as u16);
            job.run(LINE, frame, start);
        },
    )
}

#[inline(never)]
fn text(stage: &mut Stage, job: &mut Job, font: &Font) -> Result<(), Error> {
    job.resize(font.glyph_size());
    [job.args[1], job.args[2]] = machine::bios_font(font.glyph_size().height);
    add(
        stage,
        ("text", font.measure(WORDS), false),
        &mut |surface, at, _| surface.text(font, at, COLOUR, WORDS),
        &mut |frame, mut at, _| {
            for glyph in WORDS.bytes() {
                job.args[3] = glyph.into();
                job.run(GLYPH, frame, at);
                at.x += 8;
            }
        },
    )
}
