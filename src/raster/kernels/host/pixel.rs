//! One pixel of a canvas of any size.

use super::super::Canvas;
use super::write_row;
use crate::colour::Pixel;
use crate::geometry::Place;

pub fn pixel<P: Pixel>(canvas: &Canvas<P>, at: Place) -> Option<P> {
    canvas.whole().contains(at).then(|| canvas.far().item(canvas.band.offset(at.x, at.y)))
}

pub fn set_pixel<P: Pixel>(canvas: &mut Canvas<P>, at: Place, colour: P) {
    write_row(canvas, at, &colour.bits().to_le_bytes()[..P::DEPTH as usize]);
}
