//! Seeded shapes and positions, unlike any that the loops were tuned on.

use core::array;
use core::ops::Range;

use blit13::math::Random;
use blit13::prelude::*;

/// The size of the screen.
pub const SCREEN: Size = Size::new(320, 200);

/// The positions of a row's calls.
pub type Places = [Point; 16];

/// Where a picture lies against the clip window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// All of it shows.
    Inside,
    /// The left edge cuts it.
    Left,
    /// The right edge cuts it.
    Right,
    /// The top edge cuts it.
    Top,
    /// The bottom edge cuts it.
    Bottom,
    /// Two edges cut it, at each corner in turn.
    Corner,
    /// None of it shows, past each edge in turn.
    Outside,
}

/// The same along one axis.
#[derive(Clone, Copy)]
enum Side {
    Before,
    Low,
    Within,
    High,
    After,
}

impl Placement {
    /// Every one.
    pub const ALL: [Self; 7] = [
        Self::Inside,
        Self::Left,
        Self::Right,
        Self::Top,
        Self::Bottom,
        Self::Corner,
        Self::Outside,
    ];

    /// Its part of a row's name.
    pub fn name(self) -> &'static str {
        ["inside", "left", "right", "top", "bottom", "corner", "outside"][self as usize]
    }

    /// Whether a picture can lie so. No edge cuts what is one pixel across.
    pub fn is_possible(self, picture: Size) -> bool {
        match self {
            Self::Inside | Self::Outside => true,
            Self::Left | Self::Right => picture.width > 1,
            Self::Top | Self::Bottom => picture.height > 1,
            Self::Corner => picture.area() > 1,
        }
    }

    /// Positions for a picture's top left corner, in a window that starts at (0, 0).
    pub fn places(self, random: &mut Random, picture: Size, window: Size) -> Places {
        use Side::{After, Before, High, Low, Within};
        array::from_fn(|turn| {
            let (across, down) = match self {
                Self::Inside => (Within, Within),
                Self::Left => (Low, Within),
                Self::Right => (High, Within),
                Self::Top => (Within, Low),
                Self::Bottom => (Within, High),
                Self::Corner => ([Low, High][turn % 2], [Low, High][turn / 2 % 2]),
                Self::Outside => {
                    [(Before, Within), (After, Within), (Within, Before), (Within, After)][turn % 4]
                }
            };
            let x = random.between(across.starts(picture.width as i16, window.width as i16));
            Point::new(x, random.between(down.starts(picture.height as i16, window.height as i16)))
        })
    }
}

impl Side {
    fn starts(self, picture: i16, window: i16) -> Range<i16> {
        match self {
            Self::Before => -picture - 100..1 - picture,
            Self::Low => 1 - picture..0,
            Self::Within => 0..window - picture + 1,
            Self::High => window - picture + 1..window,
            Self::After => window..window + 100,
        }
    }
}

/// The outline of a sprite, up to the size of the screen: a ragged diamond with two winding slits.
pub struct Blob {
    /// Its width and height.
    pub size: Size,
    /// For each row, the columns where each of three runs starts and ends. A run may be empty.
    runs: [[[i16; 2]; 3]; SCREEN.height as usize],
}

impl Blob {
    /// A rectangle with no gaps.
    pub fn solid(size: Size) -> Self {
        Self { size, runs: [[[0, size.width as i16], [0; 2], [0; 2]]; SCREEN.height as usize] }
    }

    /// A shape that covers about two thirds of its rectangle.
    pub fn new(random: &mut Random, size: Size) -> Self {
        let (width, height) = (size.width as i16, size.height as i16);
        let mut blob = Self::solid(size);
        let mut slits = [width / 3, width * 2 / 3];
        for (y, runs) in (0..height).zip(&mut blob.runs) {
            let taper = (2 * y + 1 - height).abs() * (width / 4) / height;
            let left = taper + random.between(0..width / 8 + 1);
            let right = width - taper - random.between(0..width / 8 + 1);
            *runs = [[left, right], [right; 2], [right; 2]];
            let mut last = 0;
            for slit in &mut slits {
                *slit += random.between(-1..2);
                let end = *slit + random.between(-width / 12..width / 8 + 1);
                if runs[last][0] < *slit && *slit < end && end < right {
                    runs[last][1] = *slit;
                    last += 1;
                    runs[last][0] = end;
                }
            }
        }
        blob
    }

    /// The shape in random colours, on [`Pixel::KEY`].
    pub fn bitmap<P: Pixel>(&self, random: &mut Random) -> Result<Bitmap<P>, Error> {
        let mut bitmap = Bitmap::new(self.size)?;
        let mut surface = bitmap.surface();
        surface.clear(P::KEY);
        for (y, runs) in (0..self.size.height as i16).zip(&self.runs) {
            for x in runs.iter().flat_map(|&[start, end]| start..end) {
                let colour = P::from_bits(random.bits() as u16);
                let colour = if colour == P::KEY { P::from_bits(1) } else { colour };
                surface.set_pixel(Point::new(x, y), colour);
            }
        }
        Ok(bitmap)
    }

    /// The mean stores that drawing it takes: one for every four bytes of each run that shows.
    pub fn floor<P: Pixel>(&self, places: &[Point], window: Size) -> Option<u32> {
        let mut stores = 0;
        for at in places {
            let rows = (at.y..at.y + self.size.height as i16).zip(&self.runs);
            for (_, runs) in rows.filter(|(y, _)| (0..window.height as i16).contains(y)) {
                for [start, end] in runs {
                    let shown = (at.x + start).max(0)..(at.x + end).min(window.width as i16);
                    stores += (shown.len() * size_of::<P>()).div_ceil(4);
                }
            }
        }
        (stores > 0).then(|| stores.div_ceil(places.len()) as u32)
    }
}
