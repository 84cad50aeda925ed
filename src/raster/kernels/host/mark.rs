//! Marking the cells of a back buffer that a draw covers.

use super::super::{Canvas, DirtyCells};
use crate::colour::Pixel;
use crate::geometry::Window;

pub fn mark<P: Pixel>(canvas: &mut Canvas<P>, area: &Window) {
    let Some(dirty) = canvas.dirty else { return };
    let cells = |first: i32, end: i32| (first as u32 & !3..end as u32).step_by(DirtyCells::CELL);
    let (rows, columns) = (cells(area.top, area.bottom), cells(area.left, area.right));
    if rows.clone().count() * columns.clone().count() * DirtyCells::CELL.pow(2)
        == DirtyCells::WIDTH as usize * DirtyCells::HEIGHT
    {
        canvas.untrack();
    }
    for y in rows {
        columns.clone().for_each(|x| mark_pixel(dirty, x, y));
    }
}

fn mark_pixel(dirty: &DirtyCells, x: u32, y: u32) {
    assert!(x < DirtyCells::WIDTH, "a mark passes the end of its row");
    dirty.0[(y & !3) as usize + x as usize / 128].update(|bits| bits | 1 << (x / 4 % 32));
}
