//! Tiled's objects.

use ::tiled::{DrawOrder, ObjectAlignment, ObjectData, ObjectLayer, ObjectShape};
use blit13_formats::level::shape;

use super::tiles::{Placing, TileKey};
use super::{Reader, Settings, properties};
use crate::error::Result;
use crate::level::image::Flips;
use crate::level::map::{Object, Pair, Value, round};

/// The kind of an object's shape, its size, and its vertices.
fn outline(object: &ObjectData) -> (u32, (f32, f32), &[(f32, f32)]) {
    match object.shape {
        ObjectShape::Rect { width, height } => (shape::RECTANGLE, (width, height), &[]),
        ObjectShape::Ellipse { width, height } => (shape::ELLIPSE, (width, height), &[]),
        ObjectShape::Capsule { width, height } => (shape::CAPSULE, (width, height), &[]),
        ObjectShape::Text { width, height, .. } => (shape::TEXT, (width, height), &[]),
        ObjectShape::Polygon { ref points } => (shape::POLYGON, (0.0, 0.0), points),
        ObjectShape::Polyline { ref points } => (shape::POLYLINE, (0.0, 0.0), points),
        ObjectShape::Point(..) => (shape::POINT, (0.0, 0.0), &[]),
    }
}

/// An object, but for any tile that it has, moved by an offset.
pub fn shape(object: &ObjectData, offset: (f64, f64)) -> Object {
    let (shape, size, points) = outline(object);
    let points = Vec::from_iter(points.iter().map(|&(x, y)| (round(x), round(y))));
    let most = |pick: fn(i32, i32) -> i32| {
        points.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
    };
    let (corner, end) =
        most(i32::min).zip(most(i32::max)).unwrap_or(((0, 0), (round(size.0), round(size.1))));
    let mut properties = properties([&object.properties]);
    if let ObjectShape::Text { text, .. } = &object.shape {
        properties.push(("text".into(), Value::Text(text.clone())));
    }
    Object {
        id: object.id(),
        name: object.name.clone(),
        class: object.user_type.clone(),
        is_hidden: !object.visible,
        shape,
        at: (round(f64::from(object.x) + offset.0), round(f64::from(object.y) + offset.1)),
        corner,
        size: (end.0 - corner.0, end.1 - corner.1),
        points,
        degrees: object.rotation.into(),
        picture: None,
        properties,
    }
}

/// A shape on a tile that, once it is flipped, has a size and a corner.
pub fn flipped(mut shape: Object, flips: Flips, size: Pair, corner: Pair) -> Object {
    let turn = |(x, y): Pair| {
        let (x, y) = if flips.diagonal { (y, x) } else { (x, y) };
        (if flips.across { -x } else { x }, if flips.down { -y } else { y })
    };
    let (at, start, extent) = (turn(shape.at), turn(shape.corner), turn(shape.size));
    let edge = |is_flipped: bool, side: i32| if is_flipped { side } else { 0 };
    shape.at =
        (corner.0 + edge(flips.across, size.0) + at.0, corner.1 + edge(flips.down, size.1) + at.1);
    shape.corner = (start.0 + extent.0.min(0), start.1 + extent.1.min(0));
    shape.size = (extent.0.abs(), extent.1.abs());
    shape.points.iter_mut().for_each(|point| *point = turn(*point));
    if flips.diagonal ^ flips.across ^ flips.down {
        shape.degrees = -shape.degrees;
    }
    shape
}

/// How far across and down a tile object its place is.
fn pivot(alignment: ObjectAlignment) -> (f64, f64) {
    use ObjectAlignment::*;
    match alignment {
        TopLeft => (0.0, 0.0),
        Top => (0.5, 0.0),
        TopRight => (1.0, 0.0),
        Left => (0.0, 0.5),
        Center => (0.5, 0.5),
        Right => (1.0, 0.5),
        BottomLeft | Unspecified => (0.0, 1.0),
        Bottom => (0.5, 1.0),
        BottomRight => (1.0, 1.0),
    }
}

impl Reader<'_> {
    /// In the order that they are drawn, if any is.
    pub(super) fn objects(
        &mut self,
        layer: &ObjectLayer,
        settings: &Settings,
        offset: (f64, f64),
    ) -> Result<Vec<Object>> {
        let mut objects = Vec::from_iter(layer.objects());
        if layer.draw_order == DrawOrder::TopDown
            && objects.iter().any(|it| it.get_tile().is_some())
        {
            objects.sort_by(|first, second| first.y.total_cmp(&second.y));
        }
        let object = |object: &::tiled::Object| {
            self.object(object, settings, offset)
                .map_err(|it| it.about(format_args!("object {}", object.id())))
        };
        objects.iter().map(object).collect()
    }

    fn object(
        &mut self,
        object: &::tiled::Object,
        settings: &Settings,
        offset: (f64, f64),
    ) -> Result<Object> {
        let mut own = shape(object, offset);
        let Some(tile) = object.get_tile() else { return Ok(own) };
        let flips = Flips { diagonal: tile.flip_d, across: tile.flip_h, down: tile.flip_v };
        let key = TileKey { tileset: tile.get_tileset(), id: tile.id(), flips };
        let (given, whole) = (outline(object).1, self.tile_image(key.tileset, key.id)?.size);
        let side =
            |given: f32, whole: i32| if given > 0.0 { given.into() } else { f64::from(whole) };
        let (size, (across, down)) =
            ((side(given.0, whole.0), side(given.1, whole.1)), pivot(key.tileset.object_alignment));
        let corner = (-across * size.0, -down * size.1);
        let mut stamp =
            self.stamp(key, Placing { corner, size, degrees: own.degrees }, settings)?;
        stamp.at = (stamp.at.0 + own.at.0, stamp.at.1 + own.at.1);
        stamp.opacity *= f64::from(object.opacity);
        (own.corner, own.size) =
            ((round(corner.0), round(corner.1)), (round(size.0), round(size.1)));
        own.picture = Some(stamp);
        let data = tile.get_tile();
        let of_tile = data.as_ref().map(|it| &it.properties);
        own.properties = properties(
            [&key.tileset.properties].into_iter().chain(of_tile).chain([&object.properties]),
        );
        if own.class.is_empty() {
            own.class = data.map(|it| it.user_type.clone()).unwrap_or_default();
        }
        Ok(own)
    }
}
