//! The palette, and pictures that are worked out from formulas.

use blit13::math::Angle;
use blit13::prelude::*;

use crate::show::STAGE;

/// A bank of the palette: 16 shades of one hue, from black through the hue to nearly white.
#[derive(Clone, Copy)]
pub enum Ramp {
    Grey,
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Violet,
    Pink,
    Navy,
    Brown,
}

const HUES: [Rgb; 16] = [
    Rgb(176, 176, 184),
    Rgb(232, 40, 40),
    Rgb(248, 128, 24),
    Rgb(248, 216, 40),
    Rgb(56, 200, 64),
    Rgb(32, 200, 184),
    Rgb(48, 112, 248),
    Rgb(152, 72, 240),
    Rgb(240, 80, 168),
    Rgb(64, 80, 160),
    Rgb(168, 112, 64),
    Rgb(160, 216, 48),
    Rgb(96, 184, 248),
    Rgb(208, 56, 232),
    Rgb(128, 144, 96),
    Rgb(152, 112, 152),
];
/// The shade at which a ramp is its pure hue.
const PURE: u16 = 11;

pub static PALETTE: Palette = {
    const fn level(hue: u8, shade: u16) -> u8 {
        let hue = hue as u16;
        (if shade <= PURE { hue * shade / PURE } else { hue + (255 - hue) * (shade - PURE) / 5 })
            as u8
    }
    let mut palette = Palette::BLACK;
    let mut index = 0;
    while index < 256 {
        let (Rgb(red, green, blue), shade) = (HUES[index / 16], index as u16 % 16);
        palette.0[index] = Rgb(level(red, shade), level(green, shade), level(blue, shade));
        index += 1;
    }
    palette
};

impl Ramp {
    pub const BRIGHT: [Self; 8] = [
        Self::Red,
        Self::Orange,
        Self::Yellow,
        Self::Green,
        Self::Teal,
        Self::Blue,
        Self::Violet,
        Self::Pink,
    ];

    pub const fn shade(self, shade: u8) -> Index {
        Index(self as u8 * 16 + shade)
    }
}

/// The shade of a lit ball `side` pixels across, or `None` outside it.
#[inline(never)]
pub fn ball_shade(side: i16, at: Point) -> Option<u8> {
    let (side, x, y) = (i32::from(side), i32::from(at.x), i32::from(at.y));
    let squared = |across: i32, down: i32| (2 * x + 1 - across).pow(2) + (2 * y + 1 - down).pow(2);
    let from_light = squared(side * 2 / 3, side * 2 / 3) * 120 / (side * side);
    let shade = (2..16).rev().find(|shade| (16 - shade) * (17 - shade) > from_light).unwrap_or(2);
    (squared(side, side) <= side * side).then_some(shade as u8)
}

/// A picture from the colour at each position. Every scene shares this one copy of the loop.
#[inline(never)]
pub fn picture(side: u16, colour: &dyn Fn(Point) -> Index) -> Result<Bitmap, Error> {
    Bitmap::from_fn(Size::new(side, side), colour)
}

/// A ball with a hole of some size through it.
#[inline(never)]
pub fn ball(side: i16, hole: i16, ramp: Ramp) -> Result<Bitmap, Error> {
    let inset = Point::new(side - hole, side - hole);
    picture(side as u16, &|at| {
        let in_hole =
            hole > 0 && ball_shade(hole, at - Point::new(inset.x / 2, inset.y / 2)).is_some();
        ball_shade(side, at).filter(|_| !in_hole).map_or(Index(0), |shade| ramp.shade(shade))
    })
}

/// A tile of rippling shades that repeats without a seam.
#[inline(never)]
pub fn ripples(ramp: Ramp) -> Result<Bitmap, Error> {
    picture(32, &|at| {
        let wave = |along: i16| (Angle(2048) * along as u16).sin();
        let height = wave(at.x + (wave(at.y) * 4).round()) + wave(at.x + at.y * 2);
        ramp.shade((5 + (height * 3 / 2).round()) as u8)
    })
}

/// Covers the clip window with copies of a tile.
#[inline(never)]
pub fn wallpaper(stage: &mut Surface, tile: &Bitmap) {
    for y in (0..STAGE.bottom).step_by(32) {
        (0..STAGE.right).step_by(32).for_each(|x| stage.draw(tile, Point::new(x, y)));
    }
}
