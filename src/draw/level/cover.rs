//! What the opaque tiles of the layers in front hide.

use arrayvec::ArrayVec;

use crate::geometry::{Extent, Grid, Place, Rect, Window};
use crate::raster::TileGrid;
use crate::raster::kernels::Patch;

/// Noting a narrower stretch would cost more than drawing behind it.
const LEAST_WIDTH: u32 = 96;
/// Going round fewer pixels of a picture would cost more, in further draws, than drawing them.
const LEAST_AREA: u32 = 2048;

/// Rectangles of a surface that will be drawn over.
#[derive(Default)]
pub struct Cover {
    /// Each patch's are in reading order, and those that share a row have one top and one bottom.
    rects: ArrayVec<Rect, 64>,
    /// From the front: each patch's layer, and where its rectangles start.
    patches: ArrayVec<(usize, usize), 8>,
}

/// Some of a cover's patches.
#[derive(Clone, Copy)]
pub struct Covering<'a>(&'a [Rect], &'a [(usize, usize)]);

impl Cover {
    /// Adds what a layer with its corner at a place hides of an area, as far as there is room.
    /// It must be behind those before it.
    pub fn add(&mut self, layer: usize, cells: &TileGrid, corner: Place, area: &Window) {
        let least = LEAST_WIDTH.min(area.size().width).div_ceil(cells.tiles.size().width.max(1));
        cells.each_patch(corner, area, |patch, grid| {
            let start = self.rects.len();
            if self.patches.is_full() {
                return;
            }
            // Where the row that is being added starts, and the one before it.
            let (mut row, mut above) = (start, start);
            patch.opaque_runs(cells.tiles, least, |run| {
                let Some(run) = grid.area(&run).clip(area) else { return };
                let run =
                    Rect::new(run.left as i16, run.top as i16, run.right as i16, run.bottom as i16);
                if self.rects.get(row).is_some_and(|first| first.top != run.top) {
                    above = self.join(above, row);
                    row = self.rects.len();
                }
                _ = self.rects.try_push(run);
            });
            self.join(above, row);
            if self.rects.len() > start {
                _ = self.patches.try_push((layer, start));
            }
        });
    }

    /// Joins the last row to the one before, if it only carries that on. Says where it then starts.
    #[inline(never)]
    fn join(&mut self, above: usize, row: usize) -> usize {
        let rows =
            self.rects.get_mut(above..).and_then(|rest| rest.split_at_mut_checked(row - above));
        let Some((upper, lower)) = rows else { return row };
        let carries_on =
            |(a, b): (&Rect, &Rect)| (a.left, a.right, a.bottom) == (b.left, b.right, b.top);
        if upper.len() != lower.len() || !upper.iter().zip(&*lower).all(carries_on) {
            return row;
        }
        upper.iter_mut().zip(lower).for_each(|(upper, lower)| upper.bottom = lower.bottom);
        self.rects.truncate(row);
        above
    }

    /// What hides a layer.
    #[inline]
    pub fn over(&self, layer: usize) -> Covering<'_> {
        let count = self.patches.iter().take_while(|patch| patch.0 > layer).count();
        let end = self.patches.get(count).map_or(self.rects.len(), |patch| patch.1);
        Covering(
            self.rects.get(..end).unwrap_or_default(),
            self.patches.get(..count).unwrap_or_default(),
        )
    }
}

