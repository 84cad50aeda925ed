//! Pixels to copy from, and the clipping that all blits share.

use blit13_formats::{Image, REACH};

use super::Band;
use crate::colour::Pixel;
use crate::geometry::{Point, Rect, Size};
use crate::sys::{Blit, Far};

/// Rows of pixels in far memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub far: Far<'a>,
    pub size: Size,
    pub pitch: u16,
    /// Whether there are pixels, and one segment register reaches them all.
    is_simple: bool,
}

impl<'a> Source<'a> {
    /// Rows that all lie within `bytes` of the first.
    #[inline(always)]
    pub fn new(far: Far<'a>, size: Size, pitch: u16, bytes: u32) -> Self {
        Self { far, size, pitch, is_simple: bytes.wrapping_sub(1) < REACH }
    }

    /// The pixels that are in a rectangle.
    #[inline]
    pub fn part<P: Pixel>(self, area: Rect) -> Self {
        let area = area.intersection(Rect::at(Point::ZERO, self.size));
        if area.is_empty() {
            return Self { size: Size::default(), is_simple: false, ..self };
        }
        let far = self.skip::<P>(Size::new(area.left as u16, area.top as u16));
        Self { far, size: area.size(), ..self }
    }

    pub fn image<P: Pixel>(self) -> Image<Far<'a>> {
        let Size { width, height } = self.size;
        Image { bytes: self.far, depth: P::DEPTH, width, height, pitch: self.pitch }
    }

    #[inline(always)]
    fn skip<P: Pixel>(&self, skip: Size) -> Far<'a> {
        let rows = u32::from(skip.height) * u32::from(self.pitch);
        self.far.skip(rows + u32::from(skip.width) * u32::from(P::DEPTH.bytes()))
    }

    /// Clips the pixels and hands what shows to an inner loop.
    #[inline(always)]
    pub fn blit<P: Pixel>(self, band: &mut Band, at: Point, inner_loop: impl Fn(Blit)) {
        if band.window.holds(at, self.size) && self.is_simple {
            let to = band.area::<P>(at, self.size);
            inner_loop(Blit { to, from: self.far, from_pitch: self.pitch });
        } else {
            self.blit_clipped::<P>(band, at, inner_loop);
        }
    }

    #[inline(never)]
    fn blit_clipped<P: Pixel>(self, band: &mut Band, at: Point, inner_loop: impl Fn(Blit)) {
        let Some(visible) = band.window.clip(at, self.size) else { return };
        let (mut from, mut at, mut rest) = (self.skip::<P>(visible.skip), visible.at, visible.size);
        if !self.is_simple {
            let most = Size::new(rest.width, REACH as u16 / self.pitch);
            while rest.height > most.height {
                inner_loop(Blit { to: band.area::<P>(at, most), from, from_pitch: self.pitch });
                from = from.skip(u32::from(most.height * self.pitch));
                at.y += most.height as i16;
                rest.height -= most.height;
            }
        }
        inner_loop(Blit { to: band.area::<P>(at, rest), from, from_pitch: self.pitch });
    }
}
