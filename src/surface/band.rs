//! What a shape paints on.

use blit13_formats::Depth;

use crate::colour::{Index, Pixel};
use crate::geometry::{Extent, Place, Visible, Window};
use crate::sys::{Area, Target, loops};

/// As much of a surface as one segment reaches. Every pixel in the window lies within the target.
///
/// No other crate can name it, and so none can implement [`Draw`](super::Draw) or call `paint`.
#[derive(Debug)]
#[repr(C)]
pub struct Band<'a> {
    /// It comes first so that the loops can be handed the band's own address.
    pub(crate) target: Target<'a>,
    /// The offset that pixel (0, 0) would have, modulo 64 KiB.
    pub(crate) origin: u16,
    pub(crate) window: Window,
}

impl<'a> Band<'a> {
    /// The offset of a pixel. It wraps for one that is outside the window.
    #[inline(always)]
    pub(crate) fn offset<P: Pixel>(&self, x: i32, y: i32) -> u16 {
        let row = (y as u16).wrapping_mul(self.target.pitch());
        self.origin.wrapping_add(row).wrapping_add((x as u16).wrapping_mul(P::DEPTH.bytes()))
    }

    /// The rectangle that the window has shown to be visible, to draw on. A back buffer notes it.
    #[inline(always)]
    pub(crate) fn area<P: Pixel>(&mut self, visible: Visible) -> Area<'_, 'a> {
        let mut area = self.unnoted_area::<P>(visible);
        if P::DEPTH == Depth::Byte {
            loops::note(&mut area);
        }
        area
    }

    #[inline(always)]
    pub(crate) fn unnoted_area<P: Pixel>(&mut self, visible: Visible) -> Area<'_, 'a> {
        let offset = self.offset::<P>(visible.x, visible.y);
        let bytes = visible.width * P::DEPTH as u32;
        Area { target: &mut self.target, offset, bytes, rows: visible.height }
    }

    #[inline(always)]
    pub(crate) fn is_noting(&self) -> bool {
        self.target.marks().is_some()
    }

    /// What shows of a rectangle, if any does. A back buffer notes it.
    #[inline(never)]
    pub(crate) fn note(&mut self, corner: Place, size: Extent) -> Option<Window> {
        let visible = self.window.clip(corner, size)?;
        self.area::<Index>(visible);
        Some(visible.window())
    }

    /// Has what shows of a rectangle painted. A back buffer notes that, and not its parts.
    #[inline(always)]
    pub(crate) fn noted(
        &mut self,
        corner: Place,
        size: Extent,
        paint: impl FnOnce(&mut Self, &Window),
    ) {
        if let Some(area) = &self.note(corner, size) {
            let marks = self.target.marks();
            self.target.note_in(None);
            paint(self, area);
            self.target.note_in(marks);
        }
    }
}
