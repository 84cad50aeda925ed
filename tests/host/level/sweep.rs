//! A swept box against one that moves a pixel at a time.

use blit13::level::{Name, Tile, TileId, Tileset};
use blit13::prelude::*;

const WALLS: Name = super::LAYERS[0];

fn collision(tile: Tile) -> Collision {
    [Collision::Solid, Collision::OneWay, Collision::Open][tile.number() as usize]
}

fn level(tile: Size, cells: Size, tile_in: impl FnMut(Point) -> Option<TileId>) -> Level {
    let sheet = Bitmap::new(Size::new(tile.width * 3, tile.height)).unwrap();
    let mut level =
        Level::new(Tileset::new(&sheet, tile).unwrap(), cells.width, cells.height).unwrap();
    level.add_tiles(WALLS).unwrap();
    level.fill_cells(WALLS, Rect::at(Point::ZERO, cells), tile_in).unwrap();
    level
}

/// The box, and what stopped it across and down.
fn creep(level: &Level, mut body: Rect, by: Point) -> (Rect, [Option<Point>; 2]) {
    let (across, down) = (i32::from(by.x).abs(), i32::from(by.y).abs());
    let mut steps = Vec::from_iter((1..=across).map(|step| (step * down.max(1), 0)));
    steps.extend((1..=down).map(|step| (step * across.max(1), 1)));
    steps.sort_unstable();
    let mut stops = [None; 2];
    for (_, axis) in steps {
        let step = [Point::new(by.x.signum(), 0), Point::new(0, by.y.signum())][axis];
        let is_new = |cell| level.cell_bounds(WALLS, cell).intersection(body).is_empty();
        let blocks = |&(cell, tile): &(Point, Tile)| {
            is_new(cell)
                && (collision(tile) == Collision::Solid
                    || collision(tile) == Collision::OneWay && step.y > 0)
        };
        stops[axis] = stops[axis]
            .or_else(|| level.tiles_in(WALLS, body.moved(step)).find(blocks).map(|it| it.0));
        if stops[axis].is_none() {
            body = body.moved(step);
        }
    }
    (body, stops)
}

#[test]
fn a_sweep_ends_where_single_pixels_do() {
    let (random, mut stopped) = (&mut Random::new(5), 0);
    for _ in 0..60 {
        let tile = Size::new(1 + random.below(20), 1 + random.below(20));
        let mut level = level(tile, Size::new(20, 20), |_| {
            Some(TileId(random.below(24))).filter(|it| it.0 < 3)
        });
        level.layer_mut(WALLS).unwrap().offset =
            Point::new(random.between(-9..9), random.between(-9..9));
        for _ in 0..60 {
            let corner = Point::new(random.between(-40..200), random.between(-40..200));
            let body = Rect::at(corner, Size::new(1 + random.below(30), 1 + random.below(30)));
            let mut speed = || [0, 1, 6, 150][usize::from(random.below(4))];
            let (across, down) = (speed(), speed());
            let by =
                Point::new(random.between(-across..across + 1), random.between(-down..down + 1));
            let (sweep, (wanted, [wall, level])) =
                (level.sweep(WALLS, body, by, collision), creep(&level, body, by));
            let (floor, ceiling) = (level.filter(|_| by.y > 0), level.filter(|_| by.y < 0));
            let found = (sweep.body, sweep.wall, sweep.floor, sweep.ceiling);
            assert_eq!(found, (wanted, wall, floor, ceiling), "{body:?} by {by:?}, {tile:?}");
            stopped += u32::from(wall.or(level).is_some());
        }
    }
    assert!(stopped > 300, "{stopped}");
}

#[test]
fn the_fastest_box_does_not_pass_a_wall_of_one_pixel() {
    let level =
        level(Size::new(1, 1), Size::new(3000, 9), |at| (at.x == 2500).then_some(TileId(0)));
    let sweep =
        level.sweep(WALLS, Rect::new(-9000, 2, -8999, 3), Point::new(i16::MAX, 3), collision);
    assert_eq!((sweep.body, sweep.wall), (Rect::new(2499, 5, 2500, 6), Some(Point::new(2500, 3))));
    let sweep =
        level.sweep(WALLS, Rect::new(-9, -9, -1, -1), Point::new(i16::MIN, i16::MIN), collision);
    assert_eq!(sweep.body, Rect::at(Point::new(i16::MIN, i16::MIN), Size::new(8, 8)));
}
