//! Lines, which have the same pixels clipped as whole.

use core::mem::swap;

use super::{Band, loops};
use crate::colour::Pixel;
use crate::geometry::{Place, Point, Window};

/// The visible part of a line. Each step moves by `major`, and adds `rise` to `error`; when that
/// reaches `run`, it takes `run` off again and moves by `minor` too.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub error: u32,
    pub rise: u32,
    /// From 1 to 65535.
    pub run: u32,
    pub offset: u16,
    pub pixels: u32,
    /// Always forwards: one pixel or one row.
    pub major: u32,
    pub minor: i32,
}

impl Stroke {
    /// A whole line, from the count and the bytes of its steps along each axis.
    fn new(offset: u16, (run, major): (i32, i32), (rise, minor): (i32, i32)) -> Self {
        let (run, rise, major) = (run as u32, rise as u32, major as u32);
        Self { error: run / 2, rise, run, offset, pixels: run + 1, major, minor }
    }
}

impl<P: Pixel> Band<'_, P> {
    /// Draws a line from a point to a lower one, both included.
    #[inline(always)]
    pub fn line(&mut self, top: Place, bottom: Place, colour: P) {
        let (window, columns) = (&self.window, self.window.left..self.window.right);
        let holds_rows = window.top <= top.y && top.y < bottom.y && bottom.y < window.bottom;
        if holds_rows && columns.contains(&top.x) && columns.contains(&bottom.x) {
            let stroke = self.stroke(top, bottom);
            loops::line(&mut self.target, stroke, colour.bits(), P::DEPTH);
        } else {
            self.cut_line(top.point(), bottom.point(), colour);
        }
    }

    #[inline(never)]
    fn cut_line(&mut self, top: Point, bottom: Point, colour: P) {
        let (top, bottom) = (Place::new(top), Place::new(bottom));
        let around = Window::around(top, bottom);
        if top.y < bottom.y
            && let Some(shown) = self.window.clip(&around)
            && let Some(stroke) = cut(self.stroke(top, bottom), &around, &shown)
        {
            loops::line(&mut self.target, stroke, colour.bits(), P::DEPTH);
        }
    }

    /// All its pixels, from the end that makes it go forwards along its longer, *major*, axis.
    #[inline(always)]
    fn stroke(&self, top: Place, bottom: Place) -> Stroke {
        let (across, down) = (bottom.x - top.x, bottom.y - top.y);
        let (column, row) = (P::DEPTH as i32, i32::from(self.target.pitch()));
        let offset = self.offset(top.x, top.y) as u16;
        if across >= down {
            Stroke::new(offset, (across, column), (down, row))
        } else if across >= 0 {
            Stroke::new(offset, (down, row), (across, column))
        } else if -across < down {
            Stroke::new(offset, (down, row), (-across, -column))
        } else {
            let end = offset.wrapping_add((down * row + across * column) as u16);
            Stroke::new(end, (-across, column), (down, -row))
        }
    }
}

/// What shows of a stroke, given what shows of the rectangle around it.
///
/// After `i` steps, it has taken `(i * rise + run / 2) / run` along the minor axis. That fits 32
/// bits for any two points, and is solved for `i` at the edges of what shows.
#[inline(always)]
fn cut(whole: Stroke, around: &Window, shown: &Window) -> Option<Stroke> {
    let Stroke { run, rise, .. } = whole;
    let (hidden, size) = (shown.corner() - around.corner(), shown.size());
    let (mut major, mut minor) = ((hidden.x as u32, size.width), (hidden.y as u32, size.height));
    if around.size().width < around.size().height {
        swap(&mut major, &mut minor);
    }
    let ((mut first, steps), (hidden, rises)) = (major, minor);
    let mut end = first + steps;
    let lowest = if whole.minor < 0 { rise + 1 - hidden - rises } else { hidden };
    let steps_to = |rises: u32| (rises * run - run / 2 - 1) / rise.max(1) + 1;
    if lowest > 0 {
        first = first.max(steps_to(lowest));
    }
    if lowest + rises <= rise {
        end = end.min(steps_to(lowest + rises));
    }
    let climb = whole.error + first * rise;
    let moved =
        (first * whole.major).wrapping_add_signed((climb / run.max(1)) as i32 * whole.minor);
    let (offset, error) = (whole.offset.wrapping_add(moved as u16), climb % run.max(1));
    (first < end).then(|| Stroke { offset, error, pixels: end - first, ..whole })
}
