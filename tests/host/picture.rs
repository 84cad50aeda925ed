//! Pictures as plain vectors, drawn on a pixel at a time, to hold the real loops to.

use std::fmt::Debug;

use blit13::math::Random;
use blit13::prelude::*;

/// Pixels on each side of a surface under test, which nothing may change.
const GUARD: i16 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Picture<P> {
    pub size: Size,
    pub pixels: Vec<P>,
}

/// A rectangle of a picture, whose first columns and rows may have no pixels.
pub struct Part<P> {
    pub margin: Point,
    pub pixels: Picture<P>,
}

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[usize::from(random.below(choices.len() as u16))]
}

pub fn points(size: Size) -> impl Iterator<Item = Point> {
    (0..size.height as i16).flat_map(move |y| (0..size.width as i16).map(move |x| Point::new(x, y)))
}

/// A size that is often awkward: empty, odd, past a limit of the loops, or wider than the screen.
pub fn sprite_size(random: &mut Random) -> Size {
    let width = match random.below(4) {
        0 => pick(random, &[0, 1, 2, 3, 4, 5, 63, 64, 65, 127, 128, 129, 320, 400, 1100]),
        _ => random.below(50),
    };
    Size::new(width, pick(random, &[0, 1, 2, 7, 8, 9, 16, 23, 41]))
}

impl<P: Pixel + Debug> Picture<P> {
    pub fn noise(random: &mut Random, size: Size) -> Self {
        Self { size, pixels: points(size).map(|_| P::from_bits(random.bits() as u16)).collect() }
    }

    /// Stretches of pixels and of the key, from single specks to whole rows.
    pub fn sprite(random: &mut Random, size: Size) -> Self {
        let mut picture = Self::noise(random, size);
        let (odds, mut shows) = (pick(random, &[2, 5, 20, 3000]), random.below(4) > 0);
        for pixel in &mut picture.pixels {
            shows ^= random.below(odds) == 0;
            if !shows {
                *pixel = P::KEY;
            } else if *pixel == P::KEY {
                *pixel = P::from_bits(0x80);
            }
        }
        picture
    }

    pub fn of(surface: &mut Surface<P>) -> Self {
        let size = surface.bounds().size();
        Self { size, pixels: points(size).map(|at| surface.pixel(at).unwrap()).collect() }
    }

    pub fn to_bitmap(&self) -> Bitmap<P> {
        Bitmap::from_fn(self.size, |at| self.get(at.x.into(), at.y.into()).unwrap()).unwrap()
    }

    pub fn get(&self, x: i32, y: i32) -> Option<P> {
        let (width, height) = (i32::from(self.size.width), i32::from(self.size.height));
        ((0..width).contains(&x) && (0..height).contains(&y))
            .then(|| self.pixels[(y * width + x) as usize])
    }

    /// The pixels that are in a rectangle.
    pub fn part(&self, area: Rect) -> Part<P> {
        Part { margin: Point::ZERO, pixels: self.clone() }.part(area)
    }
}

impl<P: Pixel + Debug> Part<P> {
    pub fn get(&self, at: Point) -> Option<P> {
        let at = at - self.margin;
        self.pixels.get(at.x.into(), at.y.into())
    }

    /// With the margin.
    pub fn size(&self) -> Size {
        let Size { width, height } = self.pixels.size;
        Size::new(self.margin.x as u16 + width, self.margin.y as u16 + height)
    }

    pub fn part(&self, area: Rect) -> Self {
        let shown = area.intersection(Rect::at(self.margin, self.pixels.size));
        let (margin, size) = if shown.is_empty() {
            Default::default()
        } else {
            (shown.corner() - area.corner(), shown.size())
        };
        let pixels = points(size).filter_map(|at| self.get(at + shown.corner())).collect();
        Self { margin, pixels: Picture { size, pixels } }
    }

    /// The whole rectangle, with some colour in the margin.
    pub fn padded(&self, blank: P) -> Picture<P> {
        let size = self.size();
        Picture { size, pixels: points(size).map(|at| self.get(at).unwrap_or(blank)).collect() }
    }
}

/// A surface of noise within guard pixels, a clip window, and what they should look like.
pub struct Trial<P: Pixel> {
    pub random: Random,
    seed: u32,
    bitmap: Bitmap<P>,
    expected: Picture<P>,
    /// Where the surface is in the bitmap.
    area: Rect,
    pub window: Rect,
}

impl<P: Pixel + Debug> Trial<P> {
    /// Runs some seeded trials. Half have the pitch of mode 13h, and a few span several segments.
    pub fn each(count: u32, mut test: impl FnMut(&mut Self)) {
        (0..count).for_each(|seed| test(&mut Self::new(seed)));
    }

