//! A column of a texture, stretched.

use super::super::source::Frame;
use super::super::{Canvas, Pen, Texels};
use super::prologue;
use crate::colour::Index;
use crate::geometry::Place;

pub fn draw(
    canvas: &mut Canvas<Index>,
    frame: &Frame,
    at: Place,
    texels: &Texels,
    offset: u16,
    pen: Pen,
) {
    let Some(mut to) = prologue::enter(canvas, frame, at) else { return };
    let (length, rows) = (u64::from(texels.size().height), u64::from(frame.rows));
    let column = &texels.far().rest()[offset.into()..][..length as usize];
    let first = u64::from(to.hidden_rows * 2 + 1) * (length << 15) / rows;
    for row in to.each_row() {
        let texel = (first + u64::from(row) * ((length << 16) / rows)) >> 16;
        pen.put(column[texel as usize], &mut to.row(row)[0]);
    }
}
