//! Backgrounds made of tiles.

use crate::colour::Pixel;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Grid, Place, Point, Rect, Size, Window};
use crate::raster::{Draw, Primitive, Surface};

/// A grid of tiles, drawn as one picture. To scroll it, draw it at minus the camera's position.
///
/// A tile is anything that can be drawn: a [`Sprite`](super::Sprite) is the fastest, and a
/// [`View`](super::View) of a sheet the smallest. A cell that names no tile is left as it was.
/// For 256-colour tiles a [`Level`](crate::level::Level) is faster, and can be larger.
///
/// ```
/// use blit13::prelude::*;
///
/// let sheet = Bitmap::from_fn(Size::new(16, 8), |at| Index(1 + at.x as u8 / 8))?;
/// let tiles = [0, 1].map(|index| sheet.view().cell(Size::new(8, 8), index));
/// let map = TileMap::new(&tiles, Size::new(8, 8), 2, &[0, 1, 1, 0])?;
///
/// let mut picture = Bitmap::new(Size::new(4, 4))?;
/// picture.surface().draw(&map, -Point::new(6, 0));
/// assert_eq!(picture.surface().pixel(Point::new(2, 0)), Some(Index(2)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct TileMap<'a, T> {
    tiles: &'a [T],
    cells: &'a [u8],
    tile_size: Size,
    /// Columns and rows of cells.
    grid: Size,
    repeats: bool,
}

impl<'a, T> TileMap<'a, T> {
    /// A map whose `cells` are places in `tiles`, in rows of `columns`. It may be up to 32,767
    /// pixels each way.
    pub fn new<P: Pixel>(
        tiles: &'a [T],
        tile_size: Size,
        columns: u16,
        cells: &'a [u8],
    ) -> Result<Self, Error>
    where
        T: Draw<P>,
    {
        let (count, across) = (cells.len() as u32, u32::from(columns));
        let Some(rows) = count.checked_div(across).filter(|rows| rows * across == count) else {
            let text = "A tile map's # cells do not make whole rows of #.";
            return Err(Error::with_pair(ErrorKind::BadInput, text, count as u16, columns));
        };
        let width = across * u32::from(tile_size.width);
        let height = rows.saturating_mul(tile_size.height.into());
        if !(1..=i16::MAX as u32).contains(&width) || !(1..=i16::MAX as u32).contains(&height) {
            let text =
                "A tile map of #x# cells is empty, or past the limit of 32767 pixels each way.";
            return Err(Error::with_pair(ErrorKind::BadInput, text, columns, rows as u16));
        }
        let cell = Window::whole(Extent::new(tile_size));
        let strays = |tile: &T| !cell.holds(&Window::new(tile.bounds(Point::ZERO)));
        if let Some(index) = tiles.iter().position(strays) {
            let text = "Tile $ reaches outside its cell. Check its size and hot spot.";
            return Err(Error::with(ErrorKind::BadInput, text, index as u32));
        }
        Ok(Self { tiles, cells, tile_size, grid: Size::new(columns, rows as u16), repeats: false })
    }

    /// The same map, repeated without end in every direction.
    #[must_use]
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// The width and height of the map, in pixels.
    pub fn size(&self) -> Size {
        Size::new(self.grid.width * self.tile_size.width, self.grid.height * self.tile_size.height)
    }

    /// The cell at a pixel of the map, if there is one.
    pub fn cell_at(&self, at: Point) -> Option<u8> {
        (self.repeats || Rect::at(Point::ZERO, self.size()).contains(at)).then(|| {
            let Place { x, y } = self.at(Place::ZERO).cell_at(Place::new(at));
            let Extent { width, height } = Extent::new(self.grid);
            self.cells
                [(y.rem_euclid(height as i32) * width as i32 + x.rem_euclid(width as i32)) as usize]
        })
    }
}

impl<T> TileMap<'_, T> {
    /// Draws a rectangle of its cells, from the place of the first.
    #[inline(never)]
    fn paint_cells<P: Pixel>(&self, surface: &mut Surface<P>, cells: &Window, corner: Place)
    where
        T: Draw<P>,
    {
        let (tiles, Size { width, height }) = (self.tiles, self.tile_size);
        let (mut first, mut y) = (cells.top as usize * usize::from(self.grid.width), corner.y);
        for _ in cells.top..cells.bottom {
            let row = self.cells.get(first + cells.left as usize..first + cells.right as usize);
            let mut at = Place { x: corner.x, y };
            for &cell in row.unwrap_or_default() {
                if let Some(tile) = tiles.get(usize::from(cell)) {
                    tile.paint(surface, at.point());
                }
                at.x += i32::from(width);
            }
            (first, y) = (first + usize::from(self.grid.width), y + i32::from(height));
        }
    }

    /// Its cells, and those of its repeats, when its corner is at a place.
    fn at(&self, corner: Place) -> Grid {
        Grid { corner, cell: Extent::new(self.tile_size) }
    }

    fn area(&self, at: Point) -> Window {
        if self.repeats { Window::POINTS } else { Extent::new(self.size()).at(Place::new(at)) }
    }
}

impl<P: Pixel, T: Draw<P>> Draw<P> for TileMap<'_, T> {
    fn bounds(&self, at: Point) -> Rect {
        self.area(at).rect()
    }

    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        let area = self.area(at);
        if !surface.window().misses(&area) {
            let paint = |band: &mut Surface<P>| {
                let (window, repeats) = (*band.window(), (self.repeats, self.repeats));
                self.at(Place::new(at)).each_part(
                    Extent::new(self.grid),
                    repeats,
                    &window,
                    |cells, corner| {
                        self.paint_cells(band, cells, corner);
                    },
                );
            };
            surface.in_bands_as(&area, &paint, &Primitive::Compound);
        }
    }
}
