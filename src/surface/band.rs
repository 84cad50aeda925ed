//! What a shape paints on.

use crate::colour::Pixel;
use crate::geometry::{Point, Size, Window};
use crate::sys::{Area, Target};

/// As much of a surface as one segment reaches. Every pixel in the window lies within the target.
#[doc(hidden)]
#[derive(Debug)]
pub struct Band<'a> {
    pub(crate) target: Target<'a>,
    /// The offset that pixel (0, 0) would have, modulo 64 KiB.
    pub(crate) origin: u16,
    pub(crate) window: Window,
}

impl<'a> Band<'a> {
    /// The offset of a pixel. It wraps for one that is outside the window.
    #[inline(always)]
    pub(crate) fn offset<P: Pixel>(&self, at: Point) -> u16 {
        let row = (at.y as u16).wrapping_mul(self.target.pitch());
        self.origin.wrapping_add(row).wrapping_add((at.x as u16).wrapping_mul(P::DEPTH.bytes()))
    }

    /// A rectangle that the window has shown to be visible.
    #[inline(always)]
    pub(crate) fn area<P: Pixel>(&mut self, at: Point, size: Size) -> Area<'_, 'a> {
        let (offset, bytes) = (self.offset::<P>(at), size.width * P::DEPTH.bytes());
        Area { target: &mut self.target, offset, bytes, rows: size.height }
    }
}
