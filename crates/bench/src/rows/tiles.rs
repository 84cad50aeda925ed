//! A screen of tiles, scrolled to any pixel.

use core::array;

use blit13::prelude::*;

use crate::bench::Bench;
use crate::samples::{Blob, Places, SCREEN};
use crate::stage::{Library, Row, Stage, Target};
use crate::sys::Job;
use crate::sys::textbook::sprites::OPAQUE;

/// The cells along each side of the map.
const SIDE: usize = 48;
const KINDS: usize = 4;

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    [8, 16].into_iter().try_for_each(|side| screenful(stage, side))
}

/// One of each kind of tile.
fn each<T>(mut make: impl FnMut(usize) -> Result<T, Error>) -> Result<[T; KINDS], Error> {
    Ok([make(0)?, make(1)?, make(2)?, make(3)?])
}

#[inline(never)]
fn screenful(stage: &mut Stage, side: u16) -> Result<(), Error> {
    let (size, random) = (Size::new(side, side), &mut stage.bench.random);
    let cells: &[u8; SIDE * SIDE] = &array::from_fn(|_| random.below(KINDS as u16) as u8);
    let places: &Places =
        &array::from_fn(|_| Point::new(random.between(-60..0), random.between(-60..0)));
    let mut bitmaps = each(|_| Blob::solid(size).bitmap::<Index>(random))?;
    let mut jobs = each(|kind| Job::of(&mut bitmaps[kind], 0))?;
    let sprites = each(|kind| Sprite::new(&bitmaps[kind]))?;

    let mut add = |form: &str, draw: Library| {
        let name = format_args!("tiles/{form}/{side}x{side}");
        let row = Row { floor: Some(SCREEN.area() / 4), ..Row::new(name, places) };
        [Target::Screen, Target::Back].into_iter().try_for_each(|target| {
            stage.compare(row, target, draw, &mut |frame, at, _| {
                let side = side as i16;
                let mut y = at.y % side;
                let mut first = (-at.y / side) as usize * SIDE + (-at.x / side) as usize;
                while y < SCREEN.height as i16 {
                    let (mut x, mut cell) = (at.x % side, first);
                    while x < SCREEN.width as i16 {
                        jobs[usize::from(cells[cell]) % KINDS].run(OPAQUE, frame, Point::new(x, y));
                        (x, cell) = (x + side, cell + 1);
                    }
                    (y, first) = (y + side, first + SIDE);
                }
            })
        })
    };
    let map = TileMap::new(&bitmaps, size, SIDE as u16, cells)?;
    add("bitmap", &mut |surface, at, _| surface.draw(&map, at))?;
    let map = TileMap::new(&sprites, size, SIDE as u16, cells)?;
    add("sprite", &mut |surface, at, _| surface.draw(&map, at))
}
