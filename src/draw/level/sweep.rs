//! Moving a box until tiles stop it.

use super::tile::TileLayer;
use super::{Level, Name, Tile};
use crate::geometry::{Place, Point, Rect, Window};

/// What a tile does to a moving box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collision {
    /// Nothing.
    Open,
    /// It stops the box from every side.
    Solid,
    /// It stops only a box that comes down on its top.
    OneWay,
}

/// Where a box has got to, and the cells that stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sweep {
    /// The box, in its new place.
    pub body: Rect,
    /// The cell that stopped it going left or right.
    pub wall: Option<Point>,
    /// The cell that stopped it going down.
    pub floor: Option<Point>,
    /// The cell that stopped it going up.
    pub ceiling: Option<Point>,
}

/// A box's way along one axis. Pixels count from the layer's corner.
struct Way {
    /// The box's first pixel at the start, and its length.
    start: i32,
    length: i32,
    side: i32,
    cells: i32,
    /// 1 or -1.
    direction: i32,
    /// The steps of a pixel that it was asked to take, and those that it can.
    asked: i32,
    steps: i32,
    /// The step that takes it into the next column or row of cells, and that column or row.
    crossing: i32,
    next: i32,
    stopped_by: Option<Place>,
}

impl Way {
    #[inline(never)]
    fn new(low: i16, high: i16, corner: i32, by: i16, side: u32, cells: u32) -> Self {
        let (low, high, side) = (i32::from(low), i32::from(high), (side as i32).max(1));
        // No edge may pass the end of a point's range.
        let by = i32::from(by).max(i32::from(i16::MIN) - low).min(i32::from(i16::MAX) - high);
        let (start, length, cells) = (low - corner, high - low, cells as i32);
        let (next, crossing) = if by < 0 {
            let next = (start.div_euclid(side) - 1).min(cells - 1);
            (next, start - (next + 1) * side + 1)
        } else {
            let next = ((start + length - 1).div_euclid(side) + 1).max(0);
            (next, next * side - (start + length) + 1)
        };
        let (direction, asked) = (if by < 0 { -1 } else { 1 }, by.abs());
        Self {
            start,
            length,
            side,
            cells,
            direction,
            asked,
            steps: asked,
            crossing,
            next,
            stopped_by: None,
        }
    }

    fn will_cross(&self) -> bool {
        self.crossing <= self.steps && (0..self.cells).contains(&self.next)
    }

    /// The columns or rows that the box is in after some steps.
    fn cells_after(&self, steps: i32) -> core::ops::Range<i32> {
        let start = self.start + steps.min(self.steps) * self.direction;
        let last = (start + self.length - 1).div_euclid(self.side.max(1));
        start.div_euclid(self.side.max(1)).max(0)..self.cells.min(last + 1)
    }

    /// Takes the next crossing, unless a cell is in the way.
    fn cross(&mut self, in_the_way: Option<Place>) {
        if in_the_way.is_some() {
            (self.steps, self.stopped_by) = (self.crossing - 1, in_the_way);
        } else {
            (self.crossing, self.next) = (self.crossing + self.side, self.next + self.direction);
        }
    }
}

impl Level {
    /// Moves a box in a straight line through a layer, by any number of pixels. `collision` says
    /// what each tile does.
    ///
    /// A tile stops only the part of the motion that goes into it, so the box slides along walls
    /// and floors. Tiles that the box starts in do not stop it, nor does the level's edge.
    pub fn sweep(
        &self,
        layer: Name,
        body: Rect,
        by: Point,
        mut collision: impl FnMut(Tile) -> Collision,
    ) -> Sweep {
        match self.tile_layer(layer) {
            Some(layer) if !body.is_empty() => sweep(&layer, body, by, &mut collision),
            _ => Sweep { body: body.moved(by), wall: None, floor: None, ceiling: None },
        }
    }
}

/// The box takes single steps across and down, evenly spread, and across first if two fall
/// together. Only those that take it into new cells are looked at.
fn sweep(
    layer: &TileLayer,
    body: Rect,
    by: Point,
    collision: &mut dyn FnMut(Tile) -> Collision,
) -> Sweep {
    let (grid, size) = (layer.grid, layer.cells.size);
    let mut x = Way::new(body.left, body.right, grid.corner.x, by.x, grid.cell.width, size.width);
    let mut y = Way::new(body.top, body.bottom, grid.corner.y, by.y, grid.cell.height, size.height);
    let mut stops = |cell: Place, is_landing: bool| match layer.tile(cell).map(&mut *collision) {
        Some(Collision::Solid) => true,
        Some(Collision::OneWay) => is_landing,
        _ => false,
    };
    loop {
        if x.will_cross() && !(y.will_cross() && y.crossing * x.asked < x.crossing * y.asked) {
            let rows = y.cells_after((x.crossing * y.asked - 1).max(0) / x.asked.max(1));
            x.cross(rows.map(|y| Place { x: x.next, y }).find(|&cell| stops(cell, false)));
        } else if y.will_cross() {
            let columns = x.cells_after(y.crossing * x.asked / y.asked.max(1));
            y.cross(
                columns.map(|x| Place { x, y: y.next }).find(|&cell| stops(cell, y.direction > 0)),
            );
        } else {
            break;
        }
    }
    let moved = Place { x: x.steps * x.direction, y: y.steps * y.direction };
    let Window { left, top, right, bottom } = Window::new(body).moved(moved);
    let (wall, level) = (x.stopped_by.map(Place::point), y.stopped_by.map(Place::point));
    let (floor, ceiling) = if y.direction > 0 { (level, None) } else { (None, level) };
    Sweep {
        body: Rect::new(left as i16, top as i16, right as i16, bottom as i16),
        wall,
        floor,
        ceiling,
    }
}
