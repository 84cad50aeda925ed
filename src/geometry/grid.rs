//! Cells of one size, side by side.

use super::{Extent, Place, Window};

/// Where cells lie. Cell (0, 0) is at the corner, and there are more in every direction.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub corner: Place,
    pub cell: Extent,
}

/// Rounds down.
fn divide(pixels: i32, side: u32) -> i32 {
    pixels.div_euclid((side as i32).max(1))
}

impl Grid {
    /// The column and row of the cell that has a pixel.
    #[inline]
    pub fn cell_at(&self, at: Place) -> Place {
        let Place { x, y } = at - self.corner;
        Place { x: divide(x, self.cell.width), y: divide(y, self.cell.height) }
    }

    /// The top left pixel of a cell.
    #[inline]
    pub fn place(&self, Place { x, y }: Place) -> Place {
        self.corner + Place { x: x * self.cell.width as i32, y: y * self.cell.height as i32 }
    }

    /// The pixels of some cells.
    #[inline]
    pub fn area(&self, cells: &Window) -> Window {
        between(self.place(cells.corner()), self.place(Place { x: cells.right, y: cells.bottom }))
    }

    /// The cells that have any of some pixels.
    #[inline]
    pub fn touching(&self, area: &Window) -> Window {
        let last = self.cell_at(Place { x: area.right - 1, y: area.bottom - 1 });
        between(self.cell_at(area.corner()), last + Place { x: 1, y: 1 })
    }

    /// Hands over each rectangle of a map's cells that touches an area, and where its first cell lies.
    /// Along an axis on which the map repeats, it goes on without end.
    #[inline]
    pub fn each_part(
        &self,
        map: Extent,
        repeats: (bool, bool),
        area: &Window,
        mut visit: impl FnMut(&Window, Place),
    ) {
        let (all, width, height) = (self.touching(area), map.width as i32, map.height as i32);
        // The first and the end of the grid's cells, and which of the map's the first is.
        let axis = |first: i32, end: i32, cells: i32, repeats: bool| match repeats && cells > 0 {
            true => (first, end, first.rem_euclid(cells)),
            false => (first.max(0), end.min(cells), first.max(0)),
        };
        let (left, right, first_column) = axis(all.left, all.right, width, repeats.0);
        let (mut y, bottom, mut row) = axis(all.top, all.bottom, height, repeats.1);
        while y < bottom {
            let (rows, mut x, mut column) = ((height - row).min(bottom - y), left, first_column);
            while x < right {
                let columns = (width - column).min(right - x);
                let cells =
                    Window { left: column, top: row, right: column + columns, bottom: row + rows };
                visit(&cells, self.place(Place { x, y }));
                (x, column) = (x + columns, 0);
            }
            (y, row) = (y + rows, 0);
        }
    }

    /// The cells that have no pixel but those.
    pub fn within(&self, area: &Window) -> Window {
        let before = self.cell_at(area.corner() - Place { x: 1, y: 1 });
        between(
            before + Place { x: 1, y: 1 },
            self.cell_at(Place { x: area.right, y: area.bottom }),
        )
    }
}

fn between(corner: Place, end: Place) -> Window {
    Window { left: corner.x, top: corner.y, right: end.x, bottom: end.y }
}
