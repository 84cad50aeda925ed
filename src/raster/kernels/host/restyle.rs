//! Runs at their own size: mirrored, in one colour, or through a map.

use super::super::source::Frame;
use super::super::{Canvas, Ink, Picture};
use super::{prologue, rle};
use crate::colour::Index;
use crate::geometry::Place;

pub fn runs(
    canvas: &mut Canvas<Index>,
    picture: &Picture<Index>,
    at: Place,
    flips: [bool; 2],
    ink: Ink,
) {
    let (Frame { bytes, rows, .. }, piece) =
        (picture.frame(), picture.only_piece().expect("the runs are in pieces"));
    let frame = Frame { right: bytes as i32, bottom: rows as i32, bytes, rows };
    let Some(mut to) = prologue::enter(canvas, &frame, at) else { return };
    for row in to.each_row() {
        let shown = to.hidden_rows + row;
        let mut pixels = rle::decode(piece, if flips[1] { rows - 1 - shown } else { shown }, bytes);
        if flips[0] {
            pixels.reverse();
        }
        let pixels = &pixels[to.hidden_bytes as usize..];
        for (place, &pixel) in to.row(row).iter_mut().zip(pixels).filter(|it| *it.1 != 0) {
            *place = match ink {
                Ink::Own => pixel,
                Ink::Flat(colour) => colour.0,
                Ink::Mapped(map) => map.0[usize::from(pixel)].0,
            };
        }
    }
}
