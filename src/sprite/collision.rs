//! Whether two sprites touch, pixel for pixel.

use blit13_formats::rle::{self, Run};

use super::best::Data;
use super::compiled::Compiled;
use super::{Rle, Sprite};
use crate::colour::Index;
use crate::geometry::{Extent, Place, Point, Window};
use crate::sys::Far;

/// A stretch of visible pixels, which may be empty, and whether it is the last in its row.
#[derive(Clone, Copy)]
struct Stretch {
    start: i32,
    end: i32,
    is_last: bool,
}

/// Reads a sprite's stretches from left to right, and on into the rows below.
struct Reader<'a> {
    data: &'a Data,
    /// The next run, in a sprite that has them.
    run: Far<'a>,
    /// How many rows `run` can go on for.
    rows_in_piece: u32,
    x: u16,
    y: u32,
    /// Where its column 0 is.
    shift: i32,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn new(sprite: &'a Sprite, y: u32, shift: i32) -> Self {
        Self { data: &sprite.data, run: Far::embedded(&[]), rows_in_piece: 0, x: 0, y, shift }
    }

    #[inline(always)]
    fn next(&mut self) -> Stretch {
        if self.rows_in_piece == 0
            && let Some(stretch) = self.seek()
        {
            return stretch;
        }
        let run = Run::read(&self.run, 0);
        self.run = self.run.skip(run.stride().into());
        self.rows_in_piece -= u32::from(run.is_last());
        let (start, end) = (i32::from(run.start) + self.shift, i32::from(run.end) + self.shift);
        Stretch { start, end, is_last: run.is_last() }
    }

    /// Finds the next row's runs; or, in plain pixels, the next stretch itself.
    #[inline(never)]
    fn seek(&mut self) -> Option<Stretch> {
        match self.data {
            Data::Compiled(Compiled { runs, .. }) | Data::Rle(runs) => {
                self.seek_runs(runs);
                None
            }
            Data::Keyed(bitmap) => {
                let columns =
                    bitmap.view().source().image::<Index>().run_from(self.x, self.y as u16);
                let is_last = columns.is_empty();
                (self.x, self.y) = if is_last { (0, self.y + 1) } else { (columns.end, self.y) };
                let [start, end] = [columns.start, columns.end].map(|x| i32::from(x) + self.shift);
                Some(Stretch { start, end, is_last })
            }
        }
    }

    #[inline(always)]
    fn seek_runs(&mut self, runs: &'a Rle) {
        let (piece, row, rows) = runs.find_row(self.y as u16);
        self.run = piece.far().skip(rle::row_start(&piece.far(), row));
        self.rows_in_piece = rows.into();
        self.y += self.rows_in_piece;
    }
}

impl Sprite {
    /// Whether this sprite and another, each drawn at its point, would both cover some pixel.
    #[inline(never)]
    pub fn collides(&self, at: Point, other: &Self, other_at: Point) -> bool {
        let (ours, theirs) = (self.corner(Place::new(at)), other.corner(Place::new(other_at)));
        let theirs = Place { x: theirs.x - ours.x, y: theirs.y - ours.y };
        let shared =
            Window::whole(Extent::new(self.size())).clip(theirs, Extent::new(other.size()));
        shared.is_some_and(|shared| {
            let mut readers = [
                Reader::new(self, shared.y as u32, 0),
                Reader::new(other, shared.skip_y, theirs.x),
            ];
            any_row_meets(&mut readers, shared.height)
        })
    }
}

#[inline(never)]
fn any_row_meets(readers: &mut [Reader; 2], rows: u32) -> bool {
    let [ours, theirs] = readers;
    for _ in 0..rows {
        let (mut a, mut b) = (ours.next(), theirs.next());
        loop {
            if a.start.max(b.start) < a.end.min(b.end) {
                return true;
            }
            if !a.is_last && (b.is_last || a.end < b.end) {
                a = ours.next();
            } else if !b.is_last {
                b = theirs.next();
            } else {
                break;
            }
        }
    }
    false
}
