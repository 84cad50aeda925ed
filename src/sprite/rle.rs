//! Run-length sprites.

use core::marker::PhantomData;

use blit13_formats::rle::piece_rows;

use super::{Bitmap, View};
use crate::colour::{Index, Pixel};
use crate::error::Error;
use crate::geometry::{Point, Rect, Size, Visible};
use crate::surface::{Band, Draw};
use crate::sys::{Piece, Runs, loops};

/// A sprite kept as runs of visible pixels, so that drawing it never looks at a transparent one.
///
/// It takes its visible pixels, about ten bytes for each run, and two for each row.
#[derive(Debug)]
pub struct Rle<P: Pixel = Index> {
    runs: Runs,
    size: Size,
    /// Whether it has pixels, and all of them in one piece.
    is_simple: bool,
    pixel: PhantomData<P>,
}

impl<P: Pixel> Rle<P> {
    /// Encodes a bitmap or a part of one, in which [`Pixel::KEY`] is transparent.
    pub fn new<'a>(pixels: impl Into<View<'a, P>>) -> Result<Self, Error> {
        let source = pixels.into().source();
        Ok(Self::from_runs(Runs::encode(&source.image::<P>())?, source.size))
    }

    const fn from_runs(runs: Runs, size: Size) -> Self {
        let is_simple = size.area() != 0 && size.height <= piece_rows(size.width);
        Self { runs, size, is_simple, pixel: PhantomData }
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        self.runs.size()
    }

    /// Its pixels, with [`Pixel::KEY`] where it is transparent.
    pub fn to_bitmap(&self) -> Result<Bitmap<P>, Error> {
        let mut bitmap = Bitmap::new(self.size)?;
        let mut surface = bitmap.surface();
        surface.clear(P::KEY);
        surface.draw(self, Point::ZERO);
        Ok(bitmap)
    }

    /// The piece that holds a row, and the row's number in it.
    pub(super) fn find_row(&self, mut row: u16) -> (Piece<'_>, u16) {
        let mut piece = self.runs.first_piece();
        while !self.is_simple && row >= piece_rows(self.size.width) {
            (piece, row) = (piece.next(), row - piece_rows(self.size.width));
        }
        (piece, row)
    }

    #[inline(never)]
    fn paint_clipped(&self, band: &mut Band, at: Point) {
        if let Some(visible) = band.window.clip(at, self.size) {
            self.paint_visible(band, visible);
        }
    }

    #[inline(always)]
    pub(super) fn paint_visible(&self, band: &mut Band, visible: Visible) {
        if self.is_simple {
            self.paint_piece(band, visible, self.runs.first_piece());
        } else {
            self.paint_pieces(band, visible);
        }
    }

    /// The rows that `visible` skips count from the top of the piece.
    #[inline(always)]
    fn paint_piece(&self, band: &mut Band, Visible { at, skip, size }: Visible, piece: Piece) {
        let area = band.area::<P>(at, size);
        if size.width == self.size.width {
            loops::rle_whole(area, piece, skip.height);
        } else {
            loops::rle_clipped(area, piece, skip.height, skip.width * P::DEPTH.bytes());
        }
    }

    #[cold]
    #[inline(never)]
    fn paint_pieces(&self, band: &mut Band, mut rest: Visible) {
        while rest.size.height > 0 {
            let mut part = rest;
            let piece;
            (piece, part.skip.height) = self.find_row(rest.skip.height);
            let rows = rest.size.height.min(piece_rows(self.size.width) - part.skip.height);
            part.size.height = rows;
            self.paint_piece(band, part, piece);
            rest.at.y += rows as i16;
            rest.skip.height += rows;
            rest.size.height -= rows;
        }
    }
}

impl<P: Pixel> Draw<P> for Rle<P> {
    #[inline]
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Point) {
        if band.window.holds(at, self.size) && self.is_simple {
            loops::rle_whole(band.area::<P>(at, self.size), self.runs.first_piece(), 0);
        } else {
            self.paint_clipped(band, at);
        }
    }
}
