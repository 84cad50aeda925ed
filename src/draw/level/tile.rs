//! Reading and changing cells.

use core::mem::offset_of;

use blit13_formats::level::{self as stored, row};

use super::cells::Cells;
use super::changes::Change;
use super::layer::Content;
use super::{Layer, Level, Name, Object, Properties};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Grid, Place, Point, Rect, Size, Window};
use crate::raster::{Draw, Surface, TileGrid};

/// A kind of tile in one level, to put in a cell. In a [`Tileset`](super::Tileset) they count
/// along the sheet's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(pub u16);

/// A kind of tile. It can also be drawn by itself.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    level: &'a Level,
    tileset: usize,
    id: u16,
}

/// A layer of tiles, where the level has it.
pub(super) struct TileLayer<'a> {
    level: &'a Level,
    tileset: usize,
    pub cells: TileGrid<'a>,
    pub grid: Grid,
}

impl<'a> Tile<'a> {
    /// What [`Level::set_tile`] takes.
    pub fn id(self) -> TileId {
        TileId(self.id)
    }

    #[inline(never)]
    fn field(self, offset: usize) -> Option<u32> {
        let data = self.level.data();
        let tilesets = data.list::<stored::Tileset>(self.level.header.tilesets);
        let tiles = tilesets.field(self.tileset as u32, offset_of!(stored::Tileset, tiles))?;
        data.list::<stored::Tile>(tiles).field(self.id.into(), offset)
    }

    /// Its number in the editor's tileset, however it is flipped, or its value in an IntGrid.
    pub fn number(self) -> u32 {
        self.field(offset_of!(stored::Tile, number)).unwrap_or(self.id.into())
    }

    /// Its class. In LDtk that is the name of its IntGrid value, or else its first enum tag.
    pub fn class(self) -> Name {
        self.field(offset_of!(stored::Tile, class)).map_or(Name::NONE, Name)
    }

    /// Its properties.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(
            self.level.data(),
            self.field(offset_of!(stored::Tile, properties)).unwrap_or(0),
        )
    }

    /// What was drawn on it in Tiled's collision editor, from the corner of its cell.
    pub fn shapes(self) -> impl Iterator<Item = Object<'a>> {
        self.level.objects_in(self.field(offset_of!(stored::Tile, shapes)).unwrap_or(0))
    }
}

impl core::fmt::Debug for Tile<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        f.debug_tuple("Tile").field(&self.id).finish()
    }
}

impl Draw for Tile<'_> {
    fn bounds(&self, at: Point) -> Rect {
        let size = self.level.tilesets.get(self.tileset).map(|tiles| tiles.size().size());
        Rect::at(at, size.unwrap_or_default())
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        let tiles = self.level.tilesets.get(self.tileset);
        if let Some((pixels, inner)) = tiles.and_then(|it| it.picture(row::cell_of(self.id))) {
            surface.blit(&pixels, Place::new(at), inner);
        }
    }
}

impl<'a> TileLayer<'a> {
    #[inline(never)]
    pub fn tile(&self, cell: Place) -> Option<Tile<'a>> {
        let is_there = Window::whole(self.cells.size).contains(cell);
        let cell = if is_there { self.cells.rows.cell(cell.x as u32, cell.y as u32) } else { 0 };
        row::tile_in(cell).map(|id| Tile { level: self.level, tileset: self.tileset, id })
    }
}

