//! A texture seen through a table.

use super::Texture;
use crate::far::FarArray;
use crate::geometry::{Extent, Place, Point, Rect, Size};
use crate::raster::{Draw, Primitive, Surface};

/// Rows of texels that a table picks, as in a tunnel or a lens. [`Texture::looked_up`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct LookedUp<'a> {
    texture: &'a Texture,
    table: &'a FarArray<u16>,
    first_row: u32,
    size: Size,
    shift: u16,
}

impl Texture {
    /// A picture with a pixel for each [offset](Self::offset) in a table, whose rows have a width. The
    /// shift is another offset, which is added to each. One that passes the bottom of a column goes on at
    /// the top of the next.
    ///
    /// ```
    /// use blit13::prelude::*;
    ///
    /// let texture = Texture::from_fn(Size::new(4, 4), |at| Index((at.x * 10 + at.y) as u8))?;
    /// let table = FarArray::from_slice(&[texture.offset(0, 0), texture.offset(3, 1)])?;
    /// let mut picture = Bitmap::new(Size::new(2, 1))?;
    /// picture.surface().draw(&texture.looked_up(&table, 2, texture.offset(2, 1)), Point::ZERO);
    /// assert_eq!(picture.pixel(Point::new(1, 0)), Some(Index(12)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn looked_up<'a>(
        &'a self,
        table: &'a FarArray<u16>,
        width: u16,
        shift: u16,
    ) -> LookedUp<'a> {
        let rows = table.len().checked_div(width.into()).unwrap_or(0).min(u16::MAX.into());
        LookedUp { texture: self, table, first_row: 0, size: Size::new(width, rows as u16), shift }
    }
}

impl LookedUp<'_> {
    /// Just one of its rows, or nothing if it lacks that.
    #[inline]
    #[must_use]
    pub fn row(self, row: u16) -> Self {
        let size = Size::new(self.size.width, (row < self.size.height).into());
        Self { first_row: self.first_row + u32::from(row), size, ..self }
    }
}

impl Draw for LookedUp<'_> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.size)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        let (size, (table, _)) = (Extent::new(self.size), self.table.far(..));
        let area = size.at(Place::new(at));
        surface.trace_as(
            || Primitive::Opaque,
            || area,
            |band| {
                band.each_row(&area, |row| {
                    let first =
                        (self.first_row + row.at().y as u32) * size.width + row.at().x as u32;
                    row.look_up(&self.texture.0, table.skip(first * 2), self.shift);
                });
            },
        );
    }
}
