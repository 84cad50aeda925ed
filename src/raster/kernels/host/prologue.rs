//! The start of every draw of a rectangle: it rejects or clips, marks, and finds the first pixel.

use core::ops::Range;

use super::super::Canvas;
use super::super::source::Frame;
use crate::colour::Pixel;
use crate::geometry::{Place, Rect, Window};
use crate::sys::Target;

#[derive(Debug)]
pub struct Door;

impl Door {
    pub fn new() -> Self {
        Self
    }
}

/// What shows of a frame, which is not empty.
pub(super) struct Area<'a, 'b> {
    pub target: &'a mut Target<'b>,
    /// The offset of its top left byte.
    pub offset: u16,
    pub bytes: u32,
    pub rows: u32,
    /// What the window hides of the frame's left, and of its top.
    pub hidden_bytes: u32,
    pub hidden_rows: u32,
}

impl Area<'_, '_> {
    pub fn each_row(&self) -> Range<u32> {
        0..self.rows
    }

    pub fn row(&mut self, row: u32) -> &mut [u8] {
        let offset = u32::from(self.offset) + row * u32::from(self.target.pitch());
        self.target.span(offset, self.bytes)
    }
}

/// What shows of a frame at a point, if any does.
pub(super) fn clip<P: Pixel>(canvas: &Canvas<P>, frame: &Frame, at: Place) -> Option<Window> {
    let area = frame.area::<P>().moved(at);
    assert!(canvas.is_in_reach() && !area.is_empty(), "the prologue cannot take this draw");
    Window { top: canvas.edges.top, bottom: canvas.edges.bottom, ..*canvas.window() }.clip(&area)
}

/// Where an area of the canvas is.
pub(super) fn locate<'a, 'b, P: Pixel>(
    canvas: &'a mut Canvas<'b, P>,
    area: &Window,
) -> Area<'a, 'b> {
    let offset =
        canvas.band.offset(area.left, area.top).try_into().expect("a row leaves its segment");
    let Frame { bytes, rows, .. } = Frame::new::<P>(area);
    Area { target: &mut canvas.band.target, offset, bytes, rows, hidden_bytes: 0, hidden_rows: 0 }
}

pub(super) fn enter<'a, 'b, P: Pixel>(
    canvas: &'a mut Canvas<'b, P>,
    frame: &Frame,
    at: Place,
) -> Option<Area<'a, 'b>> {
    let shown = clip(canvas, frame, at)?;
    let hidden = shown.corner() - frame.area::<P>().corner() - at;
    super::mark(canvas, &shown);
    let (hidden_bytes, hidden_rows) = (hidden.x as u32 * P::DEPTH as u32, hidden.y as u32);
    Some(Area { hidden_bytes, hidden_rows, ..locate(canvas, &shown) })
}

pub(super) fn enter_rect<'a, 'b, P: Pixel>(
    canvas: &'a mut Canvas<'b, P>,
    area: &Rect,
) -> Option<Area<'a, 'b>> {
    let area = Some(Window::new(*area)).filter(|area| !area.is_empty())?;
    enter(canvas, &Frame::new::<P>(&area), Place::ZERO)
}
