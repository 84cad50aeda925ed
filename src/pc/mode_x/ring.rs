//! Three copies of a view, which go round video memory as it scrolls.
//!
//! They are evenly spaced in a ring, so at most one runs past its end and on from its start. The card
//! cannot show that one, but it can serve as the clean copy that the others are restored from. So the
//! copies only change roles, and nothing is ever moved.

use super::screen::ROW;
use crate::geometry::{Place, Size, Window};
use crate::raster::kernels::Page;

/// The rows between one copy and the next, and so the most that the view can move in a frame and leave
/// the one that shows alone.
pub const SPARE_ROWS: u16 = 16;

/// All of it is in pixel addresses.
#[derive(Debug)]
pub struct Ring {
    start: i32,
    /// From one copy to the next.
    spacing: i32,
    /// From a copy's first pixel to just past its last.
    span: i32,
    /// Where the first copy is, from the start.
    turn: i32,
}

/// Where one copy lies.
#[derive(Clone, Copy)]
pub struct Placed {
    pub origin: i32,
    /// The pixel that is at the ring's start. It and those after it are a lap back.
    seam: Place,
    lap: i32,
}

impl Ring {
    pub fn new(start: i32, view: Size) -> Self {
        let rows = i32::from(view.height);
        let span = (rows - 1) * ROW + i32::from(view.width);
        Self { start, spacing: (rows + i32::from(SPARE_ROWS)) * ROW, span, turn: 0 }
    }

    /// Whether copies that have moved so far stay clear of one that has not.
    pub fn allows(by: Place) -> bool {
        distance(by).unsigned_abs() <= u32::from(SPARE_ROWS) * ROW as u32
    }

    pub fn scroll(&mut self, by: Place) {
        self.turn = (self.turn + distance(by)).rem_euclid(self.spacing * 3);
    }

    pub fn place(&self, copy: u8) -> Placed {
        let lap = self.spacing * 3;
        let at = (self.turn + i32::from(copy) * self.spacing) % lap;
        let room = lap - at;
        let seam =
            if room < self.span { Place { x: room % ROW, y: room / ROW } } else { Placed::NO_SEAM };
        Placed { origin: self.start + at, seam, lap }
    }
}

fn distance(Place { x, y }: Place) -> i32 {
    y * ROW + x
}

impl Placed {
    const NO_SEAM: Place = Place { x: 0, y: i16::MAX as i32 };

    /// Whether it is in one piece, so that the card can show it.
    pub fn is_whole(&self) -> bool {
        self.seam == Self::NO_SEAM
    }

    /// The page that has a piece.
    #[inline]
    pub fn page(&self, piece: &Window) -> Page {
        let is_past = (piece.top, piece.left) >= (self.seam.y, self.seam.x);
        Page::at(self.origin - if is_past { self.lap } else { 0 })
    }

    /// Cuts an area into pieces that are each on one side of its seam.
    #[inline]
    pub fn each_piece(&self, area: &Window, mut visit: impl FnMut(&Window)) {
        let Place { x, y } = self.seam;
        if (area.top..area.bottom).contains(&y) { cut(area, x, y, &mut visit) } else { visit(area) }
    }
}

fn cut(area: &Window, x: i32, y: i32, visit: &mut dyn FnMut(&Window)) {
    let sides = [
        Window { bottom: y, ..Window::POINTS },
        Window { left: 0, top: y, right: x, bottom: y + 1 },
        Window { left: x, top: y, bottom: y + 1, ..Window::POINTS },
        Window { top: y + 1, ..Window::POINTS },
    ];
    sides.iter().filter_map(|side| side.clip(area)).for_each(|piece| visit(&piece));
}
