//! The world: 200 by 150 tiles of sea, fields and woods.

use blit13::level::{Name, TileId, Tileset};
use blit13::prelude::*;

use crate::art;

const CELLS: Rect = Rect::new(0, 0, 200, 150);
const GROUND: Name = Name::new("ground");

/// The first of sixteen tiles, which have a bit for each corner that is land, or that is wooded.
const COAST: u16 = 0;
const WOODS: u16 = 16;
const HOUSE: u16 = 32;
const BOAT: u16 = 33;

pub fn make() -> Result<Level, Error> {
    let tiles = Tileset::new(&art::TILES, Size::new(16, 16))?;
    let mut level = Level::new(tiles, CELLS.right as u16, CELLS.bottom as u16)?;
    level.add_tiles(GROUND)?;
    let wave: [i16; 256] = core::array::from_fn(|at| ((Angle(256) * at as u16).sin() * 64).round());
    let height = |x: i16, y: i16| -> i16 {
        let phases = [x * 11 + y * 5, y * 17 - x * 7, x * 29 + y * 23];
        phases.iter().map(|&phase| wave[usize::from(phase as u8)]).sum()
    };
    let mut random = Random::new(13);
    level.fill_cells(GROUND, CELLS, |Point { x, y }| {
        let corners = [height(x + 1, y + 1), height(x, y + 1), height(x + 1, y), height(x, y)];
        let above = |level| corners.iter().fold(0, |bits, &it| bits * 2 + u16::from(it > level));
        Some(TileId(match (above(-20), above(70)) {
            (0, _) if random.below(40) == 0 => BOAT,
            (15, 0) if random.below(12) == 0 => HOUSE,
            (15, wooded) => WOODS + wooded,
            (land, _) => COAST + land,
        }))
    })?;
    Ok(level)
}
