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
        let (origin, room) = (self.start + at, lap - at);
        if room < self.span {
            Placed { origin, seam: Place { x: room % ROW, y: room / ROW }, lap }
        } else {
            Placed { origin, seam: Place { x: 0, y: i32::MAX }, lap: 0 }
        }
    }
}

fn distance(Place { x, y }: Place) -> i32 {
    y * ROW + x
}

impl Placed {
    /// Whether it is in one piece, so that the card can show it.
    pub fn is_whole(&self) -> bool {
        self.lap == 0
    }

    /// Its page on one side of a seam. If it is whole, that is the same on both.
    #[inline]
    pub fn page(&self, is_past_seam: bool) -> Page {
        Page::at(if is_past_seam { self.origin - self.lap } else { self.origin })
    }

    /// Cuts an area into pieces that are each on one side of its seam, and says which.
    #[inline]
    pub fn each_piece(&self, area: &Window, mut visit: impl FnMut(&Window, bool)) {
        let Place { x, y } = self.seam;
        if (area.top..area.bottom).contains(&y) {
            cut(area, x, y, &mut visit)
        } else {
            visit(area, area.top > y)
        }
    }
}

#[inline(never)]
fn cut(area: &Window, x: i32, y: i32, visit: &mut dyn FnMut(&Window, bool)) {
    let mut side = |side: Window, first_past: i32| {
        if side.left < side.right && side.top < first_past {
            visit(&Window { bottom: first_past, ..side }, false);
        }
        if side.left < side.right && first_past < side.bottom {
            visit(&Window { top: first_past, ..side }, true);
        }
    };
    side(Window { right: area.right.min(x), ..*area }, y + 1);
    side(Window { left: area.left.max(x), ..*area }, y);
}
