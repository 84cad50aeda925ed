//! Run-length sprites.

use core::marker::PhantomData;

use blit13_formats::rle::piece_rows;

use super::{Bitmap, View};
use crate::colour::{Index, Pixel};
use crate::error::Error;
use crate::geometry::{Extent, Fit, Place, Point, Size, Visible};
use crate::surface::{Band, Draw};
use crate::sys::{Embedded, Piece, Runs, loops};

/// A sprite kept as runs of visible pixels, so that drawing it never looks at a transparent one.
///
/// It takes its visible pixels, about ten bytes for each run, and two for each row.
#[derive(Debug)]
pub struct Rle<P: Pixel = Index> {
    runs: Runs,
    pub(super) size: Extent,
    /// The most rows in a piece of the data.
    piece_rows: u16,
    /// Whether it has pixels, and all of them in one piece.
    is_simple: bool,
    pixel: PhantomData<P>,
}

impl<P: Pixel> Rle<P> {
    /// Encodes a bitmap or a part of one, in which [`Pixel::KEY`] is transparent.
    pub fn new<'a>(pixels: impl Into<View<'a, P>>) -> Result<Self, Error> {
        let source = pixels.into().source();
        Ok(Self::from_runs(Runs::encode(&source.image::<P>())?, source.size.size()))
    }

    #[doc(hidden)]
    pub const fn embedded(runs: Embedded) -> Self {
        Self::from_runs(runs.runs(), Size::new(runs.width, runs.height))
    }

    const fn from_runs(runs: Runs, size: Size) -> Self {
        let piece_rows = piece_rows(size.width);
        let is_simple = size.area() > 0 && size.height <= piece_rows;
        Self { runs, size: Extent::new(size), piece_rows, is_simple, pixel: PhantomData }
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size.size()
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        self.runs.size()
    }

    /// Its pixels, with [`Pixel::KEY`] where it is transparent.
    pub fn to_bitmap(&self) -> Result<Bitmap<P>, Error> {
        let mut bitmap = Bitmap::new(self.size())?;
        let mut surface = bitmap.surface();
        surface.clear(P::KEY);
        surface.draw(self, Point::ZERO);
        Ok(bitmap)
    }

    /// The piece that holds a row, the row's number in it, and the most rows from there on.
    pub(super) fn find_row(&self, mut row: u16) -> (Piece<'_>, u16, u16) {
        let mut piece = self.runs.first_piece();
        while row >= self.piece_rows {
            (piece, row) = (piece.next(), row - self.piece_rows);
        }
        (piece, row, self.piece_rows - row)
    }

    #[inline(always)]
    pub(super) fn paint_clipped(&self, band: &mut Band, at: Place) {
        if self.is_simple {
            paint_piece::<P>(self.runs.first_piece(), band, at, self.size);
        } else {
            self.paint_pieces(band, at);
        }
    }

    /// Draws whole rows from `first_row` on, down to the window's bottom, which cuts the sprite
    /// below that row.
    #[inline(always)]
    pub(super) fn paint_from(&self, band: &mut Band, at: Place, first_row: u32) {
        let (top, y) = (band.window.top, at.y + first_row as i32);
        if self.is_simple {
            let size = Extent { height: (band.window.bottom - y) as u32, ..self.size };
            let area = band.area::<P>(Visible::whole(Place { y, ..at }, size));
            loops::rle_whole(area, self.runs.first_piece(), first_row);
        } else {
            band.window.top = y;
            self.paint_pieces(band, at);
            band.window.top = top;
        }
    }

    #[cold]
    #[inline(never)]
    fn paint_pieces(&self, band: &mut Band, mut at: Place) {
        let (mut piece, mut rows_left) = (self.runs.first_piece(), self.size.height);
        while rows_left > 0 && at.y < band.window.bottom {
            let rows = rows_left.min(self.piece_rows.into());
            paint_piece::<P>(piece, band, at, Extent { height: rows, ..self.size });
            (piece, at.y, rows_left) = (piece.next(), at.y + rows as i32, rows_left - rows);
        }
    }
}

#[inline(never)]
fn paint_piece<P: Pixel>(piece: Piece, band: &mut Band, at: Place, size: Extent) {
    let Some(visible) = band.window.clip(at, size) else { return };
    let area = band.area::<P>(visible);
    if visible.width == size.width {
        loops::rle_whole(area, piece, visible.skip_y);
    } else {
        let [left, width] = [visible.skip_x, size.width].map(|pixels| pixels * P::DEPTH as u32);
        loops::rle_clipped(area, piece, visible.skip_y, left, width);
    }
}

impl<P: Pixel> Draw<P> for Rle<P> {
    #[inline]
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        match band.window.fit_columns(at, self.size) {
            Fit::Outside => {}
            Fit::Inside if self.is_simple => {
                if let Some(visible) = band.window.clip_rows(at, self.size) {
                    loops::rle_whole(
                        band.area::<P>(visible),
                        self.runs.first_piece(),
                        visible.skip_y,
                    );
                }
            }
            _ => self.paint_clipped(band, at),
        }
    }
}