    fn new(seed: u32) -> Self {
        let mut random = Random::new(seed);
        let size = match seed % 32 {
            0 => Size::new(320, 230),
            1 => Size::new(1200, 60),
            2..16 => Size::new(320, 56),
            _ => Size::new(11 + random.below(90), 11 + random.below(50)),
        };
        let expected = Picture::noise(&mut random, size);
        let area = Rect::new(GUARD, GUARD, size.width as i16 - GUARD, size.height as i16 - GUARD);
        let Size { width, height } = area.size();
        let mut edges = |side: u16| match random.below(8) {
            0..3 => (-9, i16::MAX),
            3 => (random.below(side) as i16, random.below(side) as i16),
            _ => (random.below(side / 2) as i16, (side - random.below(side / 2)) as i16),
        };
        let ((left, right), (top, bottom)) = (edges(width), edges(height));
        let window =
            Rect::new(left, top, right, bottom).intersection(Rect::at(Point::ZERO, area.size()));
        Self { random, seed, bitmap: expected.to_bitmap(), expected, area, window }
    }

    /// A place for something of a size: across the window, just at an edge, or far away.
    pub fn place(&mut self, size: Size) -> Point {
        let mut along = |low: i16, high: i16, length: i16| match self.random.below(16) {
            0 => pick(&mut self.random, &[i16::MIN, -30_000, 30_000, i16::MAX]),
            1..6 => {
                let edge = pick(&mut self.random, &[low, low - length, high, high - length]);
                edge + self.random.between(-1..2)
            }
            _ => self.random.between(low - length..high),
        };
        let Rect { left, top, right, bottom } = self.window;
        Point::new(along(left, right, size.width as i16), along(top, bottom, size.height as i16))
    }

    pub fn surface(&mut self) -> Surface<'_, P> {
        let mut surface = self.bitmap.surface_of(self.area);
        surface.set_clip(self.window);
        surface
    }

    /// Changes the expected pixels in the window. `pixel` takes a column, a row and what is there.
    pub fn expect(&mut self, mut pixel: impl FnMut(i32, i32, P) -> P) {
        let pitch = self.expected.size.width as usize;
        for at in points(self.window.size()).map(|at| at + self.window.corner()) {
            let place = (at.y + GUARD) as usize * pitch + (at.x + GUARD) as usize;
            self.expected.pixels[place] =
                pixel(at.x.into(), at.y.into(), self.expected.pixels[place]);
        }
    }

    /// Checks a draw that has more than one right answer. `is_right` takes a column, a row, what was
    /// there and what is.
    #[track_caller]
    pub fn allow(&mut self, is_right: impl Fn(i32, i32, P, P) -> bool) {
        let (drawn, seed) = (Picture::of(&mut self.bitmap.surface_of(self.area)), self.seed);
        self.expect(|x, y, under| {
            let found = drawn.get(x, y).unwrap();
            assert!(is_right(x, y, under, found), "{found:?} at ({x}, {y}) with seed {seed}");
            found
        });
        self.check();
    }

    /// Expects a picture at a point. `combine` takes the pixel under and the pixel over.
    pub fn expect_picture<Q: Pixel + Debug>(
        &mut self,
        picture: &Picture<Q>,
        at: Point,
        combine: impl Fn(P, Q) -> P,
    ) {
        self.expect(|x, y, under| {
            let over = picture.get(x - i32::from(at.x), y - i32::from(at.y));
            over.map_or(under, |over| combine(under, over))
        });
    }

    /// Draws a shape in several places, and checks it against a picture.
    pub fn draw_and_check<Q: Pixel + Debug>(
        &mut self,
        shape: &impl Draw<P>,
        picture: &Picture<Q>,
        combine: impl Fn(P, Q) -> P,
    ) {
        for _ in 0..4 {
            let at = self.place(picture.size);
            self.surface().draw(shape, at);
            self.expect_picture(picture, at, &combine);
            self.check();
        }
    }

    /// The same for a part.
    pub fn draw_and_check_part<Q: Pixel + Debug>(
        &mut self,
        shape: &impl Draw<P>,
        part: &Part<Q>,
        combine: impl Fn(P, Q) -> P,
    ) {
        assert_eq!(shape.bounds(Point::ZERO), Rect::at(Point::ZERO, part.size()));
        for _ in 0..4 {
            let at = self.place(part.size());
            self.surface().draw(shape, at);
            self.expect_picture(&part.pixels, at + part.margin, &combine);
            self.check();
        }
    }

    /// Panics unless every pixel, guards included, is as expected.
    #[track_caller]
    pub fn check(&mut self) {
        let mut surface = self.bitmap.surface();
        let mut row = vec![0; usize::from(self.expected.size.width) * size_of::<P>()];
        for (y, expected) in (0..).zip(self.expected.pixels.chunks(self.expected.size.width.into()))
        {
            surface.read_row(Point::new(0, y), &mut row);
            for (x, (bytes, &expected)) in (0..).zip(row.chunks(size_of::<P>()).zip(expected)) {
                let found = P::from_bits(u16::from_le_bytes([bytes[0], bytes[bytes.len() - 1]]));
                assert_eq!(
                    found,
                    expected,
                    "at ({}, {}) with seed {}",
                    x - GUARD,
                    y - GUARD,
                    self.seed
                );
            }
        }
    }
}

pub fn opaque<P>(_under: P, over: P) -> P {
    over
}

pub fn keyed<P: Pixel>(under: P, over: P) -> P {
    if over == P::KEY { under } else { over }
}
