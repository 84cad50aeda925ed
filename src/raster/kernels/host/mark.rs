//! Marking the cells of a back buffer that a draw covers.

use super::super::{Canvas, Marks};
use crate::geometry::Window;

pub fn mark<P>(canvas: &mut Canvas<P>, area: &Window) {
    let Some(marks) = canvas.marks else { return };
    let cells = |first: i32, end: i32| (first as u32 & !3..end as u32).step_by(Marks::CELL);
    let (rows, columns) = (cells(area.top, area.bottom), cells(area.left, area.right));
    if rows.clone().count() * columns.clone().count() * Marks::CELL.pow(2)
        == Marks::WIDTH as usize * Marks::HEIGHT
    {
        canvas.marks = None;
    }
    for y in rows {
        columns.clone().for_each(|x| mark_pixel(marks, x, y));
    }
}

pub fn mark_pixel(marks: &Marks, x: u32, y: u32) {
    assert!(x < Marks::WIDTH, "a mark passes the end of its row");
    marks.0[(y & !3) as usize + x as usize / 128].update(|bits| bits | 1 << (x / 4 % 32));
}
