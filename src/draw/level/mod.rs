//! Worlds of tiles, pictures and objects, from Tiled or LDtk or made as the program runs.
//!
//! ```
//! use blit13::level::{Collision, Level, Name, TileId, Tileset};
//! use blit13::prelude::*;
//!
//! const GROUND: Name = Name::new("ground");
//! let sheet = Bitmap::from_fn(Size::new(16, 8), |at| Index(1 + at.x as u8 / 8))?;
//! let mut level = Level::new(Tileset::new(&sheet, Size::new(8, 8))?, 100, 25)?;
//! level.add_tiles(GROUND)?;
//! level.fill_cells(GROUND, Rect::new(0, 20, 100, 25), |_| Some(TileId(1)))?;
//!
//! let hero = Rect::new(40, 0, 50, 16);
//! let fall = level.sweep(GROUND, hero, Point::new(0, 500), |_| Collision::Solid);
//! assert_eq!((fall.body.bottom, fall.floor), (160, Some(Point::new(5, 20))));
//!
//! let mut picture = Bitmap::new(Size::new(320, 200))?;
//! level.draw(&mut picture.surface(), level.camera_on(fall.body.corner()));
//! assert_eq!(picture.pixel(Point::new(0, 160)), Some(Index(2)));
//! # Ok::<(), Error>(())
//! ```

mod cells;
mod changes;
mod cover;
mod data;
mod layer;
mod making;
mod map;
mod object;
mod paint;
mod planar;
mod properties;
mod sweep;
mod tile;

use alloc::vec::Vec;

use blit13_formats::level::{self as stored, Animation, Header};
pub use layer::Layer;
pub use making::Tileset;
pub use map::Map;
#[doc(hidden)]
pub use map::{Scenery, SharedArt};
pub use object::{Object, Shape};
pub use properties::{Properties, Text, Value};
pub use sweep::{Collision, Sweep};
pub use tile::{Tile, TileId};

pub(crate) use self::changes::Snapshot;
pub(crate) use self::data::Data;
pub(crate) use self::map::Gallery;
use crate::colour::Index;
use crate::geometry::{Place, Point, Size};
#[doc(hidden)]
pub use crate::raster::kernels::TileSheet;
use crate::raster::kernels::Tiles;
use crate::sys::{self, ReadOnly};

const USUAL_VIEW: Size = Size::new(320, 200);

/// What a layer, a class or a property is called, as a number that is quick to compare.
///
/// [`include_art!`](crate::include_art) makes a constant for each that its levels have:
///
/// ```
/// # use blit13::level::Name;
/// blit13::include_art!(mod art { MEADOW = "examples/level/art/meadow.tmx" });
/// assert_eq!((art::layer::GROUND, art::class::COIN), (Name::new("ground"), Name::new("coin")));
/// ```
///
/// So one that is misspelt stops the build:
///
/// ```compile_fail,E0425
/// blit13::include_art!(mod art { MEADOW = "examples/level/art/meadow.tmx" });
/// let _ = art::layer::GRUOND;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    /// The class of what has none.
    pub const NONE: Self = Self::new("");

    /// A name just as the editor spells it.
    pub const fn new(text: &str) -> Self {
        Self(stored::hash(text))
    }
}

/// Layers of tiles, pictures and objects, to draw, to collide with and to change.
///
/// Open one from a built-in [`Map`], load one from a [`Pack`](crate::art::Pack), or make one with
/// [`Level::new`]. Positions are its own pixels, from its top left corner. A layer that it lacks
/// counts as empty.
#[derive(Debug)]
pub struct Level {
    data: ReadOnly,
    header: Header,
    layers: Vec<Layer>,
    /// One for each size of tile.
    tilesets: Vec<Tiles>,
    gallery: Gallery,
    /// A bit for each object that is hidden.
    hidden: Vec<u8>,
    view: Size,
    /// The time that its animations have had.
    millis: u32,
    micros: u32,
    /// The milliseconds until a tile next changes.
    until_change: u32,
    changes: changes::Changes,
}

impl Level {
    fn data(&self) -> Data<'_> {
        Data::new(&self.data)
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> Size {
        let [width, height] = self.header.size;
        Size::new(width as u16, height as u16)
    }

    /// The colour that the editor shows behind it, if it has one. It is not drawn.
    pub fn background(&self) -> Option<Index> {
        self.header.background.try_into().ok().map(Index)
    }

    /// Its class.
    pub fn class(&self) -> Name {
        Name(self.header.class)
    }

    /// Its own properties.
    pub fn properties(&self) -> Properties<'_> {
        Properties::new(self.data(), self.header.properties)
    }

    /// Sets how much of it the player sees, which starts as 320x200. Parallax counts from the
    /// centre of that.
    pub fn set_view(&mut self, size: Size) {
        self.view = size;
    }

    /// The camera that has a point as near the centre of the view as the level's edges allow.
    pub fn camera_on(&self, at: Point) -> Point {
        let along = |at: i16, view: u16, level: u16| {
            let (view, level) = (i32::from(view), i32::from(level));
            (i32::from(at) - view / 2).min(level - view).max(0)
        };
        let (view, size) = (self.view, self.size());
        Place { x: along(at.x, view.width, size.width), y: along(at.y, view.height, size.height) }
            .point()
    }

    /// Moves its animations on by one frame of the screen, as [`Player::tick`](crate::art::Player::tick) does.
    pub fn tick(&mut self) {
        self.advance(sys::video::refresh().micros);
    }

    /// Moves its animations on by some microseconds.
    pub fn advance(&mut self, micros: u32) {
        let micros = self.micros.saturating_add(micros);
        (self.millis, self.micros) = (self.millis.wrapping_add(micros / 1000), micros % 1000);
        self.until_change = self.until_change.saturating_sub(micros / 1000);
        if self.until_change == 0 {
            self.animate();
        }
    }

    /// Has each animated tile show its picture for the time.
    fn animate(&mut self) {
        let data = Data::new(&self.data);
        self.until_change = u32::MAX;
        for (tiles, tileset) in
            self.tilesets.iter_mut().zip(data.list::<stored::Tileset>(self.header.tilesets))
        {
            for Animation { tile, steps } in data.list(tileset.animations) {
                let (picture, rest) = data.step_at(steps, self.millis);
                tiles.show(tile, picture);
                self.until_change = self.until_change.min(rest);
            }
        }
    }
}
