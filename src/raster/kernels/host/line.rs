//! Lines, which have the same pixels clipped as whole.

use super::super::Canvas;
use super::prologue::locate;
use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Point, Window};

pub fn line<P: Pixel>(canvas: &mut Canvas<P>, start: Point, end: Point, colour: P) {
    assert!(canvas.is_in_reach(), "the loop cannot take this canvas");
    let (start, end) = (Place::new(start), Place::new(end));
    let around = Window::around(start, end);
    let Some(shown) = canvas.window().clip(&around) else { return };
    super::mark(canvas, &shown);

    // From here X is its longer axis.
    let is_steep = around.size().width < around.size().height;
    let turned = |Place { x, y }| if is_steep { Place { x: y, y: x } } else { Place { x, y } };
    let mut ends = [start, end].map(turned);
    ends.sort_by_key(|end| end.x);
    let Place { x: run, y: rise } = ends[1] - ends[0];
    for x in if is_steep { shown.top..shown.bottom } else { shown.left..shown.right } {
        let climb = (x - ends[0].x) as u32 * rise.unsigned_abs() + run as u32 / 2;
        let risen = climb / run.max(1) as u32;
        let at = turned(Place { x, y: ends[0].y + risen as i32 * rise.signum() });
        if shown.contains(at) {
            let bytes = &colour.bits().to_le_bytes()[..P::DEPTH as usize];
            locate(canvas, &Extent { width: 1, height: 1 }.at(at)).row(0).copy_from_slice(bytes);
        }
    }
}
