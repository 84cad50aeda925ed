//! Drawing a grid of tiles, a screenful of cells at a time.

use super::Surface;
use super::kernels::{Patch, Rows, Tiles};
use crate::geometry::{Extent, Grid, Place, Window};

/// Cells, and the tiles that they name.
#[derive(Clone, Copy)]
pub struct TileGrid<'a> {
    pub tiles: &'a Tiles,
    pub rows: Rows<'a>,
    /// Its columns and rows.
    pub size: Extent,
}

impl TileGrid<'_> {
    /// Its width and height in pixels.
    pub fn extent(&self) -> Extent {
        let tile = self.tiles.size();
        Extent { width: self.size.width * tile.width, height: self.size.height * tile.height }
    }

    /// With the grid's corner at a place, hands over the cells that touch an area, unless they are
    /// empty, and where each patch of them lies.
    #[inline]
    pub fn each_patch(
        &self,
        corner: Place,
        area: &Window,
        mut visit: impl FnMut(&mut Patch, &Grid),
    ) {
        let grid = Grid { corner, cell: self.tiles.size() };
        grid.each_part(self.size, (false, false), area, |all, _| {
            let (mut rest, mut patch) = (*all, Patch::new());
            while rest.left < all.right {
                if patch.unpack(&self.rows, &rest) {
                    visit(&mut patch, &Grid { corner: grid.place(rest.corner()), ..grid });
                }
                rest.top += patch.size().height as i32;
                if rest.top >= all.bottom {
                    (rest.left, rest.top) = (rest.left + patch.size().width as i32, all.top);
                }
            }
        });
    }
}

impl Surface<'_> {
    /// Draws a grid with its corner at a place, but for any cells that `blank` empties.
    pub(crate) fn tiles(&mut self, grid: &TileGrid, corner: Place, blank: Option<Blank>) {
        if !self.canvas.is_in_reach() {
            if grid.tiles.planes.as_ref().is_some_and(|it| it.draw(self, grid, corner, blank)) {
                return;
            }
            return self.cut_up(&grid.extent().at(corner), &|band| band.tiles(grid, corner, blank));
        }
        let area = *self.window();
        grid.each_patch(corner, &area, |patch, at| {
            blank.inspect(|blank| blank(patch, at));
            self.canvas.tiles(grid.tiles, patch, at.corner);
        });
    }
}

/// Empties some cells of a patch that lies on a grid.
pub type Blank<'a> = &'a dyn Fn(&mut Patch, &Grid);
