//! Levels that are made as the program runs.

use blit13::level::{Name, TileId, Tileset};
use blit13::prelude::*;

use super::LAYERS;

const KINDS: u16 = 6;
const PAPER: Index = Index(255);

/// A layer as plain pixels, with its settings.
struct Plain {
    pixels: Vec<Vec<u8>>,
    offset: Point,
    /// In quarters.
    parallax: i16,
    repeats: (bool, bool),
}

impl Plain {
    fn pixel(&self, camera: Point, at: Point) -> Option<u8> {
        let along = |at: i16, camera: i16, offset: i16, side: usize, repeats: bool| {
            let at = i32::from(at) + ((i32::from(camera) * i32::from(self.parallax)) >> 2)
                - i32::from(offset);
            (if repeats { at.rem_euclid(side as i32) } else { at }) as usize
        };
        let row = self.pixels.get(along(
            at.y,
            camera.y,
            self.offset.y,
            self.pixels.len(),
            self.repeats.1,
        ))?;
        row.get(along(at.x, camera.x, self.offset.x, row.len(), self.repeats.0))
            .copied()
            .filter(|&it| it != 0)
    }
}

/// Tiles 0 to 2 are opaque, 3 and 4 have holes, and 5 has no pixels.
fn sheet(random: &mut Random, tile: Size) -> Bitmap {
    let pixel = |at: Point| match at.y as u16 / tile.height {
        3 | 4 if random.below(3) == 0 => Index(0),
        5 => Index(0),
        _ => Index(1 + random.below(250) as u8),
    };
    Bitmap::from_fn(Size::new(tile.width, tile.height * KINDS), pixel).unwrap()
}

fn rows(size: Size, mut pixel: impl FnMut(Point) -> u8) -> Vec<Vec<u8>> {
    let row = |y| Vec::from_iter((0..size.width as i16).map(|x| pixel(Point::new(x, y))));
    (0..size.height as i16).map(row).collect()
}

fn random_level(random: &mut Random) -> (Level, Vec<Plain>) {
    let mut side = || [1, 3, 8, 8, 16, 16, 17, 40][usize::from(random.below(8))];
    let tile = Size::new(side(), side());
    let (sheet, cells) = (
        sheet(random, tile),
        Size::new(1 + random.below(400 / tile.width), 1 + random.below(260 / tile.height)),
    );
    let mut level =
        Level::new(Tileset::new(&sheet, tile).unwrap(), cells.width, cells.height).unwrap();
    let layers = LAYERS.map(|name| {
        let pixels = if random.below(3) == 0 {
            let (size, is_keyed) =
                (Size::new(20 + random.below(200), 20 + random.below(120)), random.below(2) == 0);
            let shows = |at: Point| !is_keyed || (at.x / 9 + at.y / 5) % 3 != 0;
            let pixels = rows(size, |at| if shows(at) { 1 + random.below(250) as u8 } else { 0 });
            let picture = Bitmap::from_bytes(size, &pixels.concat()).unwrap();
            match is_keyed {
                true => level.add_keyed_picture(name, Rle::new(&picture).unwrap()).unwrap(),
                false => level.add_picture(name, picture).unwrap(),
            };
            pixels
        } else {
            // Blocks of opaque tiles hide what is behind them.
            let (block, seed) = (1 + random.between(0..9), random.between(0..99));
            let kinds =
                rows(cells, |at| match (at.x / block * 7 + at.y / 2 * 5 + at.y / 7 + seed) % 4 {
                    0 => KINDS as u8,
                    1 => random.below(KINDS + 1) as u8,
                    _ => random.below(3) as u8,
                });
            let kind = |at: Point| {
                Some(u16::from(kinds[at.y as usize][at.x as usize])).filter(|&it| it < KINDS)
            };
            level.add_tiles(name).unwrap();
            level
                .fill_cells(name, Rect::at(Point::ZERO, cells), |at| kind(at).map(TileId))
                .unwrap();
            let (width, height) = (tile.width as i16, tile.height as i16);
            rows(level.size(), |at| {
                let pixel = |kind| {
                    sheet.pixel(Point::new(at.x % width, kind as i16 * height + at.y % height))
                };
                kind(Point::new(at.x / width, at.y / height)).and_then(pixel).map_or(0, |it| it.0)
            })
        };
        let is_moved = random.below(2) == 0;
        let mut offset = || if is_moved { random.between(-30..30) } else { 0 };
        let offset = Point::new(offset(), offset());
        let parallax = if is_moved { random.between(0..7) } else { 4 };
        let repeats = (random.below(5) == 0, random.below(5) == 0);
        let layer = level.layer_mut(name).unwrap();
        let factor = Fixed::ratio(parallax, 4);
        (layer.offset, layer.parallax, layer.repeats) = (offset, (factor, factor), repeats);
        Plain { pixels, offset, parallax, repeats }
    });
    (level, layers.into())
}

