//! Drawing layers from a camera.

use core::ops::{Bound, Range, RangeBounds};

use super::cover::{Cover, Covering};
use super::layer::Content;
use super::{Layer, Level, Name, Scenery};
use crate::geometry::{Extent, Grid, Place, Point, Window};
use crate::math::Fixed;
use crate::raster::kernels::Patch;
use crate::raster::{Primitive, Surface};

impl Level {
    /// Draws its visible layers. The camera is the pixel of the level that lands on (0, 0), so draw
    /// a sprite at its place less the camera. Where no layer has a pixel, the surface is left as it
    /// was.
    pub fn draw(&self, surface: &mut Surface, camera: Point) {
        self.paint(surface, camera, 0..self.layers.len());
    }

    /// Draws one layer, if it is visible.
    pub fn draw_layer(&self, surface: &mut Surface, camera: Point, layer: Name) {
        self.draw_layers(surface, camera, layer..=layer);
    }

    /// Draws the visible layers in a range, so that sprites can go between `..FRONT` and `FRONT..`.
    /// A layer that the level lacks counts as an empty one in front of all the others.
    pub fn draw_layers(
        &self,
        surface: &mut Surface,
        camera: Point,
        layers: impl RangeBounds<Name>,
    ) {
        let start = match layers.start_bound() {
            Bound::Included(&name) => self.position(name),
            Bound::Excluded(&name) => self.position(name) + 1,
            Bound::Unbounded => 0,
        };
        let end = match layers.end_bound() {
            Bound::Included(&name) => self.position(name) + 1,
            Bound::Excluded(&name) => self.position(name),
            Bound::Unbounded => usize::MAX,
        };
        self.paint(surface, camera, start..end.min(self.layers.len()));
    }

    fn position(&self, name: Name) -> usize {
        self.layers.iter().take_while(|layer| layer.name != name).count()
    }

    /// Where a layer's corner lands on a surface. Add that to a place in the layer to draw a sprite
    /// that shares its parallax.
    pub fn layer_corner(&self, layer: Name, camera: Point) -> Point {
        self.layer(layer).map_or(-camera, |layer| {
            let corner = self.corner(layer, camera);
            Window { left: corner.x, top: corner.y, right: 0, bottom: 0 }.rect().corner()
        })
    }

    #[inline]
    pub(super) fn corner(&self, layer: &Layer, camera: Point) -> Place {
        let [x, y] = self.header.parallax_origin;
        let along = |camera: i16, view: u16, origin: i32, parallax: Fixed| {
            if parallax == Fixed::ONE {
                return -i32::from(camera);
            }
            let centre = i32::from(view / 2) - i32::from(origin as i16);
            let moved = i64::from(centre + i32::from(camera)) * i64::from(parallax.to_bits());
            centre - (moved >> 16).clamp(-1 << 24, 1 << 24) as i32
        };
        let x = along(camera.x, self.view.width, x, layer.parallax.0);
        Place { x, y: along(camera.y, self.view.height, y, layer.parallax.1) }
            + Place::new(layer.offset)
    }

    #[inline(never)]
    fn paint(&self, surface: &mut Surface, camera: Point, range: Range<usize>) {
        match self.layers.get(range) {
            _ if surface.window().is_empty() => {}
            Some([layer]) => self.paint_layer(surface, layer, camera, Covering::NOTHING),
            Some(layers @ [_, ..]) => self.paint_many(surface, camera, layers),
            _ => {}
        }
    }

    #[inline(never)]
    fn paint_many(&self, surface: &mut Surface, camera: Point, layers: &[Layer]) {
        let Some(window) = self.reach(layers, camera, surface.window()) else { return };
        let mut cover = Cover::default();
        let is_drawn =
            |layer: &Layer| layer.is_visible && !matches!(layer.content, Content::Nothing);
        let hindmost = layers.iter().take_while(|layer| !is_drawn(layer)).count();
        for (depth, layer) in layers.iter().enumerate().rev() {
            if let Content::Tiles(cells) = &layer.content
                && depth > hindmost
                && cells.has_opaque
                && layer.is_visible
                && let Some(cells) = self.grid_of(cells)
            {
                self.each_copy(layer, camera, cells.extent(), &window, &mut |corner, area| {
                    cover.add(depth, &cells, corner, area);
                });
            }
        }
        let paint = |band: &mut Surface| {
            for (depth, layer) in layers.iter().enumerate() {
                self.paint_layer(band, layer, camera, cover.over(depth));
            }
        };
        // Layers with no planar form do better to share one trip to RAM.
        let is_planar = self.tilesets.iter().any(|tiles| tiles.planes.is_some());
        surface.in_bands_as(
            &window,
            &paint,
            if is_planar { &Primitive::Compound } else { &Primitive::Other },
        );
    }

