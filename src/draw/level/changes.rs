//! What looks different from when a level was last drawn, for a screen that keeps its picture.

use arrayvec::ArrayVec;
use blit13_formats::level::{self as stored, Animation, row};

use super::layer::Content;
use super::{Layer, Level, Object};
use crate::geometry::{Extent, Grid, Place, Point, Rect, Window};
use crate::raster::TileGrid;
use crate::sys::shared;

/// How many changes are remembered. With more between two frames, everything is drawn.
const KEPT: usize = 8;

shared!(static EDITIONS: u32 = 0);

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    /// Columns and rows of the layer at a depth.
    Cells(u16, Rect),
    /// The object at an index.
    Object(u32),
}

/// The latest changes to a level.
#[derive(Debug)]
pub(super) struct Changes {
    /// No other level has it, and a change that may reach anywhere takes a new one.
    edition: u32,
    count: usize,
    latest: [Change; KEPT],
}

/// A level as it was at some moment, from a camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Snapshot {
    edition: u32,
    count: usize,
    millis: u32,
    until_change: u32,
    camera: Point,
}

impl Changes {
    #[inline(never)]
    pub fn new() -> Self {
        let edition = EDITIONS.update(|count| {
            *count += 1;
            *count
        });
        Self { edition, count: 0, latest: [Change::Object(0); KEPT] }
    }

    pub fn add(&mut self, change: Change) {
        self.latest[self.count % KEPT] = change;
        self.count = self.count.wrapping_add(1);
    }
}

impl Level {
    /// Hands over the parts of a window that differ from a snapshot, once its picture has been scrolled
    /// to a camera, and takes another.
    pub(crate) fn each_change(
        &self,
        old: &mut Snapshot,
        camera: Point,
        window: &Window,
        visit: &mut dyn FnMut(&Window),
    ) {
        let Changes { edition, count, ref latest } = self.changes;
        let (millis, until_change) = (self.millis, self.until_change);
        let old =
            core::mem::replace(old, Snapshot { edition, count, millis, until_change, camera });
        let drawn = |layer: &&Layer| layer.is_visible && !matches!(layer.content, Content::Nothing);
        let place = |layer, camera| self.corner(layer, camera) + Place::new(camera);
        let has_slid = |layer| place(layer, camera) != place(layer, old.camera);
        let missed = count.wrapping_sub(old.count);
        if edition != old.edition || missed > KEPT || self.layers.iter().filter(drawn).any(has_slid)
        {
            return visit(window);
        }
        let news = (0..missed).map(|it| latest[old.count.wrapping_add(it) % KEPT]);
        for (depth, layer) in (0..).zip(&self.layers).filter(|(_, layer)| drawn(layer)) {
            match &layer.content {
                Content::Tiles(cells) if let Some(grid) = self.grid_of(cells) => {
                    let mut animated = ArrayVec::<u16, 32>::new();
                    let has_room = millis.wrapping_sub(old.millis) < old.until_change
                        || self
                            .moved_on(cells.tileset, old.millis)
                            .all(|it| animated.try_push(it).is_ok());
                    if missed == 0 && animated.is_empty() {
                        continue;
                    }
                    self.each_copy(layer, camera, grid.extent(), window, &mut |corner, area| {
                        if !has_room {
                            return visit(area);
                        }
                        let lie = Grid { corner, cell: grid.tiles.size() };
                        let mut changed =
                            |cells: &Window| area.clip(cells).iter().for_each(&mut *visit);
                        for change in news.clone() {
                            if let Change::Cells(at, cells) = change
                                && at == depth
                            {
                                changed(&lie.area(&Window::new(cells)));
                            }
                        }
                        each_run_of(&animated, &grid, corner, area, &mut changed);
                    });
                }
                Content::Scenery(objects) => {
                    let corner = self.corner(layer, camera);
                    for (index, object) in (objects.start..)
                        .zip(self.some_objects(self.header.objects, objects.clone()))
                    {
                        let is_news = |change| matches!(change, Change::Object(it) if it == index);
                        let areas = [old.millis, millis].map(|it| object.picture_area(it, corner));
                        if news.clone().any(is_news) || areas[0] != areas[1] {
                            areas
                                .iter()
                                .flatten()
                                .filter_map(|it| window.clip(&it.1))
                                .for_each(|it| visit(&it));
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// The tiles of a set that show another picture than they did at some time.
    fn moved_on(&self, tileset: usize, then: u32) -> impl Iterator<Item = u16> {
        let data = self.data();
        let tileset = data.list::<stored::Tileset>(self.header.tilesets).get(tileset as u32);
        let animations = data.list::<Animation>(tileset.map_or(0, |it| it.animations));
        let differs = move |it: &Animation| {
            data.step_at(it.steps, then).0 != data.step_at(it.steps, self.millis).0
        };
        animations.filter(differs).map(|it| it.tile as u16)
    }
}

impl Object<'_> {
    /// The number of the picture that it shows at a time, and what that covers.
    fn picture_area(self, millis: u32, corner: Place) -> Option<(u32, Window)> {
        let (number, picture, from) = self.scenery_at(millis)?;
        Some((number, picture.area().moved(corner + Place::new(self.at()) + from)))
    }
}

/// Hands over the pixels of each run of cells that touch an area and hold one of some tiles.
fn each_run_of(
    tiles: &[u16],
    grid: &TileGrid,
    corner: Place,
    area: &Window,
    visit: &mut dyn FnMut(&Window),
) {
    if tiles.is_empty() {
        return;
    }
    let is_one = |cell: &u16| row::tile_in(*cell).is_some_and(|tile| tiles.contains(&tile));
    grid.each_patch(corner, area, |patch, lie| {
        for y in 0..patch.size().height {
            let (cells, mut x) = (patch.row(y), 0);
            while let Some(before) = cells.iter().skip(x).position(is_one) {
                let width = cells.iter().skip(x + before).take_while(|it| is_one(it)).count();
                let first = Place { x: (x + before) as i32, y: y as i32 };
                visit(&lie.area(&Extent { width: width as u32, height: 1 }.at(first)));
                x += before + width;
            }
        }
    });
}
