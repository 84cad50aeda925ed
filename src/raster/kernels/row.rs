//! Stretches of one row that have been clipped.

use super::{Band, Texels, Walk, loops};
use crate::colour::Index;
use crate::geometry::{Place, Window};
use crate::sys::{Far, Target};

/// Some pixels side by side, all within a band's window.
pub struct Row<'a, 'b> {
    pub(super) target: &'a mut Target<'b>,
    pub(super) offset: u16,
    pub(super) count: u32,
    pub(super) at: Place,
}

impl<'b> Band<'b, Index> {
    /// Hands over each row that shows of an area. Their places count from its corner.
    #[inline]
    pub fn each_row(&mut self, area: &Window, mut paint: impl FnMut(Row<'_, 'b>)) {
        let Some(shown) = self.window.clip(area) else { return };
        let (mut offset, size) = (self.offset(shown.left, shown.top) as u16, shown.size());
        let (mut at, pitch) = (shown.corner() - area.corner(), self.target.pitch());
        for _ in 0..size.height {
            paint(Row { target: &mut self.target, offset, count: size.width, at });
            (offset, at.y) = (offset.wrapping_add(pitch), at.y + 1);
        }
    }
}

impl<'b> Row<'_, 'b> {
    /// Where its first pixel is.
    pub fn at(&self) -> Place {
        self.at
    }

    /// Fills it along a walk from a column and a row, in [`Gradient::ONE`](super::Gradient::ONE)s.
    #[inline]
    pub fn texture(self, walk: &Walk, [column, row]: [u32; 2]) {
        if self.count > 0 {
            loops::texture::row(self, walk, [column, row << walk.row_shift()]);
        }
    }

    /// Fills it with the texel at each offset in a table of words, plus a shift.
    #[inline]
    pub fn look_up(self, texels: &Texels, table: Far, shift: u16) {
        if self.count > 0 {
            loops::lookup::row(self, texels, table, shift);
        }
    }
}
