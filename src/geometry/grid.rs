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
