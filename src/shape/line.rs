//! Lines, which have the same pixels clipped as whole.

use core::mem::swap;

use crate::colour::Pixel;
use crate::geometry::{Extent, Fit, Place, Point, Rect, Visible};
use crate::surface::{Band, Draw, Surface};
use crate::sys::{Stroke, loops, rarely};

/// A line that is not level, from its top end to its bottom one.
#[derive(Clone, Copy)]
struct Line<P> {
    top: Place,
    bottom: Place,
    colour: P,
}

impl<P: Pixel> Line<P> {
    #[inline(always)]
    fn new(mut top: Place, mut bottom: Place, colour: P) -> Self {
        if bottom.y < top.y {
            swap(&mut top, &mut bottom);
        }
        Self { top, bottom, colour }
    }

    /// All its pixels, from the end that makes it go forwards along its longer, *major*, axis.
    #[inline(always)]
    fn stroke(&self, band: &Band) -> Stroke {
        let (across, down) = (self.bottom.x - self.top.x, self.bottom.y - self.top.y);
        let (column, row) = (P::DEPTH as i32, i32::from(band.target.pitch()));
        let offset = band.offset::<P>(self.top.x, self.top.y);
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
fn cut(whole: Stroke, is_steep: bool, visible: Visible) -> Option<Stroke> {
    let Stroke { run, rise, .. } = whole;
    let (mut major, mut minor) =
        ((visible.skip_x, visible.width), (visible.skip_y, visible.height));
    if is_steep {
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

impl<P: Pixel> Draw<P> for Line<P> {
    #[inline(always)]
    fn extent(&self, _: Place) -> (Place, Extent) {
        let Self { top, bottom, .. } = *self;
        let size =
            Extent { width: top.x.abs_diff(bottom.x) + 1, height: (bottom.y - top.y + 1) as u32 };
        (Place { x: top.x.min(bottom.x), y: top.y }, size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        let (corner, size) = self.extent(at);
        let Some(visible) = band.window.cut(corner, &size, |_, _| {}) else { return };
        band.area::<P>(visible);
        if let Some(stroke) = cut(self.stroke(band), size.width < size.height, visible) {
            loops::line(&mut band.target, stroke, self.colour.bits(), P::DEPTH);
        }
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Draws a line, both ends included. It has the same pixels from either end.
    #[inline(never)]
    pub fn line(&mut self, start: Point, end: Point, colour: P) {
        let (start, end) = (Place::new(start), Place::new(end));
        match (self.window().fit_between(start, end), self.whole_band()) {
            (Fit::Outside, _) => {}
            (Fit::Inside, Some(band)) if start.y != end.y => {
                let line = Line::new(start, end, colour);
                if band.is_noting() {
                    rarely();
                    let (corner, size) = line.extent(start);
                    band.area::<P>(Visible::whole(corner, size));
                }
                let stroke = line.stroke(band);
                loops::line(&mut band.target, stroke, colour.bits(), P::DEPTH);
            }
            _ => {
                rarely();
                self.other_line(start, end, colour);
            }
        }
    }

    #[inline(never)]
    fn other_line(&mut self, start: Place, end: Place, colour: P) {
        if start.y == end.y {
            let (left, right, y) =
                (start.x.min(end.x) as i16, start.x.max(end.x) as i16, start.y as i16);
            self.fill(Rect::new(left, y, right.saturating_add(1), y.saturating_add(1)), colour);
        } else {
            self.draw_at(&Line::new(start, end, colour), start);
        }
    }
}
