//! Drawing a picture at another size.

use core::ops::Range;

use super::{Band, Pen, Piece, Source, loops};
use crate::colour::Index;
use crate::geometry::{Place, Window};

/// How one side of a picture lies along the surface.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// Where it starts, and its length, which is under 32,768.
    pub start: i32,
    pub length: u32,
    /// The same in the picture, which has at most 4096 pixels each way.
    pub first: i32,
    pub pixels: u32,
    pub is_mirrored: bool,
}

/// Some of a picture, which one segment reaches.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Pixels(&'a Source<'a, Index>),
    /// With their width.
    Runs(Piece<'a>, u32),
}

/// The pixels of a part that land on those of a side in turn. The Nth is `first + (at + N * rise) / run`.
#[derive(Clone, Copy)]
#[repr(C)] // The loops read it.
pub(super) struct Steps {
    pub first: i32,
    pub at: u32,
    pub rise: u32,
    /// Not 0.
    pub run: u32,
    pub count: i32,
    /// 1, or -1 if it runs from the far end.
    pub direction: i32,
    /// Where it starts, between two pixels of the surface.
    pub edge: i32,
}

impl Part<'_> {
    /// The widest runs that can be stretched.
    pub const MOST_RUN_COLUMNS: u32 = 640;
}

impl Scale {
    /// How many pixels of the surface, from the picture's start, come before one of its own.
    #[inline]
    fn before(&self, pixel: i32) -> i32 {
        match pixel - self.first {
            ..=0 => 0,
            pixels if pixels as u32 >= self.pixels => self.length as i32,
            pixels => {
                ((pixels as u32 * self.length * 2 + self.pixels - 1) / (self.pixels * 2)) as i32
            }
        }
    }

    /// What a range of the picture's pixels covers.
    #[inline]
    pub fn cover(&self, pixels: Range<i32>) -> Range<i32> {
        let (first, end) = (self.before(pixels.start), self.before(pixels.end));
        let far_end = self.start + self.length as i32;
        if self.is_mirrored {
            far_end - end..far_end - first
        } else {
            self.start + first..self.start + end
        }
    }

    /// The steps for what a window shows of a range of pixels, in a part that starts at one of them.
    #[inline]
    fn steps(&self, pixels: Range<i32>, window: Range<i32>, part: i32) -> Steps {
        let covered = self.cover(pixels);
        let (start, end) = (covered.start.max(window.start), covered.end.min(window.end));
        let (edge, hidden, direction) = match self.is_mirrored {
            true => (end, self.start + self.length as i32 - end, -1),
            false => (start, start - self.start, 1),
        };
        let at = ((hidden * 2 + 1) as u32).wrapping_mul(self.pixels);
        let (rise, run) = (self.pixels * 2, (self.length * 2).max(1));
        Steps { first: self.first - part, at, rise, run, count: end - start, direction, edge }
    }
}

/// A part to draw at another size.
pub struct Stretch<'a> {
    pub scales: &'a [Scale; 2],
    pub part: Part<'a>,
    /// The picture's pixel that the part starts with.
    pub corner: Place,
    /// The picture's pixels to draw, which the part has.
    pub area: Window,
    pub pen: Pen<'a>,
}

impl Band<'_, Index> {
    #[inline(never)]
    pub fn stretch(
        &mut self,
        Stretch { scales: [across, down], part, corner, area, pen }: &Stretch,
    ) {
        let is_sound = match *part {
            Part::Pixels(source) => source.is_one_band(),
            Part::Runs(_, width) => width <= Part::MOST_RUN_COLUMNS,
        };
        let Window { left, top, right, bottom } = self.window;
        let mut columns = across.steps(area.left..area.right, left..right, corner.x);
        let rows = down.steps(area.top..area.bottom, top..bottom, corner.y);
        if is_sound && columns.count > 0 && rows.count > 0 {
            let offset = self.offset(columns.edge, rows.edge + (rows.direction >> 1));
            loops::stretch::draw(&mut self.target, offset, part, &mut columns, &rows, *pen);
        }
    }
}
