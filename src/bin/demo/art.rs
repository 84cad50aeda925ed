//! The pictures, and their palette of 16 ramps.

use blit13::prelude::*;

pub use pictures::*;

blit13::include_art!(mod pictures {
    palette: "src/bin/demo/art/tiles.png",
    TILES = "src/bin/demo/art/tiles.png" { grid: 32x32, form: bitmap },
    RING = "src/bin/demo/art/ring.png" { hot_spot: centre },
    BALL = "src/bin/demo/art/ball.png" { hot_spot: centre },
    BEAD = "src/bin/demo/art/bead.png" { hot_spot: centre },
    MOONS = "src/bin/demo/art/moons.png" { grid: 56x56, frames: 0..2, hot_spot: centre },
    TURNED_MOON = "src/bin/demo/art/moons.png" { grid: 56x56, frame: 2, flip: both, hot_spot: centre },
    HOOP = "src/bin/demo/art/hoop.png" { form: rle },
    SUN = "src/bin/demo/art/sun.png" { form: bitmap },
    MARBLE = "src/bin/demo/art/marble.png" { form: masked16 },
    SHADOW = "src/bin/demo/art/shadow.png" { form: masked },
    BRICKS = "src/bin/demo/art/bricks.png" { form: bitmap565 },
});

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
}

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

/// Covers the clip window with a map of [`TILES`], in rows of `columns`, from a point.
pub fn tile(stage: &mut Surface, columns: u16, cells: &[u8], at: Point) -> Result<(), Error> {
    stage.draw(&TileMap::new(&TILES, Size::new(32, 32), columns, cells)?.repeating(), at);
    Ok(())
}

pub fn wallpaper(stage: &mut Surface) -> Result<(), Error> {
    tile(stage, 1, &[4], Point::ZERO)
}

pub fn islands(stage: &mut Surface, at: Point) -> Result<(), Error> {
    #[rustfmt::skip]
    static CELLS: [u8; 96] = [
        0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0,
        0, 0, 1, 1, 2, 2, 1, 0, 0, 0, 1, 0,
        0, 1, 2, 2, 2, 3, 2, 1, 0, 1, 2, 1,
        0, 1, 2, 3, 3, 2, 2, 1, 0, 0, 1, 0,
        0, 0, 1, 2, 2, 2, 1, 0, 0, 0, 0, 0,
        0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 0, 0,
        1, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0,
    ];
    tile(stage, 12, &CELLS, at)
}
