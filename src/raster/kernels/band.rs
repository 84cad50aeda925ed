//! What glyphs and polygons are drawn on.

use core::marker::PhantomData;

use super::loops;
use crate::colour::Pixel;
use crate::geometry::{Place, Window};
use crate::sys::{Far, Target};

/// A clip window and its memory. A [`Canvas`](super::Canvas) lends it only if one segment reaches
/// every pixel.
#[derive(Debug)]
#[repr(C)] // The loops read it.
pub struct Band<'a, P> {
    pub(super) target: Target<'a>,
    /// The offset that pixel (0, 0) would have.
    pub(super) origin: i32,
    pub(super) window: Window,
    pub(super) pixel: PhantomData<P>,
}

impl<P: Pixel> Band<'_, P> {
    pub const GLYPH_WIDTH: i32 = 8;

    /// The offset of a pixel. It wraps for one that is outside the window.
    pub(super) fn offset(&self, x: i32, y: i32) -> u32 {
        let row = y.wrapping_mul(self.target.pitch().into());
        self.origin.wrapping_add(row).wrapping_add(x.wrapping_mul(P::DEPTH as i32)) as u32
    }

    /// Draws a line of text. A glyph is a byte a row, with its leftmost pixel in the top bit.
    /// Each is `advance` pixels from the last.
    pub fn glyphs<'f>(
        &mut self,
        mut at: Place,
        [advance, height]: [u8; 2],
        line: &str,
        glyph: impl Fn(char) -> Far<'f>,
        colour: P,
    ) {
        let Window { left, right, .. } = self.window;
        let top = self.window.top.max(at.y);
        let Ok(rows @ 1..) = u16::try_from(self.window.bottom.min(at.y + i32::from(height)) - top)
        else {
            return;
        };
        let mut origin = self.offset(at.x, top) as u16;
        for character in line.chars() {
            if at.x >= right {
                return;
            }
            if character != ' ' && at.x + Self::GLYPH_WIDTH > left {
                let mut columns = 0xFF;
                if at.x < left {
                    columns >>= left - at.x;
                }
                if at.x + Self::GLYPH_WIDTH > right {
                    columns &= !(0xFF >> (right - at.x));
                }
                let bits = (glyph(character).skip((top - at.y) as u32), rows);
                loops::glyph(&mut self.target, origin, bits, columns, colour.bits(), P::DEPTH);
            }
            at.x += i32::from(advance);
            origin = origin.wrapping_add(u16::from(advance) * P::DEPTH.bytes());
        }
    }
}
