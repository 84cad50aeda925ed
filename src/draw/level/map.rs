//! Opening a level from its data.

use alloc::vec::Vec;

use blit13_formats::form::Form;
use blit13_formats::level::{self as stored, Header, layer};

use super::cells::Cells;
use super::changes::Changes;
use super::layer::Content;
use super::{Data, Layer, Level, Name, USUAL_VIEW};
use crate::colour::Index;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Window};
use crate::math::Fixed;
use crate::raster::Surface;
use crate::raster::kernels::{Picture, TileSheet, Tiles};
use crate::sys::{Embedded, ReadOnly};

/// A level that is built into the program, as [`include_art!`](crate::include_art) makes it.
#[derive(Debug)]
pub struct Map {
    data: ReadOnly,
    art: &'static SharedArt,
}

/// The pixels of all the levels of a set.
#[derive(Debug)]
pub struct SharedArt {
    /// One for each size of tile.
    pub sheets: &'static [TileSheet],
    /// Those of layers and of objects.
    pub pictures: &'static [Scenery],
}

/// The picture of a layer or an object: plain pixels if it is opaque, and else runs.
#[derive(Debug)]
pub struct Scenery(pub(crate) Picture<Index>);

/// The pictures of a level, by their numbers.
#[derive(Debug)]
pub struct Gallery {
    pub built_in: &'static [Scenery],
    /// In order of number.
    pub owned: Vec<(u32, Scenery)>,
}

impl Map {
    #[doc(hidden)]
    pub const fn embedded(data: Embedded, art: &'static SharedArt) -> Self {
        Self { data: data.read_only(), art }
    }

    /// The level as the editor saved it. Its cells and pixels are not copied.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn open(&self) -> Result<Level, Error> {
        let gallery = Gallery { built_in: self.art.pictures, owned: Vec::new() };
        Level::from_data(self.data.try_clone()?, gallery, &mut |_, tileset| {
            self.art.sheets.get(tileset.sheet as usize).ok_or(damaged())?.try_clone()
        })
    }
}

impl Scenery {
    #[doc(hidden)]
    pub const fn embedded(picture: Embedded) -> Self {
        Self(Picture::embedded(picture))
    }

    pub(super) fn area(&self) -> Window {
        self.0.area()
    }

    #[inline(never)]
    pub(super) fn paint(&self, surface: &mut Surface, at: Place) {
        if self.0.form() == Form::Keyed {
            surface.copy(&self.0, at)
        } else {
            surface.runs(&self.0, at)
        }
    }
}

impl Gallery {
    pub(super) fn get(&self, number: u32) -> Option<&Scenery> {
        self.built_in.get(number as usize).or_else(|| {
            let index = self.owned.binary_search_by_key(&number, |it| it.0).ok()?;
            self.owned.get(index).map(|it| &it.1)
        })
    }

    /// Its number must be the highest so far.
    pub fn add(&mut self, number: u32, picture: Picture<Index>) -> Result<(), Error> {
        push(&mut self.owned, (number, Scenery(picture))).map(drop)
    }
}

fn damaged() -> Error {
    Error::with(ErrorKind::BadInput, "A level's data is damaged. Convert it again.", 0)
}

/// Adds to a list on the near heap.
pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<&mut T, Error> {
    if list.try_reserve(1).is_err() || list.len() == list.capacity() {
        let text = "The heap is too small for a level's layers and objects. Use fewer.";
        return Err(Error::with(ErrorKind::OutOfMemory, text, 0));
    }
    Ok(list.push_mut(item))
}

/// Gives the pixels of a tileset.
type Sheets<'a> = &'a mut dyn FnMut(Data, &stored::Tileset) -> Result<TileSheet, Error>;

impl Level {
    /// One with no layers and no tiles.
    pub(super) fn empty(data: ReadOnly, header: Header, gallery: Gallery) -> Self {
        let (layers, tilesets, hidden) = (Vec::new(), Vec::new(), Vec::new());
        let (view, millis, micros, until_change) = (USUAL_VIEW, 0, 0, 0);
        Self {
            data,
            header,
            layers,
            tilesets,
            gallery,
            hidden,
            view,
            millis,
            micros,
            until_change,
            changes: Changes::new(),
        }
    }

    pub(crate) fn from_data(
        data: ReadOnly,
        gallery: Gallery,
        sheets: Sheets,
    ) -> Result<Self, Error> {
        let header: Header = Data::new(&data).start();
        let mut level = Self::empty(data, header, gallery);
        let data = Data::new(&level.data);
        for tileset in data.list::<stored::Tileset>(header.tilesets) {
            let kinds = data.list::<stored::Tile>(tileset.tiles);
            let mut tiles = Tiles::new(sheets(data, &tileset)?, kinds.count)?;
            (0..).zip(kinds).for_each(|(tile, kind)| tiles.show(tile, kind.picture));
            push(&mut level.tilesets, tiles)?;
        }
        for record in data.list(header.layers) {
            push(&mut level.layers, read_layer(data, &record, &level.tilesets)?)?;
        }
        let mut hidden = Vec::new();
        for (index, object) in level.objects().enumerate() {
            if index % 8 == 0 {
                push(&mut hidden, 0)?;
            }
            if let Some(bits) = hidden.last_mut() {
                *bits |= u8::from(object.starts_hidden()) << (index % 8);
            }
        }
        level.hidden = hidden;
        level.animate();
        Ok(level)
    }
}

fn read_layer(data: Data, record: &stored::Layer, tilesets: &[Tiles]) -> Result<Layer, Error> {
    let stored::Layer { flags, source, count, offset: [x, y], parallax: [across, down], .. } =
        *record;
    let content = match flags & layer::KIND {
        layer::TILES => {
            let (tiles, rows) =
                (tilesets.get(source as usize).ok_or(damaged())?, data.list::<u16>(record.rows));
            let size = Extent { width: count, height: rows.count };
            let mut cells = Cells::new(size, tiles.size(), source as usize)?;
            cells.directory.write(0, rows.far, rows.count * 2);
            cells.has_opaque = flags & layer::HAS_OPAQUE != 0;
            Content::Tiles(cells)
        }
        layer::PICTURE => Content::Picture(source),
        layer::SCENERY => Content::Scenery(source..source.saturating_add(count)),
        _ => Content::Nothing,
    };
    Ok(Layer {
        is_visible: flags & layer::HIDDEN == 0,
        offset: Place { x, y }.point(),
        parallax: (Fixed::from_bits(across), Fixed::from_bits(down)),
        repeats: (flags & layer::REPEATS_ACROSS != 0, flags & layer::REPEATS_DOWN != 0),
        name: Name(record.name),
        class: Name(record.class),
        properties: record.properties,
        content,
    })
}