#[test]
fn layers_match_their_plain_pixels_from_any_camera_on_any_surface() {
    let random = &mut Random::new(18);
    for case in 0..60 {
        let (level, layers) = random_level(random);
        let size = [Size::new(320, 200), Size::new(320, 230), Size::new(150, 70)][case % 3];
        let mut picture = Bitmap::new(size).unwrap();
        for draw in 0..4 {
            let far = [i16::MIN, i16::MAX, -20_000][case % 3];
            let near = Point::new(random.between(-60..200), random.between(-40..120));
            let camera = if draw == 3 && case % 4 == 0 { Point::new(far, near.y) } else { near };
            let mut surface = picture.surface();
            surface.clear(PAPER);
            if draw % 2 == 1 {
                let corner = Point::new(random.between(0..100), random.between(0..60));
                surface.set_clip(Rect::at(corner, Size::new(random.below(250), random.below(170))));
            }
            let window = surface.clip();
            if draw == 2 {
                level.draw_layers(&mut surface, camera, ..LAYERS[2]);
                level.draw_layer(&mut surface, camera, LAYERS[2]);
                level.draw_layers(&mut surface, camera, LAYERS[3]..);
            } else {
                level.draw(&mut surface, camera);
            }
            assert_eq!(surface.clip(), window);
            let mut row = vec![0; size.width.into()];
            for y in 0..size.height as i16 {
                picture.read_row(Point::new(0, y), &mut row);
                for (x, &found) in (0..).zip(&row) {
                    let at = Point::new(x, y);
                    let wanted = layers.iter().rev().find_map(|layer| layer.pixel(camera, at));
                    let wanted = wanted.filter(|_| window.contains(at)).unwrap_or(PAPER.0);
                    assert_eq!(found, wanted, "case {case}, draw {draw}, at {at:?}");
                }
            }
        }
    }
}

#[test]
fn tiles_past_the_budget_for_code_are_drawn_too() {
    let colour = |kind: i16, at: Point| {
        if kind % 5 == 0 && at.x % 16 == 3 { 0 } else { (kind + at.x % 16) as u8 | 1 }
    };
    let sheet =
        Bitmap::from_fn(Size::new(320, 320), |at| Index(colour(at.y / 16 * 20 + at.x / 16, at)))
            .unwrap();
    let tiles = Tileset::new(&sheet, Size::new(16, 16)).unwrap();
    assert!(tiles.bytes() < 400 * 256 + (136 << 10));
    let mut level = Level::new(tiles, 20, 20).unwrap();
    level.add_tiles(LAYERS[0]).unwrap();
    level
        .fill_cells(LAYERS[0], Rect::new(0, 0, 20, 20), |at| {
            Some(TileId((at.y * 20 + at.x) as u16))
        })
        .unwrap();
    let mut picture = Bitmap::new(Size::new(320, 200)).unwrap();
    level.draw(&mut picture.surface(), Point::new(0, 117));
    for at in (0..200).flat_map(|y| (0..320).map(move |x| Point::new(x, y))) {
        assert_eq!(picture.pixel(at), sheet.pixel(at + Point::new(0, 117)), "{at:?}");
    }
}

#[test]
fn an_opaque_tile_of_16x16_takes_at_most_900_bytes() {
    let sheet = Bitmap::from_fn(Size::new(128, 128), |at| Index((at.x ^ at.y) as u8)).unwrap();
    let bytes = Tileset::opaque(&sheet, Size::new(16, 16)).unwrap().bytes();
    assert!((64 * 832..=64 * 900).contains(&bytes), "{bytes}");
}

#[test]
fn cells_are_read_and_changed_and_a_bad_change_is_refused() {
    let sheet = sheet(&mut Random::new(1), Size::new(8, 4));
    let mut level = Level::new(Tileset::new(&sheet, Size::new(8, 4)).unwrap(), 50, 9).unwrap();
    let ([layer, missing, ..], cell) = (LAYERS, Point::new(49, 8));
    level.add_tiles(layer).unwrap().offset = Point::new(-3, 5);
    level.set_tile(layer, cell, Some(TileId(2))).unwrap();
    assert_eq!(level.cell_bounds(layer, cell), Rect::new(389, 37, 397, 41));
    assert_eq!(level.cell_at(layer, Point::new(396, 37)), Some(cell));
    assert_eq!(level.cell_at(layer, Point::new(397, 37)), None);
    assert_eq!(
        level.tile_at(layer, Point::new(389, 40)).map(|it| (it.number(), it.class())),
        Some((2, Name::NONE))
    );
    let touched = |level: &Level, area| Vec::from_iter(level.tiles_in(layer, area).map(|it| it.0));
    assert_eq!(touched(&level, Rect::new(-900, -900, 390, 38)), [cell]);
    assert_eq!(touched(&level, Rect::new(-900, -900, 389, 900)), []);

    let mut error = |layer, cell, tile| {
        level.set_tile(layer, cell, Some(TileId(tile))).unwrap_err().to_string()
    };
    assert_eq!(error(missing, cell, 0), "The level has no such layer of tiles.");
    assert_eq!(error(layer, Point::new(50, 0), 0), "A cell is outside its layer, which has 50x9.");
    assert_eq!(error(layer, cell, KINDS), "The level has no tile 6.");
    assert_eq!(level.tile(layer, cell).map(|it| it.id()), Some(TileId(2)));
    level.set_tile(layer, cell, None).unwrap();
    assert!(level.tile(layer, cell).is_none());
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let sheet = Bitmap::new(Size::new(200, 200)).unwrap();
    let error =
        |width, height| Tileset::new(&sheet, Size::new(width, height)).unwrap_err().to_string();
    assert!(error(129, 8).contains("129x8") && error(0, 8).contains("0x8"));
    assert!(error(2, 2).starts_with("10000 tiles are too many"));
    let level = Level::new(Tileset::new(&sheet, Size::new(100, 100)).unwrap(), 328, 1);
    assert!(level.unwrap_err().to_string().contains("328x1 cells"));
}
