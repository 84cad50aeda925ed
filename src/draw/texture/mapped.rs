//! A texture laid on a rectangle or a span, at any angle and scale.

use super::Texture;
use crate::geometry::{Extent, Place, Point, Rect, Size};
use crate::math::{Angle, Fixed};
use crate::raster::kernels::Gradient;
use crate::raster::{Draw, Primitive, Surface};

/// Which texel each pixel of a rectangle takes. Each pair is a column and a row of the texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mapping {
    /// For the top left pixel.
    pub start: [Fixed; 2],
    /// What a pixel to the right adds.
    pub across: [Fixed; 2],
    /// What a pixel down adds.
    pub down: [Fixed; 2],
}

/// A rectangle of a texture. [`Texture::mapped`] and [`Texture::span`] make one.
#[derive(Clone, Copy, Debug)]
pub struct Mapped<'a> {
    texture: &'a Texture,
    size: Size,
    mapping: Mapping,
}

impl Mapping {
    /// Turns a texture clockwise and zooms it about its top left corner, which is at a point of the
    /// rectangle. A zoom of 0 gives just the texel there.
    pub fn turned(angle: Angle, zoom: Fixed, centre: Point) -> Self {
        let shrunk = |it: Fixed| if zoom == Fixed::ZERO { zoom } else { it / zoom };
        let (cos, sin) = (shrunk(angle.cos()), shrunk(angle.sin()));
        let (x, y) =
            (Fixed::ratio(1, 2) - Fixed::new(centre.x), Fixed::ratio(1, 2) - Fixed::new(centre.y));
        Self {
            start: [x * cos + y * sin, y * cos - x * sin],
            across: [cos, -sin],
            down: [sin, cos],
        }
    }

    /// The same, slid along the texture by some columns and rows.
    #[must_use]
    pub fn moved(self, [columns, rows]: [Fixed; 2]) -> Self {
        Self { start: [self.start[0] + columns, self.start[1] + rows], ..self }
    }
}

impl Texture {
    /// A rectangle of it, as in a rotozoomer.
    #[inline]
    pub fn mapped(&self, size: Size, mapping: Mapping) -> Mapped<'_> {
        Mapped { texture: self, size, mapping }
    }

    /// One row of so many pixels, as in a floor, from a column and a row and by a step in each.
    #[inline]
    pub fn span(&self, length: u16, start: [Fixed; 2], step: [Fixed; 2]) -> Mapped<'_> {
        self.mapped(Size::new(length, 1), Mapping { start, across: step, down: [Fixed::ZERO; 2] })
    }
}

impl Draw for Mapped<'_> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.size)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        let Mapping { start, across, down } = self.mapping;
        let gradient = |axis: usize| {
            let bits = |pair: [Fixed; 2]| (pair[axis].to_bits() as u32) << 8;
            Gradient { value: bits(start), across: bits(across), down: bits(down) }
        };
        let (columns, rows) = (gradient(0), gradient(1));
        let area = Extent::new(self.size).at(Place::new(at));
        surface.trace_as(
            || Primitive::Opaque,
            || area,
            |band| {
                let walk = self.texture.0.walk([columns.across, rows.across]);
                band.each_row(&area, |row| {
                    let start = [columns.at(row.at()), rows.at(row.at())];
                    row.texture(&walk, start);
                });
            },
        );
    }
}
