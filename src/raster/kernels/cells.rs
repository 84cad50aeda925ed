//! The cells of a sheet, for drawing many of them in turn.

use core::num::NonZeroU32;

use super::Source;
use crate::colour::Pixel;
use crate::geometry::{Extent, Size, Window};
use crate::sys::Far;

/// The whole cells of a grid. They differ only in their first pixel, so the rest is worked out once.
pub struct Cells<'a, P> {
    cell: Source<'a, P>,
    first: Far<'a>,
    columns: NonZeroU32,
    count: u32,
    /// The bytes from a row of cells to the next.
    step: u32,
}

impl<'a, P: Pixel> Cells<'a, P> {
    /// Those of a sheet. One that has a margin has none.
    #[inline]
    pub fn new(sheet: &Source<'a, P>, size: Extent) -> Self {
        let Size { width, height } =
            if sheet.has_margin() { Size::new(0, 0) } else { sheet.size() };
        let columns = u32::from(width).checked_div(size.width).unwrap_or(0);
        let rows = u32::from(height).checked_div(size.height).unwrap_or(0);
        Self {
            cell: Source::new(sheet.far, &Window::whole(size), sheet.pitch),
            first: sheet.far,
            columns: NonZeroU32::new(columns).unwrap_or(NonZeroU32::MIN),
            count: columns * rows,
            step: size.height * sheet.pitch,
        }
    }

    /// One of them, counting along the rows.
    #[inline]
    pub fn get(&mut self, index: u32) -> Option<&Source<'a, P>> {
        (index < self.count).then(|| {
            let (row, column) = (index / self.columns, index % self.columns);
            self.cell.far = self.first.skip(row * self.step + column * self.cell.frame.bytes);
            &self.cell
        })
    }
}
