//! Lines, which have the same pixels clipped as whole.

use core::mem::swap;

use crate::colour::Pixel;
use crate::geometry::{Extent, Fit, Place, Point, Rect};
use crate::surface::{Band, Draw, Surface};
use crate::sys::{Stroke, loops};

struct Line<P> {
    end: Place,
    colour: P,
}

/// One axis of a line and of the window.
#[derive(Clone, Copy)]
struct Axis {
    start: i32,
    delta: i32,
    low: i32,
    high: i32,
    /// The bytes in a step along it.
    stride: u16,
}

impl Axis {
    /// The first and last counts of steps along it that are within the window.
    #[inline(always)]
    fn steps_inside(&self) -> (i32, i32) {
        let (to_low, to_high) = (self.low - self.start, self.high - 1 - self.start);
        let (first, last) = if self.delta < 0 { (-to_high, -to_low) } else { (to_low, to_high) };
        (first.max(0), last.min(self.delta.abs()))
    }

    #[inline(always)]
    fn reverse(&mut self) {
        (self.start, self.delta) = (self.start + self.delta, -self.delta);
    }
}

/// After `i` steps along the major axis, a line has taken `(i * rise + run / 2) / run` along the
/// minor. That fits 32 bits for any two points, and is solved for `i` at the window's edges.
#[inline(always)]
fn clip(major: &Axis, minor: &Axis, run: u32, rise: u32) -> Option<(u32, u32)> {
    let ((first, last), (lowest, highest)) = (major.steps_inside(), minor.steps_inside());
    if first > last || lowest > highest {
        return None;
    }
    let steps_before = |rises: i32| (rises as u32 * run - run / 2 - 1) / rise.max(1);
    let (mut first, mut last) = (first as u32, last as u32);
    if lowest > 0 {
        first = first.max(steps_before(lowest) + 1);
    }
    if (highest as u32) < rise {
        last = last.min(steps_before(highest + 1));
    }
    (first <= last).then_some((first, last))
}

#[inline(always)]
fn stroke(mut major: Axis, mut minor: Axis, origin: u16, is_inside: bool) -> Option<Stroke> {
    if major.delta.abs() < minor.delta.abs() {
        swap(&mut major, &mut minor);
    }
    if major.delta < 0 {
        major.reverse();
        minor.reverse();
    }
    let (run, rise) = ((major.delta as u32).max(1), minor.delta.unsigned_abs());
    let (first, last) =
        if is_inside { (0, major.delta as u32) } else { clip(&major, &minor, run, rise)? };
    let (mut risen, mut error) = (0, run / 2);
    if first > 0 {
        error += first * rise;
        (risen, error) = (error / run, error % run);
    }
    let minor_step = if minor.delta < 0 { minor.stride.wrapping_neg() } else { minor.stride };
    let minor_start = minor.start + if minor.delta < 0 { -(risen as i32) } else { risen as i32 };
    let offset = origin
        .wrapping_add(((major.start + first as i32) as u16).wrapping_mul(major.stride))
        .wrapping_add((minor_start as u16).wrapping_mul(minor.stride));
    let pixels = (last - first) as u16 + 1;
    Some(Stroke { error, rise, run, offset, pixels, major: major.stride, minor: minor_step })
}

impl<P: Pixel> Draw<P> for Line<P> {
    fn extent(&self, start: Place) -> (Place, Extent) {
        let Place { x, y } = self.end;
        let size = Extent { width: start.x.abs_diff(x) + 1, height: start.y.abs_diff(y) + 1 };
        (Place { x: start.x.min(x), y: start.y.min(y) }, size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, start: Place) {
        let (corner, size) = self.extent(start);
        match band.window.fit(corner, size) {
            Fit::Inside => self.paint_stroke(band, start, true),
            Fit::Cut => self.paint_clipped(band, start),
            Fit::Outside => {}
        }
    }
}

impl<P: Pixel> Line<P> {
    #[inline(never)]
    fn paint_clipped(&self, band: &mut Band, start: Place) {
        self.paint_stroke(band, start, false);
    }

    #[inline(always)]
    fn paint_stroke(&self, band: &mut Band, start: Place, is_inside: bool) {
        let axis =
            |start, end, low, high, stride| Axis { start, delta: end - start, low, high, stride };
        let window = band.window;
        let x = axis(start.x, self.end.x, window.left, window.right, P::DEPTH.bytes());
        let y = axis(start.y, self.end.y, window.top, window.bottom, band.target.pitch());
        if let Some(stroke) = stroke(x, y, band.origin, is_inside) {
            loops::line(&mut band.target, &stroke, self.colour.bits(), P::DEPTH);
        }
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Draws a line, both ends included. It has the same pixels from either end.
    #[inline(never)]
    pub fn line(&mut self, start: Point, end: Point, colour: P) {
        let line = Line { end: Place::new(end), colour };
        if start.y == end.y {
            let (left, right) = (start.x.min(end.x), start.x.max(end.x).saturating_add(1));
            self.fill(Rect::new(left, start.y, right, start.y.saturating_add(1)), colour);
        } else {
            self.draw(&line, start);
        }
    }
}
