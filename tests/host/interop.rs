//! Drawing through `embedded-graphics`, against that crate's own pixel-by-pixel defaults.

use std::cell::Cell;
use std::convert::Infallible;
use std::fmt::Debug;

use blit13::interop::ConvertedFont;
use blit13::prelude::{Bitmap, Draw, ErrorKind, Index, Paragraph, Rect, Rgb565, Sprite, Surface};
use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::mono_font::ascii::{FONT_4X6, FONT_6X10};
use embedded_graphics::mono_font::iso_8859_5::FONT_10X20;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, MonoTextStyleBuilder};
use embedded_graphics::pixelcolor::{self, BinaryColor, Gray4, raw::RawU16};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};

use crate::picture::{Trial, pick};

/// A target that takes only single pixels.
struct Dots<C>(std::collections::HashMap<Point, C>);

impl<C> OriginDimensions for Dots<C> {
    fn size(&self) -> Size {
        Size::new(2000, 2000)
    }
}

impl<C: PixelColor> DrawTarget for Dots<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        self.0.extend(pixels.into_iter().map(|Pixel(at, colour)| (at, colour)));
        Ok(())
    }
}

fn scene<T: DrawTarget<Error = Infallible>>(target: &mut T, at: Point, colours: [T::Color; 3]) {
    let [ink, paper, fill] = colours;
    let Ok(()) = Rectangle::new(at, Size::new(70, 9))
        .into_styled(PrimitiveStyle::with_fill(fill))
        .draw(target);
    let Ok(()) = Circle::new(at, 31).into_styled(PrimitiveStyle::with_stroke(ink, 2)).draw(target);
    let style =
        MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(ink).background_color(paper);
    let Ok(_) = Text::new("blit13", at + Point::new(3, 20), style.build()).draw(target);
    let stripes = colours.into_iter().cycle().take(250);
    let Ok(()) =
        target.fill_contiguous(&Rectangle::new(at + Point::new(-9, 4), Size::new(100, 3)), stripes);
    let Ok(()) = target
        .draw_iter([Pixel(Point::new(65_536 + 3, 3), ink), Pixel(Point::new(3, i32::MIN), ink)]);
}

macro_rules! matches_single_pixels {
    ($pixel:ty, $colours:expr) => {
        Trial::<$pixel>::each(40, |trial| {
            let at = trial.place(blit13::prelude::Size::new(70, 31));
            let (at, mut dots) = (Point::new(at.x.into(), at.y.into()), Dots(Default::default()));
            scene(&mut trial.surface(), at, $colours);
            scene(&mut dots, at, $colours);
            trial.expect(|x, y, under| {
                dots.0.get(&Point::new(x, y)).map_or(under, |&colour| colour.into())
            });
            trial.check();
        })
    };
}

#[test]
fn fonts_and_shapes_draw_at_both_depths() {
    matches_single_pixels!(Index, [Index(1), Index(0), Index(200)]);
    matches_single_pixels!(
        Rgb565,
        [pixelcolor::Rgb565::RED, pixelcolor::Rgb565::MAGENTA, pixelcolor::Rgb565::CYAN]
    );
}

/// The numbers up to an end, as colours. It passes over any number at once, and counts the rest.
struct Numbers<'a, C> {
    next: u64,
    end: u64,
    colour: fn(u16) -> C,
    taken: &'a Cell<u32>,
}

