//! Tile maps: a screenful, scrolled to any pixel, and a small map at each placement.

use core::array;

use blit13::level::{TileId, Tileset};
use blit13::prelude::*;

use super::levels::GROUND;
use crate::bench::Bench;
use crate::depth::Depth;
use crate::samples::{Blob, Places, SCREEN};
use crate::stage::{Library, Row, Stage};
use crate::sweep::{Cover, Subject};
use crate::sys::{Frame, Job};

/// The cells along each side of the large map, and of the small one.
const SIDE: usize = 48;
const SMALL_SIDE: usize = 4;
const KINDS: usize = 4;

type Cells = [u8; SIDE * SIDE];

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    let cells = &cells(stage);
    for side in [8, 16] {
        let (mut scene, bitmaps) = Scene::new::<Index>(stage, side, cells)?;
        scene.add(stage, "bitmap", &bitmaps)?;
        scene.add(stage, "sprite", &each(|kind| Sprite::new(&bitmaps[kind]))?)?;
    }
    for side in [8, 16] {
        let (mut scene, bitmaps) = Scene::new::<Rgb565>(stage, side, cells)?;
        scene.add(stage, "bitmap", &bitmaps)?;
    }
    Ok(())
}

/// Adds the rows in which a screenful is a level's only layer.
#[inline(never)]
pub fn as_levels(stage: &mut Stage) -> Result<(), Error> {
    let cells = &cells(stage);
    [8, 16].into_iter().try_for_each(|side| {
        let (mut scene, bitmaps) = Scene::new::<Index>(stage, side, cells)?;
        scene.add_level(stage, &bitmaps)
    })
}

/// One of each kind of tile.
fn each<T>(mut make: impl FnMut(usize) -> Result<T, Error>) -> Result<[T; KINDS], Error> {
    Ok([make(0)?, make(1)?, make(2)?, make(3)?])
}

fn cells(stage: &mut Stage) -> Cells {
    array::from_fn(|_| stage.bench.random.below(KINDS as u16) as u8)
}

struct Scene<'a> {
    side: u16,
    cells: &'a Cells,
    /// Minus the camera's positions.
    places: Places,
    jobs: [Job; KINDS],
}

impl<'a> Scene<'a> {
    fn new<P: Depth>(
        stage: &mut Stage,
        side: u16,
        cells: &'a Cells,
    ) -> Result<(Self, [Bitmap<P>; KINDS]), Error> {
        let random = &mut stage.bench.random;
        let places = array::from_fn(|_| Point::new(random.between(-60..0), random.between(-60..0)));
        let mut bitmaps = each(|_| Blob::solid(Size::new(side, side)).bitmap::<P>(random))?;
        let mut jobs = each(|kind| Job::of(&mut bitmaps[kind], 0))?;
        jobs.iter_mut().for_each(|job| job.clip_to(P::WINDOW));
        Ok((Self { side, cells, places, jobs }, bitmaps))
    }

    fn add_level(&mut self, stage: &mut Stage, tiles: &[Bitmap; KINDS]) -> Result<(), Error> {
        let Self { side, cells, ref places, ref mut jobs } = *self;
        let mut sheet = Bitmap::new(Size::new(side, side * KINDS as u16))?;
        (0..)
            .zip(tiles)
            .for_each(|(kind, tile)| sheet.surface().draw(tile, Point::new(0, kind * side as i16)));
        let mut level =
            Level::new(Tileset::new(&sheet, Size::new(side, side))?, SIDE as u16, SIDE as u16)?;
        level.add_tiles(GROUND)?;
        let tile = |at: Point| Some(TileId(cells[at.y as usize * SIDE + at.x as usize].into()));
        level.fill_cells(GROUND, Rect::new(0, 0, SIDE as i16, SIDE as i16), tile)?;
        let name = format_args!("level/{side}x{side}");
        let row = Row { floor: Some(SCREEN.area() / 4), ..Row::new(name, places) };
        Index::TARGETS.iter().try_for_each(|&target| {
            let baseline =
                &mut |frame, at, _| by_the_book::<Index, SIDE>(jobs, cells, side, frame, at);
            stage.compare(row, target, &mut |surface, at, _| level.draw(surface, -at), baseline)
        })
    }

    fn add<P: Depth>(
        &mut self,
        stage: &mut Stage,
        form: &str,
        tiles: &[impl Draw<P>],
    ) -> Result<(), Error> {
        let Self { side, cells, ref places, ref mut jobs } = *self;
        let size = Size::new(side, side);
        let mut screenful = |call: &str, draw: Library<P>| {
            let name = format_args!("{call}{}/{form}/{side}x{side}", P::SUFFIX);
            let row = Row { floor: Some(SCREEN.area() / 4), ..Row::new(name, places) };
            P::TARGETS.iter().try_for_each(|&target| {
                let baseline =
                    &mut |frame, at, _| by_the_book::<P, SIDE>(jobs, cells, side, frame, at);
                P::add(stage, row, target, draw, Some(baseline))
            })
        };
        let map = TileMap::new(tiles, size, SIDE as u16, cells)?;
        screenful("tiles", &mut |surface, at, _| surface.draw(&map, at))?;
        // One whole map further on, it shows the same.
        let (map, lap) = (map.repeating(), Point::new(1, 1) * (SIDE as i16 * side as i16));
        screenful("repeating", &mut |surface, at, _| surface.draw(&map, at - lap))?;

        let (cells, whole) = (&cells[..SMALL_SIDE * SMALL_SIDE], SMALL_SIDE as u16 * side);
        let map = TileMap::new(tiles, size, SMALL_SIDE as u16, cells)?;
        let name = format_args!("map{}/{form}/{side}x{side}", P::SUFFIX);
        Subject { cover: Cover::Whole, ..Subject::new(name, Size::new(whole, whole)) }.sweep(
            stage,
            &mut |surface, at, _| surface.draw(&map, at),
            Some(&mut |frame, at, _| by_the_book::<P, SMALL_SIDE>(jobs, cells, side, frame, at)),
        )
    }
}

/// Draws the cells that show of a square map, each with its own clipping.
#[inline(always)]
fn by_the_book<P: Depth, const COLUMNS: usize>(
    jobs: &mut [Job; KINDS],
    cells: &[u8],
    side: u16,
    frame: Frame,
    at: Point,
) {
    let side = side as i16;
    let span = |at: i16, window: u16| {
        let hidden = (-at).max(0) / side;
        (hidden as usize, at + hidden * side, (at + COLUMNS as i16 * side).min(window as i16))
    };
    let (column, left, right) = span(at.x, P::WINDOW.width);
    let (row, mut y, bottom) = span(at.y, P::WINDOW.height);
    let mut first = row * COLUMNS + column;
    while y < bottom {
        let (mut x, mut cell) = (left, first);
        while x < right {
            jobs[usize::from(cells[cell]) % KINDS].run(P::TEXTBOOK.opaque, frame, Point::new(x, y));
            (x, cell) = (x + side, cell + 1);
        }
        (y, first) = (y + side, first + COLUMNS);
    }
}
