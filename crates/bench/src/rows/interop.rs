//! The `embedded-graphics` path. Each row has the baseline of the row with no `eg-` in its name.

use blit13::prelude::*;
use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::mono_font::ascii::FONT_8X13;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::prelude::{self as eg, Drawable, Primitive};
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};

use super::shapes::{WORDS, add, choose_font, pen, write_words};
use super::sprites::SIZES;
use crate::bench::Bench;
use crate::depth::Depth;
use crate::stage::Stage;
use crate::sys::Job;
use crate::sys::textbook::shapes::{FILL, SET_PIXEL};
use crate::sys::textbook::sprites::OPAQUE;

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let font = &pc.video.font_8x8();
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    let job = &mut pen::<Index>()?;
    add::<Index>(
        stage,
        ("eg-set-pixel", Size::new(1, 1), true),
        &mut |surface, at, _| _ = embedded_graphics::Pixel(point(at), Index::COLOUR).draw(surface),
        &mut |frame, at, _| _ = job.run(SET_PIXEL, frame, at),
    )?;
    SIZES.into_iter().try_for_each(|size| fill(stage, job, size))?;
    image(stage)?;
    text(stage, job, font)
}

fn point(at: Point) -> eg::Point {
    eg::Point::new(at.x.into(), at.y.into())
}

#[inline(never)]
fn fill(stage: &mut Stage, job: &mut Job, size: Size) -> Result<(), Error> {
    let sides = eg::Size::new(size.width.into(), size.height.into());
    job.resize(size);
    add::<Index>(
        stage,
        ("eg-fill", size, true),
        &mut move |surface, at, _| {
            let style = PrimitiveStyle::with_fill(Index::COLOUR);
            _ = Rectangle::new(point(at), sides).into_styled(style).draw(surface);
        },
        &mut |frame, at, _| _ = job.run(FILL, frame, at),
    )
}

#[inline(never)]
fn image(stage: &mut Stage) -> Result<(), Error> {
    const SIZE: Size = SIZES[1];
    let bytes: [u8; SIZE.area() as usize] =
        core::array::from_fn(|_| stage.bench.random.bits() as u8);
    let mut job = Job::new(SIZE, SIZE.area() as u16, 0)?;
    job.pixels.write(0, &bytes);
    let raw = ImageRaw::<Index>::new(&bytes, SIZE.width.into());
    add::<Index>(
        stage,
        ("eg-opaque", SIZE, true),
        &mut |surface, at, _| _ = Image::new(&raw, point(at)).draw(surface),
        &mut |frame, at, _| _ = job.run(OPAQUE, frame, at),
    )
}

/// That crate's text is given the BIOS's glyphs, so that it leaves the same pixels.
#[inline(never)]
fn text(stage: &mut Stage, job: &mut Job, font: &Font) -> Result<(), Error> {
    let mut glyphs = [[0; 8]; 128];
    let mut cell = Bitmap::new(font.glyph_size())?;
    let mut cell = cell.surface();
    for character in WORDS.chars() {
        cell.clear(Index(0));
        cell.text(font, Point::ZERO, Index(1), character.encode_utf8(&mut [0; 4]));
        for (y, bits) in (0..).zip(&mut glyphs[character as usize]) {
            let mut row = [0; 8];
            cell.read_row(Point::new(0, y), &mut row);
            *bits = row.iter().fold(0, |bits, pixel| bits << 1 | pixel);
        }
    }
    let mono = MonoFont {
        image: ImageRaw::new(glyphs.as_flattened(), 8),
        character_size: eg::Size::new(8, 8),
        glyph_mapping: &|character| character as usize,
        ..FONT_8X13
    };
    let style = MonoTextStyle::new(&mono, Index::COLOUR);
    choose_font(job, font);
    add::<Index>(
        stage,
        ("eg-text", font.measure(WORDS), false),
        &mut |surface, at, _| {
            _ = Text::with_baseline(WORDS, point(at), style, Baseline::Top).draw(surface);
        },
        &mut |frame, at, _| write_words::<Index>(job, frame, at),
    )
}