fn scramble(number: u64) -> u16 {
    (number.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16
}

impl<C> Iterator for Numbers<'_, C> {
    type Item = C;

    fn next(&mut self) -> Option<C> {
        assert!(self.next <= self.end, "a colour was asked for after the end");
        self.taken.set(self.taken.get() + 1);
        self.next += 1;
        (self.next <= self.end).then(|| (self.colour)(scramble(self.next - 1)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.end.saturating_sub(self.next) as usize, None)
    }

    fn nth(&mut self, passed: usize) -> Option<C> {
        assert!(self.next <= self.end, "colours were passed over after the end");
        self.next = self.end.min(self.next + passed as u64);
        self.next()
    }
}

/// An area near the window, which may be empty, or reach from or to the ends of `i32`.
fn area<P: blit13::prelude::Pixel + Debug>(trial: &mut Trial<P>) -> Rectangle {
    let size = crate::picture::sprite_size(&mut trial.random);
    let at = trial.place(size);
    let mut stretch = |start: i16, length: u16| {
        let (mut start, mut end) = (i64::from(start), i64::from(start) + i64::from(length));
        let far = pick(&mut trial.random, &[0x1FFF, 0x2001, 0x4000, 0x8001, 0x1_0003, 1 << 31]);
        match trial.random.below(12) {
            0 => start = start.min(-far),
            1 => end += far,
            2 => (start, end) = (-far, far - 1),
            3 => (start, end) = (far - 1, 2 * far),
            _ => {}
        }
        (start as i32, (end - start) as u32)
    };
    let ((x, width), (y, height)) = (stretch(at.x, size.width), stretch(at.y, size.height));
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

/// A pixel's place in the order of an area's.
fn number_in(area: &Rectangle, x: i32, y: i32) -> Option<u64> {
    let along = |at: i32, start: i32, length: u32| {
        u64::try_from(i64::from(at) - i64::from(start)).ok().filter(|&at| at < length.into())
    };
    let row = along(y, area.top_left.y, area.size.height)?;
    Some(row * u64::from(area.size.width) + along(x, area.top_left.x, area.size.width)?)
}

fn fills_match_the_definition<P, C>(colour: fn(u16) -> C)
where
    P: blit13::prelude::Pixel + Debug + From<C>,
    C: PixelColor,
    for<'a> Surface<'a, P>: DrawTarget<Color = C, Error = Infallible>,
{
    Trial::<P>::each(300, |trial| {
        for _ in 0..4 {
            let area = area(trial);
            let last = trial.place(blit13::prelude::Size::new(1, 1));
            let short = number_in(&area, last.x.into(), last.y.into());
            let end = short.unwrap_or(pick(&mut trial.random, &[0, 70, u64::MAX, u64::MAX]));
            let mut colours = Numbers { next: 0, end, colour, taken: &Cell::new(0) };
            let is_small = area.size.width.max(area.size.height) < 2000;
            // An iterator that cannot tell its length is stepped through.
            let Ok(()) = if is_small && trial.random.below(2) == 0 {
                trial.surface().fill_contiguous(&area, std::iter::from_fn(|| colours.next()))
            } else {
                trial.surface().fill_contiguous(&area, colours)
            };
            trial.expect(|x, y, under| {
                let number = number_in(&area, x, y).filter(|&number| number < end);
                number.map_or(under, |number| colour(scramble(number)).into())
            });
            trial.check();
        }
        let (area, solid) = (area(trial), colour(trial.random.bits() as u16));
        let Ok(()) = trial.surface().fill_solid(&area, solid);
        trial.expect(|x, y, under| number_in(&area, x, y).map_or(under, |_| solid.into()));
        trial.check();
    });
}

#[test]
fn any_area_takes_its_colours_in_order_until_they_run_out() {
    fills_match_the_definition::<Index, _>(|bits| Index(bits as u8));
    fills_match_the_definition::<Rgb565, _>(|bits| pixelcolor::Rgb565::from(RawU16::new(bits)));
}

#[test]
fn hidden_colours_are_passed_over_or_never_reached() {
    let mut bitmap = Bitmap::<Index>::new(blit13::prelude::Size::new(40, 40)).unwrap();
    let mut surface = bitmap.surface();
    surface.set_clip(Rect::new(10, 10, 15, 13));
    let mut taken_at = |x| {
        let taken = &Cell::new(0);
        let colours = Numbers { next: 0, end: u64::MAX, colour: |bits| Index(bits as u8), taken };
        let area = Rectangle::new(Point::new(x, -1000), Size::new(5000, 5000));
        let Ok(()) = surface.fill_contiguous(&area, colours);
        taken.get()
    };
    // Each of the three rows takes its five, and the last of those before it.
    assert_eq!(taken_at(-1000), 18);
    assert_eq!(taken_at(15), 0);
}

/// What a drawable leaves, by that crate's own pixel-by-pixel defaults.
fn dots<D: Drawable>(drawable: &D) -> std::collections::HashMap<Point, D::Color> {
    let mut dots = Dots(Default::default());
    let Ok(_) = drawable.draw(&mut dots);
    dots.0
}

/// Checks a sprite of a drawable, whose colours `convert` never turns into the key.
fn converts<D: Drawable + Dimensions>(drawable: &D, convert: impl Fn(D::Color) -> Index) {
    let (dots, corner) = (dots(drawable), drawable.bounding_box().top_left);
    assert!(dots.len() > 20);
    let sprite = Sprite::new(&Bitmap::from_drawable(drawable, &convert).unwrap()).unwrap();
    Trial::<Index>::each(12, |trial| {
        let at = trial.place(sprite.size());
        trial.surface().draw(&sprite, at);
        let by = corner - Point::new(at.x.into(), at.y.into());
        trial.expect(|x, y, under| {
            dots.get(&(Point::new(x, y) + by)).map_or(under, |&it| convert(it))
        });
        trial.check();
    });
}

#[test]
fn images_shapes_and_text_convert_to_what_they_draw() {
    let bytes = Vec::from_iter((0..150 * 9).map(|number| scramble(number) as u8));
    let (at, grey) = (Point::new(-70_000, 33), |grey: Gray4| Index(1 + grey.luma()));
    let raw = ImageRaw::<Gray4>::new(&bytes, 299);
    converts(&Image::new(&raw, at), grey);
    converts(
        &Image::new(&raw.sub_image(&Rectangle::new(Point::new(7, 2), Size::new(20, 5))), at),
        grey,
    );
    let ring = PrimitiveStyle::with_stroke(Gray4::new(3), 5);
    converts(&Circle::new(at, 31).into_styled(ring), grey);
    converts(&Rectangle::new(at, Size::new(30, 17)).into_styled(ring), grey);
    let style =
        MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(BinaryColor::On).underline();
    converts(&Text::new("two\nlines", at, style.build()), |_| Index(9));

    let disc = Circle::new(at, 9).into_styled(PrimitiveStyle::with_fill(pixelcolor::Rgb565::RED));
    let words = Bitmap::from_drawable(&disc, Rgb565::from).unwrap();
    let pixels = [(0, 0), (4, 4)].map(|(x, y)| words.pixel(blit13::prelude::Point::new(x, y)));
    assert_eq!(pixels, [Some(<Rgb565 as blit13::prelude::Pixel>::KEY), Some(Rgb565(0xF800))]);
}

#[test]
fn what_is_too_large_to_convert_is_refused() {
    let wide = Rectangle::new(Point::zero(), Size::new(0x1_0001, 1));
    let bitmap =
        Bitmap::from_drawable(&wide.into_styled(PrimitiveStyle::with_fill(Index(1))), |it| it);
    assert_eq!(bitmap.unwrap_err().kind(), ErrorKind::BadInput);
    for (width, height, character_spacing) in [(0, 8, 0), (8, 0, 0), (8, 256, 0), (8, 8, 248)] {
        let font =
            MonoFont { character_size: Size::new(width, height), character_spacing, ..FONT_6X10 };
        assert_eq!(ConvertedFont::new(&font).unwrap_err().kind(), ErrorKind::BadInput);
    }
}

fn font_converts<P: blit13::prelude::Pixel + Debug>(mono: &MonoFont, colour: P) {
    const TEXT: &str = "Wy_j Жук\n\n€@|\u{7F}~";
    let font = ConvertedFont::new(mono).unwrap();
    let style = MonoTextStyle::new(mono, BinaryColor::On);
    let dots = dots(&Text::with_baseline(TEXT, Point::zero(), style, Baseline::Top));
    assert!(dots.len() > 20);
    let (text, ink) = (font.text(TEXT, colour), font.in_colour(colour));
    Trial::<P>::each(60, |trial| {
        for shape in [&text as &dyn Draw<P>, &Paragraph::new(&ink, TEXT)] {
            let at = trial.place(font.measure(TEXT));
            trial.surface().draw(shape, at);
            trial.expect(|x, y, under| {
                let is_inked =
                    dots.contains_key(&Point::new(x - i32::from(at.x), y - i32::from(at.y)));
                let pixel = blit13::prelude::Point::new(x as i16, y as i16);
                assert!(!is_inked || shape.bounds(at).contains(pixel));
                if is_inked { colour } else { under }
            });
            trial.check();
        }
    });
}

#[test]
fn a_converted_font_draws_as_that_crate_does() {
    // Some characters of the last are off its image.
    let spaced = MonoFont { character_spacing: 3, ..FONT_6X10 };
    let off = MonoFont { glyph_mapping: &|it| (it as usize).wrapping_sub(32) % 5000, ..FONT_6X10 };
    for mono in [FONT_4X6, FONT_10X20, spaced, off] {
        font_converts(&mono, Index(0));
        font_converts(&mono, Rgb565(0x1234));
    }
}
