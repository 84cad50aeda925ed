//! A palette of eight ramps, each of 32 shades from black through its hue to white.

use blit13::prelude::*;

const HUES: [Rgb; 8] = [
    Rgb(150, 150, 165),
    Rgb(205, 70, 45),
    Rgb(240, 160, 40),
    Rgb(80, 175, 70),
    Rgb(30, 175, 185),
    Rgb(60, 95, 225),
    Rgb(165, 70, 210),
    Rgb(165, 120, 80),
];
/// The shade that is the hue itself.
const PURE: u16 = 21;

pub fn palette() -> Palette {
    Palette(core::array::from_fn(|index| {
        let (Rgb(red, green, blue), shade) = (HUES[index / 32], index as u16 % 32);
        let level = |full: u8| match (u16::from(full), shade.checked_sub(PURE)) {
            (full, None) => (full * shade / PURE) as u8,
            (full, Some(past)) => (full + (255 - full) * past / (31 - PURE)) as u8,
        };
        Rgb(level(red), level(green), level(blue))
    }))
}

/// A shade of a ramp. The ramps wrap, and the shades stop at black and white.
pub fn shade(ramp: i16, shade: i16) -> Index {
    Index((ramp & 7) as u8 * 32 + shade.clamp(0, 31) as u8)
}
