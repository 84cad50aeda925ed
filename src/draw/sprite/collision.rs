//! Whether two sprites touch, pixel for pixel.

use blit13_formats::rle::{self, Run};

use super::Sprite;
use crate::geometry::{Place, Point};
use crate::raster::kernels::{Piece, pixels_meet, runs_meet};
use crate::sys::Far;

impl Sprite {
    /// Whether this sprite and another, each drawn at its point, would both cover some pixel.
    #[inline]
    pub fn collides(&self, at: Point, other: &Self, other_at: Point) -> bool {
        let by = Place::new(other_at) - Place::new(at);
        self.0.meets(&other.0, by).unwrap_or_else(|| self.collides_by_rows(other, by))
    }

    /// The same for any forms, with the other at a place from ours.
    #[cold]
    fn collides_by_rows(&self, other: &Self, by: Place) -> bool {
        let Some(shared) = self.0.area().clip(&other.0.area().moved(by)) else { return false };
        let (mut at, columns) = (shared.corner(), shared.right - shared.left);
        while at.y < shared.bottom {
            let mut rows = 1;
            let meet = match (self.row(at), other.row(at - by)) {
                (Row::Runs(ours, our_x, our_rows), Row::Runs(theirs, their_x, their_rows)) => {
                    rows = (shared.bottom - at.y).min(our_rows.min(their_rows));
                    runs_meet(ours, theirs, our_x - their_x, rows)
                }
                (Row::Pixels(ours), Row::Pixels(theirs)) => {
                    pixels_meet(ours, theirs, columns as u32)
                }
                (Row::Runs(runs, x, _), Row::Pixels(pixels))
                | (Row::Pixels(pixels), Row::Runs(runs, x, _)) => covers(runs, x, pixels, columns),
            };
            if meet {
                return true;
            }
            at.y += rows;
        }
        false
    }

    /// Its row from a place on, which counts from the hot spot.
    fn row(&self, at: Place) -> Row<'_> {
        let Some(mut piece) = self.0.first_piece() else {
            return Row::Pixels(self.0.source().far_at(at));
        };
        let Place { x, y } = at - self.0.area().corner();
        while !piece.rows().contains(&y) {
            piece = piece.next();
        }
        Row::Runs((piece, y - piece.rows().start), x, piece.rows().end - y)
    }
}

/// One row of a sprite, from the first column that two sprites share.
enum Row<'a> {
    /// Its piece with its number there, that column, and the most rows of the piece from it on.
    Runs((Piece<'a>, i32), i32, i32),
    Pixels(Far<'a>),
}

/// Whether a row's runs cover any that shows of some pixels, which start at its column `left`.
fn covers((piece, row): (Piece, i32), left: i32, pixels: Far, count: i32) -> bool {
    let mut far = piece.far().skip(rle::row_start(&piece.far(), row as u16));
    loop {
        let run = Run::read(&far, 0);
        let start = (i32::from(run.start) - left).max(0);
        let count = (i32::from(run.end) - left).min(count) - start;
        // All of a run shows, so the pixels need meet only themselves.
        let under = pixels.skip(start as u32);
        if count > 0 && pixels_meet(under, under, count as u32) {
            return true;
        }
        if run.is_last() {
            return false;
        }
        far = far.skip(run.stride().into());
    }
}
