//! Pixels that a program works out for itself.

use super::Surface;
use crate::colour::Pixel;
use crate::geometry::{Point, Rect};

/// The most pixels in a span.
const SPAN: usize = 320;

impl<P: Pixel> Surface<'_, P> {
    /// Has what shows of a rectangle painted, in spans of up to 320 pixels, row by row. `paint` gets
    /// the place of a span's first pixel, and must set them all.
    ///
    /// ```
    /// use blit13::prelude::*;
    ///
    /// let mut picture = Bitmap::new(Size::new(8, 8))?;
    /// picture.surface().paint_spans(Rect::new(-100, 2, 100, 4), |first, span| {
    ///     for (x, pixel) in (first.x..).zip(span) {
    ///         *pixel = Index((x ^ first.y) as u8);
    ///     }
    /// });
    /// assert_eq!(picture.pixel(Point::new(5, 3)), Some(Index(6)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn paint_spans(&mut self, area: Rect, mut paint: impl FnMut(Point, &mut [P])) {
        self.each_span(area, false, &mut paint);
    }

    /// Has each pixel that shows of a rectangle worked out, row by row. `colour` can read far arrays and
    /// textures, and make any other call.
    ///
    /// ```
    /// use blit13::prelude::*;
    ///
    /// let mut picture = Bitmap::new(Size::new(8, 8))?;
    /// picture.surface().paint_pixels(Rect::new(0, 0, 8, 8), |at| Index((at.x ^ at.y) as u8));
    /// assert_eq!(picture.pixel(Point::new(5, 3)), Some(Index(6)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn paint_pixels(&mut self, area: Rect, mut colour: impl FnMut(Point) -> P) {
        // Only as an argument is the span known not to hold what `colour` reads, which is then read just once.
        #[inline(never)]
        fn paint<P>(mut at: Point, span: &mut [P], colour: &mut impl FnMut(Point) -> P) {
            for pixel in span {
                *pixel = colour(at);
                at.x = at.x.wrapping_add(1);
            }
        }
        self.paint_spans(area, |at, span| paint(at, span, &mut colour));
    }

    /// Like [`Self::paint_spans`], but each span starts with the pixels that are there. Reading the screen itself is
    /// slow on a real card.
    pub fn change_spans(&mut self, area: Rect, mut change: impl FnMut(Point, &mut [P])) {
        self.each_span(area, true, &mut change);
    }

    fn each_span(&mut self, area: Rect, reads: bool, paint: &mut dyn FnMut(Point, &mut [P])) {
        let shown = area.intersection(self.clip());
        if shown.is_empty() {
            return;
        }
        let mut pixels = [P::zeroed(); SPAN];
        for y in shown.top..shown.bottom {
            for x in (shown.left..shown.right).step_by(SPAN) {
                let span = &mut pixels[..SPAN.min((shown.right - x) as usize)];
                let first = Point::new(x, y);
                if reads {
                    self.read_row(first, bytemuck::cast_slice_mut(span));
                }
                paint(first, span);
                self.write_row(first, bytemuck::cast_slice(span));
            }
        }
    }
}
