//! Tiled's objects and LDtk's entities.

use core::fmt;
use core::mem::offset_of;

use blit13_formats::level::{self as stored, shape};

use super::changes::Change;
use super::map::Scenery;
use super::{Level, Name, Properties, Text};
use crate::geometry::{Place, Point, Rect};
use crate::math::Angle;
use crate::raster::{Draw, Surface};
use crate::sys::Far;

/// Something that has been put in a level. If it has a picture, that can also be drawn by itself,
/// with the object's [`at`](Self::at) on the point.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    level: &'a Level,
    record: Far<'a>,
}

/// What an object looks like in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// It fills its bounds, or is a tile.
    Rectangle,
    /// It has no size.
    Point,
    /// It touches each side of its bounds.
    Ellipse,
    /// Its points are joined in a ring.
    Polygon,
    /// Its points are joined in a line.
    Polyline,
    /// Its words are in the property `text`. They are not drawn.
    Text,
    /// A rectangle with round ends.
    Capsule,
}

/// Reads one field of an object's record.
macro_rules! field {
    ($object:expr, $name:ident) => {
        $object.record.item(offset_of!(stored::Object, $name) as u32)
    };
}

fn place([x, y]: [i32; 2]) -> Place {
    Place::new(Place { x, y }.point())
}

impl<'a> Object<'a> {
    /// Its number in Tiled. In LDtk they count from 1, through the whole project.
    pub fn id(self) -> u32 {
        field!(self, id)
    }

    /// Its class, or that of its tile. In LDtk it is the entity's identifier.
    pub fn class(self) -> Name {
        Name(field!(self, class))
    }

    /// The layer that it is on.
    pub fn layer(self) -> Name {
        Name(field!(self, layer))
    }

    /// Its name. In LDtk that is its `iid`.
    pub fn name(self) -> Text<'a> {
        Text(self.level.data(), field!(self, name))
    }

    /// Its place, as the editor gives it: the top left of most shapes, the bottom left of a tile,
    /// and the pivot of an entity.
    pub fn at(self) -> Point {
        place(field!(self, at)).point()
    }

    /// The rectangle that it covers, before it is turned.
    pub fn area(self) -> Rect {
        let [left, top, right, bottom]: [i32; 4] = field!(self, bounds);
        Rect::new(left as i16, top as i16, right as i16, bottom as i16)
    }

    /// How far it is turned clockwise about its place.
    pub fn angle(self) -> Angle {
        Angle(field!(self, angle))
    }

    /// What it looks like in the editor.
    pub fn shape(self) -> Shape {
        let flags: u32 = field!(self, shape);
        match flags & !shape::HIDDEN {
            shape::POINT => Shape::Point,
            shape::ELLIPSE => Shape::Ellipse,
            shape::POLYGON => Shape::Polygon,
            shape::POLYLINE => Shape::Polyline,
            shape::TEXT => Shape::Text,
            shape::CAPSULE => Shape::Capsule,
            _ => Shape::Rectangle,
        }
    }

    /// The vertices of a polygon or a polyline in the level, before it is turned.
    pub fn points(self) -> impl Iterator<Item = Point> + 'a {
        self.level.data().list(field!(self, points)).map(move |it| self.at() + place(it).point())
    }

    /// Its properties, and those of its template and its tile.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.level.data(), field!(self, properties))
    }

    pub(super) fn starts_hidden(self) -> bool {
        let flags: u32 = field!(self, shape);
        flags & shape::HIDDEN != 0
    }

    /// The picture that it shows now, and where that is from its place.
    #[inline]
    pub(super) fn scenery(self) -> Option<(&'a Scenery, Place)> {
        self.scenery_at(self.level.millis).map(|(_, picture, from)| (picture, from))
    }

    /// The same at any time, with the picture's number.
    #[inline]
    pub(super) fn scenery_at(self, millis: u32) -> Option<(u32, &'a Scenery, Place)> {
        let steps @ 1.. = field!(self, steps) else { return None };
        let (number, _) = self.level.data().step_at(steps, millis);
        Some((number, self.level.gallery.get(number)?, place(field!(self, picture_at))))
    }
}

impl fmt::Debug for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Object").field(&self.id()).field(&self.name()).field(&self.area()).finish()
    }
}

impl Draw for Object<'_> {
    fn bounds(&self, at: Point) -> Rect {
        let bounds = |(picture, from): (&Scenery, _)| picture.area().moved(from).rect_at(at);
        self.scenery().map_or(Rect::at(at, Default::default()), bounds)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        if let Some((picture, from)) = self.scenery() {
            picture.paint(surface, Place::new(at) + from);
        }
    }
}

impl Level {
    pub(super) fn objects_in(&self, list: u32) -> impl Iterator<Item = Object<'_>> {
        self.some_objects(list, 0..u32::MAX)
    }

    pub(super) fn some_objects(
        &self,
        list: u32,
        range: core::ops::Range<u32>,
    ) -> impl Iterator<Item = Object<'_>> {
        let list = self.data().list::<stored::Object>(list);
        (range.start..range.end.min(list.count)).map(move |index| Object {
            level: self,
            record: list.far.skip(index * size_of::<stored::Object>() as u32),
        })
    }

    /// Its objects, layer by layer from the back, hidden ones too.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.objects_in(self.header.objects)
    }

    /// Those of one class.
    pub fn objects_of(&self, class: Name) -> impl Iterator<Item = Object<'_>> {
        self.objects().filter(move |object| object.class() == class)
    }

    /// The one with an id.
    pub fn object(&self, id: u32) -> Option<Object<'_>> {
        self.objects().find(|object| object.id() == id)
    }

    /// Whether the object with an id is there, and is not hidden.
    pub fn is_object_visible(&self, id: u32) -> bool {
        self.objects().position(|it| it.id() == id).is_some_and(|index| !self.is_hidden(index))
    }

    /// Shows or hides the picture of the object with an id.
    pub fn set_object_visible(&mut self, id: u32, is_visible: bool) {
        let index = self.objects().position(|object| object.id() == id);
        if let Some(index) = index
            && let Some(bits) = self.hidden.get_mut(index / 8)
        {
            *bits = *bits & !(1 << (index % 8)) | u8::from(!is_visible) << (index % 8);
            self.changes.add(Change::Object(index as u32));
        }
    }

    pub(super) fn is_hidden(&self, index: usize) -> bool {
        self.hidden.get(index / 8).is_some_and(|bits| bits >> (index % 8) & 1 != 0)
    }
}