impl Level {
    #[inline(never)]
    pub(super) fn tile_layer(&self, name: Name) -> Option<TileLayer<'_>> {
        let layer = self.layer(name)?;
        let Content::Tiles(cells) = &layer.content else { return None };
        let (tileset, cells) = (cells.tileset, self.grid_of(cells)?);
        let grid = Grid { corner: Place::new(layer.offset), cell: cells.tiles.size() };
        Some(TileLayer { level: self, tileset, cells, grid })
    }

    #[inline]
    pub(super) fn grid_of<'a>(&'a self, cells: &'a Cells) -> Option<TileGrid<'a>> {
        let tiles = self.tilesets.get(cells.tileset)?;
        Some(TileGrid { tiles, rows: cells.rows(self.data.far()), size: cells.size })
    }

    /// The column and row of a layer's cell at a pixel, if it has one there.
    pub fn cell_at(&self, layer: Name, at: Point) -> Option<Point> {
        let layer = self.tile_layer(layer)?;
        let cell = layer.grid.cell_at(Place::new(at));
        Window::whole(layer.cells.size).contains(cell).then(|| cell.point())
    }

    /// The pixels of a layer's cell.
    pub fn cell_bounds(&self, layer: Name, cell: Point) -> Rect {
        let bounds = |it: TileLayer| it.grid.cell.at(it.grid.place(Place::new(cell))).rect();
        self.tile_layer(layer).map(bounds).unwrap_or_default()
    }

    /// The tile in a cell, if it has one.
    pub fn tile(&self, layer: Name, cell: Point) -> Option<Tile<'_>> {
        self.tile_layer(layer)?.tile(Place::new(cell))
    }

    /// The tile at a pixel, if there is one.
    pub fn tile_at(&self, layer: Name, at: Point) -> Option<Tile<'_>> {
        let layer = self.tile_layer(layer)?;
        layer.tile(layer.grid.cell_at(Place::new(at)))
    }

    /// The tiles that a rectangle of pixels touches, with their cells, in reading order.
    pub fn tiles_in(&self, layer: Name, area: Rect) -> impl Iterator<Item = (Point, Tile<'_>)> {
        let layer = self.tile_layer(layer).filter(|_| !area.is_empty());
        let touched = |it: &TileLayer| {
            it.grid.touching(&Window::new(area)).clip(&Window::whole(it.cells.size))
        };
        let cells = layer.as_ref().and_then(touched).unwrap_or(Window::EMPTY);
        let mut next = cells.corner();
        core::iter::from_fn(move || {
            while next.y < cells.bottom {
                let cell = next;
                next.x += 1;
                if next.x == cells.right {
                    next = Place { x: cells.left, y: cell.y + 1 };
                }
                if let Some(tile) = layer.as_ref()?.tile(cell) {
                    return Some((cell.point(), tile));
                }
            }
            None
        })
    }

    /// A tile of a class that a layer's cells can hold. A level has only the tiles that it uses, so
    /// put any others that the program needs on a hidden layer.
    pub fn tile_of_class(&self, layer: Name, class: Name) -> Option<Tile<'_>> {
        let layer = self.tile_layer(layer)?;
        let tile = |id| Tile { level: self, tileset: layer.tileset, id };
        (0..layer.cells.tiles.count() as u16).map(tile).find(|tile| tile.class() == class)
    }

    /// Puts a tile in a cell, or empties it.
    ///
    /// # Errors
    /// As for [`fill_cells`](Self::fill_cells).
    pub fn set_tile(
        &mut self,
        layer: Name,
        cell: Point,
        tile: Option<TileId>,
    ) -> Result<(), Error> {
        self.fill_cells(layer, Rect::at(cell, Size::new(1, 1)), |_| tile)
    }

    /// Sets each cell in a rectangle of columns and rows. The first change to a row takes two bytes
    /// of far memory for each of its cells.
    ///
    /// # Errors
    /// If there is no such layer of tiles, cell or tile, or if memory runs out.
    pub fn fill_cells(
        &mut self,
        layer: Name,
        cells: Rect,
        mut tile: impl FnMut(Point) -> Option<TileId>,
    ) -> Result<(), Error> {
        self.fill(layer, &Window::new(cells), &mut tile)
    }

    fn fill(
        &mut self,
        name: Name,
        area: &Window,
        tile: &mut dyn FnMut(Point) -> Option<TileId>,
    ) -> Result<(), Error> {
        let layer = (0..).zip(&mut self.layers).find(|(_, layer)| layer.name == name);
        let Some((depth, Layer { content: Content::Tiles(cells), .. })) = layer else {
            return Err(Error::with(
                ErrorKind::NotFound,
                "The level has no such layer of tiles.",
                0,
            ));
        };
        if area.is_empty() {
            return Ok(());
        }
        if !Window::whole(cells.size).holds(area) {
            let (text, size) = ("A cell is outside its layer, which has #x#.", cells.size.size());
            return Err(Error::with_pair(ErrorKind::BadInput, text, size.width, size.height));
        }
        let Some(tiles) = self.tilesets.get(cells.tileset) else { return Ok(()) };
        self.changes.add(Change::Cells(depth, Rect::at(area.corner().point(), area.size().size())));
        for y in area.top..area.bottom {
            let start = cells.own_row(self.data.far(), y as u32)?;
            for x in area.left..area.right {
                let cell = match tile(Place { x, y }.point()) {
                    None => 0,
                    Some(TileId(id)) if u32::from(id) < tiles.count() => row::cell_of(id),
                    Some(TileId(id)) => {
                        return Err(Error::with(
                            ErrorKind::BadInput,
                            "The level has no tile $.",
                            id.into(),
                        ));
                    }
                };
                cells.has_opaque = cells.has_opaque || tiles.is_opaque(cell);
                cells.set(start + x as usize, cell);
            }
        }
        Ok(())
    }
}
