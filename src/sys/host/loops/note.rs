//! Marking the cells of a back buffer that a draw covers.

use crate::sys::{Area, Marks};

pub fn note(area: &mut Area) {
    let Some(marks) = area.target.marks() else { return };
    let (x, y) = (u32::from(area.offset) % Marks::WIDTH, u32::from(area.offset) / Marks::WIDTH);
    let cells = |first: u32, count: u32| (first & !3..first + count).step_by(Marks::CELL);
    for y in cells(y, area.each_row().end) {
        cells(x, area.bytes).for_each(|x| note_pixel(marks, x, y));
    }
    if (area.bytes, area.rows) == (Marks::WIDTH, Marks::HEIGHT as u32) {
        area.target.note_in(None);
    }
}

pub fn note_pixel(marks: &Marks, x: u32, y: u32) {
    assert!(x < Marks::WIDTH, "a mark passes the end of its row");
    marks.0[(y & !3) as usize + x as usize / 128].update(|bits| bits | 1 << (x / 4 % 32));
}
