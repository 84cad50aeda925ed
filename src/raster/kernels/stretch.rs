//! Drawing a picture at another size.

use core::ops::Range;

use blit13_formats::divide;

use super::{Band, Pen, Piece, Source, loops};
use crate::colour::Index;
use crate::geometry::Window;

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
    /// With the place of the whole picture's runs.
    Runs(Piece<'a>, &'a Window),
}

/// The pixels of a part that land on those of a side in turn, with 32 bits of fraction. Rounding
/// both up makes them exact.
#[derive(Clone, Copy)]
#[repr(C)] // The loops read it.
pub(super) struct Steps {
    pub fraction: u32,
    pub whole: u32,
    pub step_fraction: u32,
    pub step_whole: u32,
    /// Not 0.
    pub count: u32,
    /// 1, or -1 if it runs from the far end.
    pub direction: i32,
}

impl Part<'_> {
    /// The widest runs that can be stretched.
    pub const MOST_RUN_COLUMNS: u32 = 640;
    /// The widest strip that is drawn in one go.
    pub(super) const STRIP: i32 = 320;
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

    /// The steps for a range that it covers, in a part that starts at one of its pixels.
    #[inline(never)]
    fn steps(&self, Range { start, end }: Range<i32>, part: i32) -> Steps {
        let hidden = if self.is_mirrored {
            self.start + self.length as i32 - end
        } else {
            start - self.start
        };
        let halves = (self.length * 2).max(1);
        let split = |it: u32| (it / halves, divide(u64::from(it % halves) << 32, halves) + 1);
        let (whole, fraction) = split((hidden as u32 * 2 + 1) * self.pixels);
        let (step_whole, step_fraction) = split(self.pixels * 2);
        let whole = whole.wrapping_add_signed(self.first - part);
        let (count, direction) = ((end - start) as u32, if self.is_mirrored { -1 } else { 1 });
        Steps { fraction, whole, step_fraction, step_whole, count, direction }
    }
}

impl Band<'_, Index> {
    /// Draws a part on an area that it covers.
    pub fn stretch(&mut self, area: &Window, part: Part, [across, down]: &[Scale; 2], pen: Pen) {
        let Some(shown) = self.window.clip(area) else { return };
        let (corner, is_sound) = match part {
            Part::Pixels(source) => (source.area().corner(), source.is_in_reach()),
            Part::Runs(piece, all) => {
                let top = all.top + piece.rows().start;
                (Window { top, ..*all }.corner(), all.size().width <= Part::MOST_RUN_COLUMNS)
            }
        };
        let rows = down.steps(shown.top..shown.bottom, corner.y);
        let first_row = if down.is_mirrored { shown.bottom - 1 } else { shown.top };
        let mut left = shown.left;
        while is_sound && left < shown.right {
            let right = shown.right.min(left + Part::STRIP);
            let (columns, offset) =
                (across.steps(left..right, corner.x), self.offset(left, first_row));
            loops::stretch::strip(&mut self.target, offset as u16, part, [columns, rows], pen);
            left = right;
        }
    }
}
