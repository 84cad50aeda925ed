//! The draws of effects that go straight on a canvas. One that is not in reach gets nothing.

use super::source::Frame;
use super::{Canvas, Pen, Picture, Texels, loops};
use crate::colour::{ColourMap, Index};
use crate::geometry::{Place, Point, Window};

/// What a picture's pixels are drawn as.
#[derive(Clone, Copy, Debug)]
pub enum Ink<'a> {
    Own,
    Flat(Index),
    Mapped(&'a ColourMap),
}

impl Canvas<'_, Index> {
    /// Draws runs that are in one piece with their corner at a place, mirrored across or down.
    #[inline]
    pub fn restyle(&mut self, picture: &Picture<Index>, at: Place, flips: [bool; 2], ink: Ink) {
        if self.takes.runs & picture.tags() != 0 {
            loops::restyle::runs(self, picture, at, flips, ink);
        }
    }

    /// Stretches a column of a texture over some rows from a place down. Returns whether it is in reach.
    #[inline]
    pub fn column(&mut self, texels: &Texels, column: u32, at: Place, rows: u16, pen: Pen) -> bool {
        if self.is_in_reach() && rows > 0 {
            let frame =
                Frame::new::<Index>(&Window { left: 0, top: 0, right: 1, bottom: rows.into() });
            loops::column::draw(self, &frame, at, texels, texels.offset(column, 0), pen);
        }
        self.is_in_reach()
    }

    #[inline]
    pub fn plot(&mut self, points: &[(Point, Index)]) {
        if self.is_in_reach() && !self.edges.is_empty() && !points.is_empty() {
            loops::points::plot(self, points);
        }
    }
}
