//! The draws of rectangles on a canvas.
//!
//! One that gives `false` has drawn nothing: no one segment reaches the canvas or the picture, so the
//! caller must cut them up.

use core::ops::Range;

use blit13_formats::REACH;

use super::source::Frame;
use super::{Canvas, Loop, Picture, Source, loops};
use crate::colour::Pixel;
use crate::geometry::{Place, Point, Rect, Window};

impl<P: Pixel> Canvas<'_, P> {
    #[inline]
    pub fn fill(&mut self, area: &Rect, colour: P) -> bool {
        self.is_in_reach().then(|| loops::fill(self, area, colour.pattern())).is_some()
    }

    #[inline]
    pub fn outline(&mut self, area: &Rect, colour: P) -> bool {
        let (edges, window) = (Window::new(*area), &self.band.window);
        let sides = u16::from(edges.left >= window.left)
            | u16::from(edges.top >= window.top) << 1
            | u16::from(edges.right <= window.right) << 2
            | u16::from(edges.bottom <= window.bottom) << 3;
        self.is_in_reach().then(|| loops::outline(self, area, colour, sides)).is_some()
    }

    #[inline]
    pub fn line(&mut self, start: Point, end: Point, colour: P) -> bool {
        self.is_in_reach().then(|| loops::line(self, start, end, colour)).is_some()
    }

    #[inline]
    pub fn write_row(&mut self, at: Place, bytes: &[u8]) -> bool {
        let pixels = &bytes[..bytes.len() - bytes.len() % P::DEPTH as usize];
        self.takes.rows.then(|| loops::write_row(self, at, pixels)).is_some()
    }

    /// The clip window hides none of it.
    #[inline]
    pub fn read_row(&mut self, at: Place, bytes: &mut [u8]) -> bool {
        let whole = bytes.len() - bytes.len() % P::DEPTH as usize;
        self.takes.rows.then(|| loops::read_row(self, at, &mut bytes[..whole])).is_some()
    }

    #[inline]
    pub fn blit(&mut self, source: &Source<P>, at: Place, inner: Loop<P>) -> bool {
        (self.takes.pixels & source.tags != 0)
            .then(|| loops::blit(self, source, at, inner))
            .is_some()
    }

    #[inline]
    pub fn blit_picture(&mut self, picture: &Picture<P>, at: Place, inner: Loop<P>) -> bool {
        let can = self.takes.pixels & picture.tags() != 0;
        can.then(|| loops::blit_picture(self, picture, at, inner)).is_some()
    }

    #[inline]
    pub fn copy(&mut self, picture: &Picture<P>, at: Place) -> bool {
        (self.takes.pixels & picture.tags() != 0).then(|| loops::copy(self, picture, at)).is_some()
    }

    #[inline]
    pub fn runs(&mut self, picture: &Picture<P>, at: Place) -> bool {
        (self.takes.runs & picture.tags() != 0).then(|| loops::runs(self, picture, at)).is_some()
    }

    /// Draws pixels that no one segment reaches.
    pub fn blit_large(&mut self, source: &Source<P>, at: Place, inner: Loop<P>) -> bool {
        let Frame { bytes, rows, .. } = source.frame;
        if self.is_in_reach() && (1..=source.pitch).contains(&bytes) && rows as i32 > 0 {
            let strip = REACH / source.pitch.max(1);
            self.in_strips(self.window().top..self.window().bottom, strip, |canvas| {
                loops::blit(canvas, source, at, inner)
            });
        }
        self.is_in_reach()
    }

    /// Draws runs that are in any number of pieces.
    pub fn pieces(&mut self, picture: &Picture<P>, at: Place) -> bool {
        if self.is_in_reach()
            && let Some(mut piece) = picture.first_piece()
        {
            let Frame { bottom, rows, .. } = picture.frame();
            self.in_strips(at.y + bottom - rows as i32..at.y + bottom, piece.rows, |canvas| {
                loops::piece(canvas, picture, &piece, at);
                piece = piece.next();
            });
        }
        self.is_in_reach()
    }

    /// Draws with the prologue's window narrowed to a range of rows, so many at a time.
    fn in_strips(
        &mut self,
        Range { start: mut row, end }: Range<i32>,
        rows: u32,
        mut draw: impl FnMut(&mut Self),
    ) {
        let Window { top, bottom, .. } = self.band.window;
        while row < bottom.min(end) && rows > 0 {
            self.edges.top = row.max(top);
            row += rows as i32;
            self.edges.bottom = row.min(bottom);
            draw(self);
        }
        (self.edges.top, self.edges.bottom) = (top, bottom);
    }
}
