//! Levels: one layer of tiles, a whole world, and a swept box.

use core::array;
use core::hint::black_box;

use blit13::level::{Name, TileId, Tileset};
use blit13::prelude::*;

use super::gallery;
use crate::bench::{Bench, Goal};
use crate::samples::{Blob, Places};
use crate::stage::{Row, Stage, Target};

pub const GROUND: Name = Name::new("ground");
const FRONT: Name = Name::new("front");

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    super::tiles::as_levels(stage)?;
    gallery::sweep(stage, gallery::level)?;
    world(stage, "scattered", |random, _| random.below(10) < 4)?;
    // Hills of 3 to 7 cells, in the 12.5 rows that show.
    world(stage, "terrain", |_, cell| cell.y >= 6 + cell.x / 5 * 3 % 5)
}

/// A sky, a keyed picture over half the screen, and ground and front layers that are 40% and 10% full.
#[inline(never)]
fn world(
    stage: &mut Stage,
    ground: &str,
    is_ground: fn(&mut Random, Point) -> bool,
) -> Result<(), Error> {
    const TILE: Size = Size::new(16, 16);
    const CELLS: Rect = Rect::new(0, 0, 64, 14);
    let random = &mut stage.bench.random;
    let places: Places =
        array::from_fn(|_| Point::new(random.between(0..700), random.between(0..16)));
    let mut sheet = Bitmap::new(Size::new(16, 16 * 8))?;
    for kind in 0..8 {
        let blob = if kind < 4 { Blob::solid(TILE) } else { Blob::new(random, TILE) };
        sheet.surface().draw(&blob.bitmap::<Index>(random)?, Point::new(0, kind * 16));
    }
    let mut level =
        Level::new(Tileset::new(&sheet, TILE)?, CELLS.right as u16, CELLS.bottom as u16)?;
    let sky =
        level.add_picture(Name::new("sky"), Blob::solid(Size::new(192, 200)).bitmap(random)?)?;
    (sky.parallax, sky.repeats) = ((Fixed::ratio(1, 8), Fixed::ZERO), (true, false));
    let hills = Rle::new(&Blob::new(random, Size::new(176, 100)).bitmap::<Index>(random)?)?;
    let hills = level.add_keyed_picture(Name::new("hills"), hills)?;
    (hills.parallax, hills.repeats) = ((Fixed::ratio(1, 2), Fixed::ZERO), (true, false));
    hills.offset.y = 100;
    level.add_tiles(GROUND)?;
    level.fill_cells(GROUND, CELLS, |at| is_ground(random, at).then(|| TileId(random.below(4))))?;
    level.add_tiles(FRONT)?;
    level.fill_cells(FRONT, CELLS, |_| {
        (random.below(10) == 0).then(|| TileId(4 + random.below(4)))
    })?;

    let name = format_args!("level/world/{ground}");
    let row = Row { goal: Goal::Cycles(50_000), ..Row::new(name, &places) };
    for target in [Target::Screen, Target::Back] {
        stage.add(row, target, &mut |surface, camera, _| level.draw(surface, camera), None)?;
    }
    let name = format_args!("level/front/{ground}");
    let row = Row::new(name, &places);
    stage.add(
        row,
        Target::Ram,
        &mut |surface, camera, _| level.draw_layer(surface, camera, FRONT),
        None,
    )?;
    let name = format_args!("level/sweep/{ground}");
    let row = Row::new(name, &places);
    let sweep = &mut |_: &mut Surface, at: Point, _| {
        let body = Rect::at(at + Point::new(0, 80), Size::new(14, 24));
        black_box(level.sweep(GROUND, body, Point::new(2, 5), |_| Collision::Solid));
    };
    stage.add(row, Target::Ram, sweep, None)
}
