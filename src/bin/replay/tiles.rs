//! The op that draws a map of tiles.

use blit13::level::{Level, Name, TileId, Tileset};
use blit13::prelude::*;

use crate::job::Places;
use crate::{Player, shifted};

const LAYER: Name = Name::new("map");

#[inline(never)]
pub fn draw(player: &mut Player, surface: &mut Surface<Index>) -> Result<(), Error> {
    let side = player.job.size.width;
    let tiles = Tileset::opaque(&player.bitmap()?, Size::new(side, side))?;
    let mut places = Places::default();
    let places = places.read(&mut player.file, player.job.draws)?;
    let level = read_map(player, tiles)?;
    player.timer.time_of_day();
    for shift in 0..player.job.passes {
        places.iter().for_each(|&at| level.draw(surface, -shifted(at, shift as i16)));
    }
    player.timer.time_of_day();
    Ok(())
}

#[inline(never)]
fn read_map(player: &mut Player, tiles: Tileset) -> Result<Level, Error> {
    let mut size = [[0; 2]; 2];
    player.file.read_exact(size.as_flattened_mut())?;
    let [columns, rows] = size.map(u16::from_le_bytes);
    let mut level = Level::new(tiles, columns, rows)?;
    level.add_tiles(LAYER)?;
    let mut kinds = [0; 256];
    for row in 0..rows as i16 {
        for left in (0..columns as i16).step_by(kinds.len()) {
            let kinds = &mut kinds[..256.min(columns as usize - left as usize)];
            player.file.read_exact(kinds)?;
            let cells = Rect::new(left, row, left + kinds.len() as i16, row + 1);
            level.fill_cells(LAYER, cells, |cell| {
                Some(TileId(kinds[(cell.x - left) as usize].into()))
            })?;
        }
    }
    Ok(level)
}
