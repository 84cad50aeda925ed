//! A column of a texture, stretched.

use super::Texture;
use crate::colour::ColourMap;
use crate::geometry::{Place, Point, Rect, Size};
use crate::raster::kernels::Pen;
use crate::raster::{Draw, Surface};

/// One pixel's width of a wall, to draw at its top. [`Texture::column`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    texture: &'a Texture,
    column: i32,
    height: u16,
    pen: Pen<'a>,
}

impl Texture {
    /// One of its columns, which wrap, stretched to a height.
    #[inline]
    pub fn column(&self, column: i32, height: u16) -> Column<'_> {
        Column { texture: self, column, height, pen: Pen { is_keyed: false, map: None } }
    }
}

impl<'a> Column<'a> {
    /// Makes index 0 transparent.
    #[inline]
    #[must_use]
    pub fn keyed(self) -> Self {
        Self { pen: Pen { is_keyed: true, ..self.pen }, ..self }
    }

    /// Draws each index as the one that a map has for it.
    #[inline]
    #[must_use]
    pub fn through(self, map: &'a ColourMap) -> Self {
        Self { pen: Pen { map: Some(map), ..self.pen }, ..self }
    }
}

impl Draw for Column<'_> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, Size::new(1, self.height))
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        surface.column(&self.texture.0, self.column as u32, Place::new(at), self.height, self.pen);
    }
}
