//! Making a level as the program runs.

use alloc::vec::Vec;

use blit13_formats::level::{Header, NONE};
use blit13_formats::tile::USUAL_BUDGET;

use super::cells::Cells;
use super::changes::Changes;
use super::layer::Content;
use super::map::push;
use super::{Gallery, Layer, Level, Name, USUAL_VIEW};
use crate::colour::Index;
use crate::draw::sprite::{Bitmap, Rle, View};
use crate::error::Error;
use crate::geometry::{Extent, Point, Size};
use crate::math::Fixed;
use crate::raster::kernels::{Picture, SheetMaker, Tiles};
use crate::sys::{Block, ReadOnly};

/// Tiles of one size, for [`Level::new`]. They are copied, and the first are compiled too, up to
/// 128 KiB of code.
#[derive(Debug)]
pub struct Tileset(Tiles);

impl Tileset {
    /// Cuts a sheet into tiles, along its rows. Index 0 is transparent.
    ///
    /// # Errors
    /// If a side is not from 1 to 128, if there are over 8,190 tiles, or if memory runs out.
    pub fn new<'a>(sheet: impl Into<View<'a>>, tile: Size) -> Result<Self, Error> {
        Self::cut(sheet.into(), tile, false)
    }

    /// The same, but index 0 is drawn too.
    pub fn opaque<'a>(sheet: impl Into<View<'a>>, tile: Size) -> Result<Self, Error> {
        Self::cut(sheet.into(), tile, true)
    }

    fn cut(sheet: View, tile: Size, is_opaque: bool) -> Result<Self, Error> {
        let (whole, cell) = (Extent::new(sheet.size()), Extent::new(tile));
        let count = (whole.width / cell.width.max(1)) * (whole.height / cell.height.max(1));
        Tiles::check_count(count)?;
        let sheet = sheet.encode(|pixels| {
            let mut maker = SheetMaker::new(tile, count as u16, count as u16, USUAL_BUDGET)?;
            (0..count).for_each(|it| maker.add(it as u16, &pixels.cell(cell, it), is_opaque));
            Ok(maker.finish())
        })?;
        let mut tiles = Tiles::new(sheet, count)?;
        (0..count).for_each(|tile| tiles.show(tile, tile));
        Ok(Self(tiles))
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        self.0.bytes()
    }
}

impl Level {
    /// A level of some cells, with no layers yet. Parallax moves nothing at a camera of (0, 0).
    ///
    /// # Errors
    /// If it is over 32,767 pixels either way, or over 8,192 columns.
    pub fn new(Tileset(tiles): Tileset, columns: u16, rows: u16) -> Result<Self, Error> {
        let (cells, tile) = (Extent::new(Size::new(columns, rows)), tiles.size());
        Cells::check(cells, tile)?;
        let header = Header {
            size: [cells.width * tile.width, cells.height * tile.height],
            parallax_origin: [USUAL_VIEW.width, USUAL_VIEW.height].map(|side| (side / 2).into()),
            background: NONE,
            class: Name::NONE.0,
            ..Header::default()
        };
        let gallery = Gallery { built_in: &[], owned: Vec::new() };
        let mut level = Self::empty(ReadOnly::owning(Block::NONE), header, gallery);
        push(&mut level.tilesets, tiles)?;
        Ok(level)
    }

    /// Adds a layer of empty cells in front of the others, for the level's first size of tile.
    pub fn add_tiles(&mut self, name: Name) -> Result<&mut Layer, Error> {
        let tile = self
            .tilesets
            .first()
            .ok_or(Error::new("A level with no tiles cannot have cells."))?
            .size();
        let [width, height] = self.header.size;
        let size = Extent { width: width / tile.width.max(1), height: height / tile.height.max(1) };
        self.add_layer(name, Content::Tiles(Cells::new(size, tile, 0)?))
    }

    /// Adds an opaque picture in front of the other layers.
    pub fn add_picture(&mut self, name: Name, picture: Bitmap) -> Result<&mut Layer, Error> {
        self.add_scenery(name, picture.0)
    }

    /// Adds a picture with holes in front of the other layers.
    pub fn add_keyed_picture(&mut self, name: Name, picture: Rle) -> Result<&mut Layer, Error> {
        self.add_scenery(name, picture.0)
    }

    fn add_scenery(&mut self, name: Name, picture: Picture<Index>) -> Result<&mut Layer, Error> {
        let after_owned = self.gallery.owned.last().map_or(0, |it| it.0.saturating_add(1));
        let number = after_owned.max(self.gallery.built_in.len() as u32);
        self.gallery.add(number, picture)?;
        self.add_layer(name, Content::Picture(number))
    }

    fn add_layer(&mut self, name: Name, content: Content) -> Result<&mut Layer, Error> {
        let layer = Layer {
            is_visible: true,
            offset: Point::ZERO,
            parallax: (Fixed::ONE, Fixed::ONE),
            repeats: (false, false),
            name,
            class: Name::NONE,
            properties: 0,
            content,
        };
        self.changes = Changes::new();
        push(&mut self.layers, layer)
    }
}
