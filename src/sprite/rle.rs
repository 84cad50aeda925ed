//! Run-length sprites.

use core::marker::PhantomData;
use core::mem;
use core::ops::Range;

use blit13_formats::rle::piece_rows;

use super::{Bitmap, View};
use crate::colour::{Index, Pixel};
use crate::error::Error;
use crate::geometry::{Extent, Place, Point, Size, Visible};
use crate::surface::{Band, Draw};
use crate::sys::{Area, Embedded, Hidden, Piece, Runs, loops, rarely, reread};

/// A sprite kept as runs of visible pixels, so that drawing it never looks at a transparent one.
///
/// It takes its visible pixels, about 11 bytes for each run, and two for each row.
///
/// ```
/// use blit13::prelude::*;
///
/// let ring = Rle::new(&Bitmap::from_bytes(Size::new(3, 1), &[7, 0, 7])?)?;
/// let mut picture = Bitmap::from_fn(Size::new(3, 1), |_| Index(1))?;
/// picture.surface().draw(&ring, Point::ZERO);
/// assert_eq!(picture.surface().pixel(Point::new(0, 0)), Some(Index(7)));
/// assert_eq!(picture.surface().pixel(Point::new(1, 0)), Some(Index(1)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Rle<P: Pixel = Index> {
    runs: Runs,
    pub(super) size: Extent,
    /// The most rows in a piece of the data.
    piece_rows: u16,
    /// Draws it, unless it is just one piece. It is a pointer so that a program whose art is all
    /// small does not carry that code.
    paint_pieces: Option<fn(&Self, &mut Band, Place)>,
    pixel: PhantomData<P>,
}

impl<P: Pixel> Rle<P> {
    /// Encodes a bitmap or a part of one, in which [`Pixel::KEY`] is transparent.
    pub fn new<'a>(pixels: impl Into<View<'a, P>>) -> Result<Self, Error> {
        pixels.into().encode(Self::encode)
    }

    /// The pixels must have no margin.
    pub(super) fn encode(pixels: View<P>) -> Result<Self, Error> {
        Ok(Self::from_runs(Runs::encode(&pixels.source().image::<P>())?, pixels.size()))
    }

    #[doc(hidden)]
    pub const fn embedded(runs: Embedded) -> Self {
        Self::from_runs(runs.runs(), Size::new(runs.width, runs.height))
    }

    const fn from_runs(runs: Runs, size: Size) -> Self {
        let piece_rows = piece_rows(size.width);
        let is_one_piece = size.area() > 0 && size.height <= piece_rows;
        let paint_pieces = if is_one_piece { None } else { Some(Self::paint_pieces as _) };
        Self { runs, size: Extent::new(size), piece_rows, paint_pieces, pixel: PhantomData }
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

    /// The piece that holds all its rows, if one does.
    #[inline(always)]
    pub(super) fn only_piece(&self) -> Option<Piece<'_>> {
        self.paint_pieces.is_none().then(|| self.runs.first_piece())
    }

    /// The piece that holds a row, the row's number in it, and the most rows from there on.
    pub(super) fn find_row(&self, mut row: u16) -> (Piece<'_>, u16, u16) {
        let mut piece = self.runs.first_piece();
        while row >= self.piece_rows {
            (piece, row) = (piece.next(), row - self.piece_rows);
        }
        (piece, row, self.piece_rows - row)
    }

    /// Draws the whole rows that end at the window's bottom, the first of them at an offset.
    #[inline(always)]
    pub(super) fn paint_rows(&self, band: &mut Band, at: Place, rows: Range<u32>, offset: u16) {
        if let Some(paint_pieces) = self.paint_pieces {
            rarely();
            let top = mem::replace(&mut band.window.top, at.y + rows.start as i32);
            paint_pieces(self, band, at);
            band.window.top = top;
        } else {
            let (bytes, hidden) =
                (self.size.width * P::DEPTH as u32, Hidden::NOTHING.and(0, rows.start));
            let to = Area { target: &mut band.target, offset, bytes, rows: rows.end - rows.start };
            loops::rle(to, self.runs.first_piece(), hidden, bytes);
        }
    }

    fn paint_pieces(&self, band: &mut Band, at: Place) {
        let Some(shown) = band.note(at, self.size) else { return };
        let (mut corner, Extent { width, .. }) = shown.extent();
        let (left, sprite_width) =
            ((corner.x - at.x) as u32 * P::DEPTH as u32, self.size.width * P::DEPTH as u32);
        while corner.y < shown.bottom {
            let (piece, row, rows) = self.find_row((corner.y - at.y) as u16);
            let height = u32::from(rows).min((shown.bottom - corner.y) as u32);
            let to = band.unnoted_area::<P>(Visible::whole(corner, Extent { width, height }));
            loops::rle(to, piece, Hidden::NOTHING.and(left, row.into()), sprite_width);
            corner.y += height as i32;
        }
    }
}

impl<P: Pixel> Draw<P> for Rle<P> {
    #[inline]
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        if let Some(paint_pieces) = self.paint_pieces {
            rarely();
            if !band.window.misses(at, &self.size) {
                paint_pieces(self, band, at);
            }
            return;
        }
        let mut hidden = Hidden::NOTHING;
        let hide = |columns, rows| hidden = hidden.and(columns * P::DEPTH as u32, rows);
        if let Some(visible) = band.window.cut(at, &self.size, hide) {
            let to = band.area::<P>(visible);
            loops::rle(
                to,
                self.runs.first_piece(),
                hidden,
                reread(&self.size.width) * P::DEPTH as u32,
            );
        }
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}