impl Covering<'_> {
    pub const NOTHING: Self = Self(&[], &[]);

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Empties the cells of a patch that it hides all that shows of, in a window.
    pub fn blank(self, patch: &mut Patch, grid: &Grid, window: &Window) {
        const FAR: i32 = 256;
        let mut blank = |mut area: Window| {
            area.left -= if area.left <= window.left { FAR } else { 0 };
            area.top -= if area.top <= window.top { FAR } else { 0 };
            area.right += if area.right >= window.right { FAR } else { 0 };
            area.bottom += if area.bottom >= window.bottom { FAR } else { 0 };
            patch.blank(&grid.within(&area));
        };
        let mut rest = self.0;
        while let Some((&upper, after)) = rest.split_first() {
            let upper = Window::new(upper);
            blank(upper);
            rest = after;
            if grid.place(grid.cell_at(Place { x: 0, y: upper.bottom })).y == upper.bottom {
                continue;
            }
            // A row of cells lies across the bottom edge, so it takes two rectangles to hide it.
            let reach = grid.cell.height as i32;
            for lower in
                rest.iter().map(|&it| Window::new(it)).take_while(|it| it.top <= upper.bottom)
            {
                let (left, right) = (upper.left.max(lower.left), upper.right.min(lower.right));
                if lower.top == upper.bottom && left < right {
                    let (top, bottom) =
                        (upper.top.max(lower.top - reach), lower.bottom.min(lower.top + reach));
                    blank(Window { left, top, right, bottom });
                }
            }
        }
    }

    /// Itself, or nothing if no part of it is large enough to matter to a picture.
    pub fn if_worth_going_round(self) -> Self {
        let is_large = |rect: &Rect| rect.size().area() >= LEAST_AREA;
        if self.0.iter().any(is_large) { self } else { Self::NOTHING }
    }

    /// Hands over the parts of an area that it leaves open, or that are not worth going round.
    pub fn each_gap(self, area: &Window, visit: &mut dyn FnMut(&Window)) {
        let Some((&(_, start), others)) = self.1.split_last() else { return visit(area) };
        let (before, rects) = self.0.split_at_checked(start).unwrap_or_default();
        let mut open = |gap: Window| {
            if !gap.is_empty() {
                Self(before, others).each_gap(&gap, visit);
            }
        };
        // The rows that are being gone through, from the first column that is not done.
        let mut row = Window { bottom: area.top, ..*area };
        for hidden in rects.iter().filter_map(|&rect| area.clip(&Window::new(rect))) {
            let Extent { width, height } = hidden.size();
            if width * height < LEAST_AREA && width < area.size().width {
                continue;
            }
            if hidden.top >= row.bottom {
                open(row);
                open(Window { top: row.bottom, bottom: hidden.top, ..*area });
                row = Window { top: hidden.top, bottom: hidden.bottom, ..*area };
            }
            open(Window { right: hidden.left, ..row });
            row.left = hidden.right;
        }
        open(row);
        open(Window { top: row.bottom, ..*area });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colour::Index;
    use crate::draw::level::{Level, Name, TileId, Tileset};
    use crate::draw::sprite::Bitmap;
    use crate::geometry::{Point, Size};

    #[test]
    fn opaque_ground_hides_the_pictures_and_the_cells_behind_it() {
        const GROUND: Name = Name::new("ground");
        // Tile 1 has a hole. The ground is rows 8 to 12, under a row of that.
        let sheet = Bitmap::from_fn(Size::new(32, 16), |at| Index((at.x != 20).into())).unwrap();
        let mut level =
            Level::new(Tileset::new(&sheet, Size::new(16, 16)).unwrap(), 20, 13).unwrap();
        level.add_tiles(GROUND).unwrap();
        let tile = |at: Point| Some(TileId((at.y == 7).into()));
        level.fill_cells(GROUND, Rect::new(0, 7, 20, 13), tile).unwrap();
        let (cells, screen) =
            (level.tile_layer(GROUND).unwrap().cells, Window::new(Rect::new(0, 0, 320, 200)));
        let mut cover = Cover::default();
        cover.add(1, &cells, Place::ZERO, &screen);

        for (layer, bottom, runs) in [(0, 128, 0), (1, 200, 5)] {
            let (mut gaps, mut left) = (alloc::vec::Vec::new(), 0);
            cover.over(layer).each_gap(&screen, &mut |gap| gaps.push(gap.rect()));
            assert_eq!(gaps, [Rect::new(0, 0, 320, bottom)]);
            cells.each_patch(Place::ZERO, &screen, |patch, grid| {
                cover.over(layer).blank(patch, grid, &screen);
                patch.opaque_runs(cells.tiles, 1, |_| left += 1);
            });
            assert_eq!(left, runs);
        }
    }
}
