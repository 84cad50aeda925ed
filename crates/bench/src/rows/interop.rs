//! The `embedded-graphics` path. Each row has the baseline of the row with no `eg-` in its name.
//!
//! The `eg-idle` rows draw on a target that does nothing, so they time that crate alone. The
//! `converted` rows draw its image and its font after they have been turned into ours.

use core::convert::Infallible;
use core::hint::black_box;
use core::marker::PhantomData;

use blit13::interop::ConvertedFont;
use blit13::prelude::*;
use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::mono_font::ascii::FONT_8X13;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::raw::{LittleEndian, RawU16};
use embedded_graphics::pixelcolor::{self, PixelColor};
use embedded_graphics::prelude::{self as eg, DrawTarget, Drawable, ImageDrawable, Primitive};
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};

use super::shapes::{WORDS, choose_font, pen, write_words};
use crate::bench::Bench;
use crate::depth::Depth;
use crate::line::Line;
use crate::stage::{Library, Pass, Stage};
use crate::sweep::{Cover, SIZES, sweep};
use crate::sys::{Frame, Job};

const IMAGE: Size = SIZES[1];
type ImageBytes = [u8; IMAGE.area() as usize * 2];

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    indexed::<false>(bench, pc)
}

/// Adds the same rows at 16 bits.
pub fn hi_colour_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let bytes: &mut ImageBytes = &mut [0; _];
    bytes.fill_with(|| bench.random.bits() as u8);
    let raw = ImageRaw::<pixelcolor::Rgb565, LittleEndian>::new(&bytes[..], IMAGE.width.into());
    all::<Rgb565, _, false>(bench, pc, RawU16::new(Rgb565::COLOUR.0).into(), (&raw, bytes))
}

/// Adds the `eg-idle` rows. They are in the other program, since beside the rest they would
/// change what is inlined there.
pub fn idle_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    indexed::<true>(bench, pc)
}

fn indexed<const IS_IDLE: bool>(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let bytes: &mut ImageBytes = &mut [0; _];
    bytes.fill_with(|| bench.random.bits() as u8);
    let raw = ImageRaw::<Index>::new(&bytes[..bytes.len() / 2], IMAGE.width.into());
    all::<Index, _, IS_IDLE>(bench, pc, Index::COLOUR, (&raw, bytes))
}

fn all<P: Depth, C: PixelColor + Into<P>, const IS_IDLE: bool>(
    bench: &mut Bench,
    pc: &mut Pc,
    colour: C,
    (raw, bytes): (&impl ImageDrawable<Color = C>, &ImageBytes),
) -> Result<(), Error>
where
    for<'a> Surface<'a, P>: DrawTarget<Color = C>,
{
    let font = &pc.video.font_8x8();
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    let job = &mut pen::<P>()?;
    let dot = move |at| embedded_graphics::Pixel(at, colour);
    let baseline = &mut |frame, at, _| _ = job.run(P::TEXTBOOK.set_pixel, frame, at);
    add::<P, _, IS_IDLE>(stage, ("set-pixel", Size::new(1, 1), Cover::Whole), dot, baseline)?;

    for size in SIZES {
        let sides = eg::Size::new(size.width.into(), size.height.into());
        let block =
            move |at| Rectangle::new(at, sides).into_styled(PrimitiveStyle::with_fill(colour));
        job.resize(size);
        let baseline = &mut |frame, at, _| _ = job.run(P::TEXTBOOK.fill, frame, at);
        add::<P, _, IS_IDLE>(stage, ("fill", size, Cover::Whole), block, baseline)?;
    }

    let mut copy = Job::new(IMAGE, bytes.len() as u16, 0)?;
    copy.pixels.write(0, bytes);
    copy.clip_to(P::WINDOW);
    let baseline = &mut |frame, at, _| _ = copy.run(P::TEXTBOOK.opaque, frame, at);
    add::<P, _, IS_IDLE>(
        stage,
        ("opaque", IMAGE, Cover::Whole),
        |at| Image::new(raw, at),
        baseline,
    )?;
    if !IS_IDLE {
        let convert = || Bitmap::<P>::from_drawable(&Image::new(raw, eg::Point::zero()), C::into);
        let name = format_args!("make/converted-image{}/32x32", P::SUFFIX);
        stage.bench.time_making(name, &mut || convert().map(drop))?;
        let image = convert()?;
        let draw: Library<P> = &mut |surface, at, _| surface.draw(&image, at);
        sweep(stage, ("converted-image", IMAGE, Cover::Whole), draw, Some(baseline))?;
    }

    // That crate's text is given the BIOS's glyphs, so that it leaves the same pixels.
    let glyphs = glyphs::<P>(font)?;
    let mono = MonoFont {
        image: ImageRaw::new(glyphs.as_flattened(), 8),
        character_size: eg::Size::new(8, 8),
        glyph_mapping: &|character| character as usize,
        ..FONT_8X13
    };
    let style = MonoTextStyle::new(&mono, colour);
    let text = |at| Text::with_baseline(WORDS, at, style, Baseline::Top);
    choose_font(job, font);
    let baseline = &mut |frame, at, _| write_words::<P>(job, frame, at);
    add::<P, _, IS_IDLE>(stage, ("text", font.measure(WORDS), Cover::Unknown), text, baseline)?;
    if !IS_IDLE {
        let name = format_args!("make/converted-font{}/8x8", P::SUFFIX);
        stage.bench.time_making(name, &mut || ConvertedFont::new(&mono).map(drop))?;
        let converted = ConvertedFont::new(&mono)?;
        let draw: Library<P> =
            &mut |surface, at, _| surface.draw(&converted.text(WORDS, P::COLOUR), at);
        sweep(
            stage,
            ("converted-text", font.measure(WORDS), Cover::Unknown),
            draw,
            Some(baseline),
        )?;
    }
    Ok(())
}

