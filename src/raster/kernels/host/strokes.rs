//! Outlines and glyphs, in one colour.

use blit13_formats::Depth;

use super::super::Canvas;
use super::prologue;
use crate::colour::Pixel;
use crate::geometry::Rect;
use crate::sys::{Far, Target};

fn pixel(target: &mut Target, offset: u16, colour: u16, depth: Depth) {
    let bytes = target.span(offset.into(), depth as u32);
    bytes.copy_from_slice(&colour.to_le_bytes()[..bytes.len()]);
}

pub fn outline<P: Pixel>(canvas: &mut Canvas<P>, area: &Rect, colour: P, sides: u16) {
    let Some(mut to) = prologue::enter_rect(canvas, area) else { return };
    let (size, [left, top, right, bottom]) =
        (P::DEPTH as usize, [1, 2, 4, 8].map(|bit| sides & bit != 0));
    for row in to.each_row() {
        let is_edge = (top && row == 0) || (bottom && row == to.rows - 1);
        let last = to.bytes as usize / size - 1;
        for (column, pixel) in to.row(row).chunks_mut(size).enumerate() {
            if is_edge || (left && column == 0) || (right && column == last) {
                pixel.copy_from_slice(&colour.bits().to_le_bytes()[..size]);
            }
        }
    }
}

pub fn split_line(text: &str) -> (&str, Option<&str>) {
    text.split_once('\n').map_or((text, None), |(line, rest)| (line, Some(rest)))
}

pub fn glyph(
    target: &mut Target,
    mut origin: u16,
    (bits, rows): (Far, u16),
    columns: u8,
    colour: u16,
    depth: Depth,
) {
    for row in bits.span(0, rows.into()) {
        for column in (0..8).filter(|column| row & columns & 0x80 >> column != 0) {
            pixel(target, origin.wrapping_add(column * depth.bytes()), colour, depth);
        }
        origin = origin.wrapping_add(target.pitch());
    }
}