    /// The part of a window that some layers may change. No more need be marked or go through RAM.
    fn reach(&self, layers: &[Layer], camera: Point, window: &Window) -> Option<Window> {
        let mut reach = None::<Window>;
        // Objects come last, since they are slow to go through and the rest mostly fills the window.
        let has_objects = |layer: &&Layer| matches!(layer.content, Content::Scenery(_));
        let shown = layers.iter().filter(|layer| layer.is_visible);
        for layer in shown.clone().filter(|it| !has_objects(it)).chain(shown.filter(has_objects)) {
            self.each_area(layer, camera, window, &mut |area| {
                reach = Some(reach.map_or(*area, |reach| reach.union(area)));
            });
            if reach == Some(*window) {
                break;
            }
        }
        reach
    }

    /// Hands over what shows of each thing that a layer draws.
    fn each_area(
        &self,
        layer: &Layer,
        camera: Point,
        window: &Window,
        visit: &mut dyn FnMut(&Window),
    ) {
        let size = match &layer.content {
            Content::Tiles(cells) => self.grid_of(cells).map(|cells| cells.extent()),
            Content::Picture(number) => self.gallery.get(*number).map(|it| it.area().size()),
            Content::Scenery(objects) => {
                return self.each_scenery(objects, self.corner(layer, camera), |picture, at| {
                    window.clip(&picture.area().moved(at)).inspect(|area| visit(area));
                });
            }
            Content::Nothing => None,
        };
        if let Some(size) = size {
            self.each_copy(layer, camera, size, window, &mut |_, area| visit(area));
        }
    }

    /// Hands over the corner of each copy of a layer that shows in a window, and what shows of it.
    #[inline]
    pub(super) fn each_copy(
        &self,
        layer: &Layer,
        camera: Point,
        size: Extent,
        window: &Window,
        visit: &mut dyn FnMut(Place, &Window),
    ) {
        let corner = self.corner(layer, camera);
        if layer.repeats != (false, false) {
            repeat(&Grid { corner, cell: size }, layer.repeats, window, visit);
        } else if let Some(area) = window.clip(&size.at(corner)) {
            visit(corner, &area);
        }
    }

    #[inline(never)]
    fn paint_layer(&self, surface: &mut Surface, layer: &Layer, camera: Point, cover: Covering) {
        let window = *surface.window();
        match &layer.content {
            _ if !layer.is_visible => {}
            Content::Tiles(cells) => {
                let Some(cells) = self.grid_of(cells) else { return };
                let blank = |patch: &mut Patch, grid: &Grid| cover.blank(patch, grid, &window);
                let blank = (!cover.is_empty()).then_some(&blank as _);
                let (corner, cell) = (self.corner(layer, camera), cells.extent());
                if layer.repeats == (false, false) {
                    return surface.tiles(&cells, corner, blank);
                }
                repeat(&Grid { corner, cell }, layer.repeats, &window, &mut |corner, _| {
                    surface.tiles(&cells, corner, blank);
                });
            }
            Content::Picture(number) => {
                let Some(picture) = self.gallery.get(*number) else { return };
                self.paint_picture(surface, layer, camera, picture, cover);
            }
            Content::Scenery(objects) => {
                let corner = self.corner(layer, camera);
                self.each_scenery(objects, corner, |picture, at| picture.paint(surface, at));
            }
            Content::Nothing => {}
        }
    }

    fn paint_picture(
        &self,
        surface: &mut Surface,
        layer: &Layer,
        camera: Point,
        picture: &Scenery,
        cover: Covering,
    ) {
        let (window, size) = (*surface.window(), picture.area().size());
        let cover = cover.if_worth_going_round();
        self.each_copy(layer, camera, size, &window, &mut |corner, area| {
            if cover.is_empty() {
                return picture.paint(surface, corner);
            }
            cover.each_gap(area, &mut |gap| {
                surface.set_window(gap);
                picture.paint(surface, corner);
            });
        });
        if !cover.is_empty() {
            surface.set_window(&window);
        }
    }

    /// Hands over the picture of each object that is not hidden, and where it goes.
    #[inline(never)]
    fn each_scenery(
        &self,
        objects: &Range<u32>,
        corner: Place,
        mut visit: impl FnMut(&Scenery, Place),
    ) {
        for (index, object) in
            (objects.start as usize..).zip(self.some_objects(self.header.objects, objects.clone()))
        {
            if !self.is_hidden(index)
                && let Some((picture, from)) = object.scenery()
            {
                visit(picture, corner + Place::new(object.at()) + from);
            }
        }
    }
}

/// Hands over each copy that shows, of those that lie along the axes that repeat.
#[inline(never)]
fn repeat(
    copies: &Grid,
    repeats: (bool, bool),
    window: &Window,
    visit: &mut dyn FnMut(Place, &Window),
) {
    copies.each_part(Extent { width: 1, height: 1 }, repeats, window, |_, corner| {
        if let Some(area) = window.clip(&copies.cell.at(corner)) {
            visit(corner, &area);
        }
    });
}