#[inline(always)]
fn point(at: Point) -> eg::Point {
    eg::Point::new(at.x.into(), at.y.into())
}

/// Adds the rows of what `make` puts at a point.
fn add<P: Depth, D: Drawable, const IS_IDLE: bool>(
    stage: &mut Stage,
    (name, size, cover): (&str, Size, Cover),
    make: impl Fn(eg::Point) -> D + Copy,
    baseline: &mut dyn FnMut(Frame, Point, Pass),
) -> Result<(), Error>
where
    for<'a> Surface<'a, P>: DrawTarget<Color = D::Color>,
{
    if IS_IDLE {
        let name = format_args!("eg-idle-{name}/{}x{}", size.width, size.height);
        let idle = &mut move |at| _ = make(point(at)).draw(&mut Idle(PhantomData));
        stage.bench.time_alone(name, &[Point::ZERO], idle);
        return Ok(());
    }
    let library: Library<P> = &mut move |surface, at, _| _ = make(point(at)).draw(surface);
    let name = Line::of(format_args!("eg-{name}"));
    sweep(stage, (name.as_str(), size, cover), library, Some(baseline))
}

/// The rows of the glyphs that [`WORDS`] needs.
fn glyphs<P: Depth>(font: &Font) -> Result<[[u8; 8]; 128], Error> {
    let mut glyphs = [[0; 8]; 128];
    let mut cell = Bitmap::new(font.glyph_size())?;
    let mut cell = cell.surface();
    for character in WORDS.chars() {
        cell.clear(P::KEY);
        cell.text(font, Point::ZERO, P::COLOUR, character.encode_utf8(&mut [0; 4]));
        for (y, bits) in (0..).zip(&mut glyphs[character as usize]) {
            let is_set = (0..8).map(|x| cell.pixel(Point::new(x, y)) == Some(P::COLOUR));
            *bits = is_set.fold(0, |bits, is_set| bits << 1 | u8::from(is_set));
        }
    }
    Ok(glyphs)
}

/// A target that takes every pixel and does nothing with it.
struct Idle<C>(PhantomData<C>);

impl<C> eg::OriginDimensions for Idle<C> {
    fn size(&self) -> eg::Size {
        eg::Size::new(320, 200)
    }
}

impl<C: PixelColor> DrawTarget for Idle<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = embedded_graphics::Pixel<C>>,
    {
        pixels.into_iter().for_each(|pixel| _ = black_box(pixel));
        Ok(())
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = C>,
    {
        black_box(area);
        colours.into_iter().for_each(|colour| _ = black_box(colour));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: C) -> Result<(), Infallible> {
        black_box((area, colour));
        Ok(())
    }
}
