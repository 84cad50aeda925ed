//! Lines, which have the same pixels clipped as whole.

use super::super::Canvas;
use super::prologue::locate;
use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Point, Window};

pub fn line<P: Pixel>(canvas: &mut Canvas<P>, start: Point, end: Point, colour: P) {
    assert!(canvas.is_in_reach(), "the loop cannot take this canvas");
    let (start, end) = (Place::new(start), Place::new(end));
    let Some(shown) = canvas.window().clip(&Window::around(start, end)) else { return };
    super::mark(canvas, &shown);
    let bytes = &colour.bits().to_le_bytes()[..P::DEPTH as usize];
    shown.each_on_line(start, end, |at| {
        locate(canvas, &Extent { width: 1, height: 1 }.at(at)).row(0).copy_from_slice(bytes);
    });
}
