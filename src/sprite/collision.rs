//! Whether two sprites touch, pixel for pixel.

use blit13_formats::rle::{self, Run};

use super::Sprite;
use super::best::Data;
use super::compiled::Compiled;
use crate::colour::Index;
use crate::geometry::{Place, Point, Window};
use crate::sys::{Far, Piece, loops};

impl Sprite {
    /// Whether this sprite and another, each drawn at its point, would both cover some pixel.
    #[inline(never)]
    pub fn collides(&self, at: Point, other: &Self, other_at: Point) -> bool {
        let at = other.corner(Place::new(other_at)) - self.corner(Place::new(at));
        // Most sprites are compiled and small, and get by with no other call.
        if let (Data::Compiled(ours), Data::Compiled(theirs)) = (&self.data, &other.data) {
            let (ours, theirs) = (&ours.runs, &theirs.runs);
            if Window::whole(ours.size).misses(at, &theirs.size) {
                return false;
            }
            if let (Some(our_runs), Some(their_runs)) = (ours.only_piece(), theirs.only_piece()) {
                let (top, rows) = share(ours.size.height, at.y, theirs.size.height);
                return loops::runs_meet((our_runs, top), (their_runs, top - at.y), at.x, rows);
            }
        }
        self.meets(other, at)
    }

    /// The same for any forms, with the other's corner at a place from ours.
    #[inline(never)]
    fn meets(&self, other: &Self, at: Place) -> bool {
        let (ours, theirs) = (self.size(), other.size());
        let (left, columns) = share(ours.width.into(), at.x, theirs.width.into());
        let (top, rows) = share(ours.height.into(), at.y, theirs.height.into());
        let (mut y, bottom) = (top, top + rows);
        while y < bottom && columns > 0 {
            let mut rows = 1;
            let meet = match (self.row(left, y), other.row(left - at.x, y - at.y)) {
                (Row::Runs(ours, our_rows), Row::Runs(theirs, their_rows)) => {
                    rows = (bottom - y).min(our_rows.min(their_rows).into());
                    loops::runs_meet(ours, theirs, at.x, rows)
                }
                (Row::Pixels(ours), Row::Pixels(theirs)) => {
                    loops::pixels_meet(ours, theirs, columns as u32)
                }
                (Row::Runs(runs, _), Row::Pixels(pixels)) => covers(runs, left, pixels, columns),
                (Row::Pixels(pixels), Row::Runs(runs, _)) => {
                    covers(runs, left - at.x, pixels, columns)
                }
            };
            if meet {
                return true;
            }
            y += rows;
        }
        false
    }

    #[inline(never)]
    fn row(&self, x: i32, y: i32) -> Row<'_> {
        match &self.data {
            Data::Compiled(Compiled { runs, .. }) | Data::Rle(runs) => {
                let (piece, row, rows) = runs.find_row(y as u16);
                Row::Runs((piece, row.into()), rows)
            }
            Data::Keyed(bitmap) => {
                Row::Pixels(bitmap.view().source().skip::<Index>(x as u32, y as u32))
            }
        }
    }
}

/// One row of a sprite.
enum Row<'a> {
    /// Its piece with its number there, and the most rows of the piece from it on.
    Runs((Piece<'a>, i32), u16),
    /// Its pixels, from the first column that the two sprites share.
    Pixels(Far<'a>),
}

/// The start and the length of what two lengths share, if ours starts at 0. If they are apart,
/// it is not positive.
#[inline(always)]
fn share(ours: u32, at: i32, theirs: u32) -> (i32, i32) {
    let start = at.max(0);
    (start, (at + theirs as i32).min(ours as i32) - start)
}

/// Whether a row's runs cover any that shows of some pixels, which start at its column `left`.
#[inline(never)]
fn covers((piece, row): (Piece, i32), left: i32, pixels: Far, count: i32) -> bool {
    let mut far = piece.far().skip(rle::row_start(&piece.far(), row as u16));
    loop {
        let run = Run::read(&far, 0);
        let bytes = u32::from(run.end - run.start);
        let (start, count) = share(count as u32, i32::from(run.start) - left, bytes);
        // All of a run shows, so the pixels need meet only themselves.
        let under = pixels.skip(start as u32);
        if count > 0 && loops::pixels_meet(under, under, count as u32) {
            return true;
        }
        if run.is_last() {
            return false;
        }
        far = far.skip(run.stride().into());
    }
}
