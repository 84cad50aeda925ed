//! Pixels to copy from, and the clipping that all blits share.

use blit13_formats::{Image, REACH};

use super::{Band, Draw};
use crate::colour::Pixel;
use crate::geometry::{Point, Rect, Size};
use crate::sys::loops::{self, Loop};
use crate::sys::{Blit, Far};

/// Rows of pixels in far memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub far: Far<'a>,
    pub size: Size,
    pub pitch: u16,
    /// Whether there are pixels, and one segment register reaches them all.
    pub is_simple: bool,
}

impl<'a> Source<'a> {
    /// Rows that all lie within `bytes` of the first.
    #[inline(always)]
    pub fn new(far: Far<'a>, size: Size, pitch: u16, bytes: u32) -> Self {
        Self { far, size, pitch, is_simple: bytes.wrapping_sub(1) < REACH }
    }

    /// The pixels that are in a rectangle.
    #[inline(never)]
    pub fn part<P: Pixel>(self, area: Rect) -> Self {
        let area = area.intersection(Rect::at(Point::ZERO, self.size));
        if area.is_empty() {
            return Self { size: Size::default(), is_simple: false, ..self };
        }
        Self { far: self.skip::<P>(area.left as u32, area.top as u32), size: area.size(), ..self }
    }

    pub fn image<P: Pixel>(self) -> Image<Far<'a>> {
        let Size { width, height } = self.size;
        Image { bytes: self.far, depth: P::DEPTH, width, height, pitch: self.pitch }
    }

    #[inline(always)]
    pub fn skip<P: Pixel>(&self, columns: u32, rows: u32) -> Far<'a> {
        self.far.skip(rows * u32::from(self.pitch) + columns * P::DEPTH as u32)
    }

    /// Clips the pixels and hands what shows to an inner loop.
    #[inline(never)]
    pub fn blit<P: Pixel>(&self, band: &mut Band, at: Point, inner_loop: Loop) {
        if !self.is_simple {
            self.blit_in_parts::<P>(band, at, inner_loop);
        } else if !self.blit_if_inside::<P>(band, at, inner_loop) {
            self.blit_part::<P>(band, at, inner_loop);
        }
    }

    /// Blits simple pixels if they need no clipping.
    #[inline(always)]
    pub fn blit_if_inside<P: Pixel>(&self, band: &mut Band, at: Point, inner_loop: Loop) -> bool {
        let Some(whole) = band.window.whole_of(at, self.size) else { return false };
        inner_loop.run(Blit { to: band.area::<P>(whole), from: self.far, from_pitch: self.pitch });
        true
    }

    #[inline(never)]
    fn blit_part<P: Pixel>(&self, band: &mut Band, at: Point, inner_loop: Loop) {
        self.blit_clipped::<P>(band, at, inner_loop);
    }

    /// Clips and blits pixels that one segment register reaches.
    #[inline(always)]
    pub fn blit_clipped<P: Pixel>(&self, band: &mut Band, at: Point, inner_loop: Loop) {
        if let Some(visible) = band.window.clip(at, self.size) {
            let from = self.skip::<P>(visible.skip_x, visible.skip_y);
            inner_loop.run(Blit { to: band.area::<P>(visible), from, from_pitch: self.pitch });
        }
    }

    #[cold]
    #[inline(never)]
    fn blit_in_parts<P: Pixel>(&self, band: &mut Band, mut at: Point, inner_loop: Loop) {
        let (mut part, mut rows_left) = (*self, self.size.height);
        while rows_left > 0 && i32::from(at.y) < band.window.bottom {
            part.size.height = rows_left.min(REACH as u16 / self.pitch.max(1));
            part.blit_part::<P>(band, at, inner_loop);
            part.far = part.skip::<P>(0, part.size.height.into());
            at.y += part.size.height as i16;
            rows_left -= part.size.height;
        }
    }
}

/// Opaque.
impl<P: Pixel> Draw<P> for Source<'_> {
    #[inline]
    fn extent(&self, at: Point) -> (Point, Size) {
        (at, self.size)
    }

    #[inline]
    fn paint(&self, band: &mut Band, at: Point) {
        self.blit::<P>(band, at, loops::COPY);
    }
}
