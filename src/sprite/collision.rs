//! Whether two sprites touch, pixel for pixel.

use core::ops::Range;

use blit13_formats::Image;
use blit13_formats::rle::{self, Run};

use super::Sprite;
use super::best::Data;
use super::compiled::Compiled;
use crate::colour::Index;
use crate::geometry::{Place, Point};
use crate::sys::Far;

/// The stretches of visible pixels in one row of a sprite, from the left.
enum Row<'a> {
    Runs(Option<Far<'a>>),
    Pixels { image: Image<Far<'a>>, x: u16, y: u16 },
}

impl<'a> Row<'a> {
    fn new(sprite: &'a Sprite, y: u16) -> Self {
        match &sprite.data {
            Data::Compiled(Compiled { runs, .. }) | Data::Rle(runs) => {
                let (piece, row) = runs.find_row(y);
                Self::Runs(Some(piece.far().skip(rle::row_start(&piece.far(), row))))
            }
            Data::Keyed(bitmap, _) => {
                Self::Pixels { image: bitmap.view().source().image::<Index>(), x: 0, y }
            }
        }
    }

    /// The next stretch, moved right by `shift`.
    #[inline(never)]
    fn next(&mut self, shift: i32) -> Option<Range<i32>> {
        let columns = match self {
            Self::Runs(next) => {
                let header = (*next)?;
                let run = Run::read(&header, 0);
                *next = (!run.is_last()).then(|| header.skip(run.stride().into()));
                run.start..run.end
            }
            Self::Pixels { image, x, y } => {
                let columns = image.run_from(*x, *y);
                *x = columns.end;
                columns
            }
        };
        (!columns.is_empty())
            .then(|| i32::from(columns.start) + shift..i32::from(columns.end) + shift)
    }

    /// Whether the row shares a column with one that starts `shift` further right.
    fn meets(mut self, mut other: Self, shift: i32) -> bool {
        let (mut ours, mut theirs) = (self.next(0), other.next(shift));
        while let (Some(a), Some(b)) = (&ours, &theirs) {
            if a.end <= b.start {
                ours = self.next(0);
            } else if b.end <= a.start {
                theirs = other.next(shift);
            } else {
                return true;
            }
        }
        false
    }
}

impl Sprite {
    /// Whether this sprite and another, each drawn at its point, would both cover some pixel.
    pub fn collides(&self, at: Point, other: &Self, other_at: Point) -> bool {
        let (ours, theirs) = (self.corner(Place::new(at)), other.corner(Place::new(other_at)));
        let (right, down) = (theirs.x - ours.x, theirs.y - ours.y);
        let shared = |shift: i32, ours: u16, theirs: u16| {
            shift.max(0)..(shift + i32::from(theirs)).min(ours.into())
        };
        !shared(right, self.size().width, other.size().width).is_empty()
            && shared(down, self.size().height, other.size().height)
                .any(|y| Row::new(self, y as u16).meets(Row::new(other, (y - down) as u16), right))
    }
}
