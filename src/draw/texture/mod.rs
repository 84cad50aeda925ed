//! Textures, and what effects are made of: affine spans, stretched columns and tables of offsets.
//!
//! ```
//! use blit13::prelude::*;
//! use blit13::texture::Mapping;
//!
//! let checks = Texture::from_fn(Size::new(16, 16), |at| Index((at.x / 8 ^ at.y / 8) as u8 + 1))?;
//! let mut picture = Bitmap::new(Size::new(32, 32))?;
//! let mapping = Mapping::turned(Angle::degrees(30), Fixed::new(2), Point::new(16, 16));
//! picture.surface().draw(&checks.mapped(Size::new(32, 32), mapping), Point::ZERO);
//! assert_eq!(picture.pixel(Point::new(16, 18)), Some(Index(1)));
//! # Ok::<(), Error>(())
//! ```

mod column;
mod looked_up;
mod mapped;

use blit13_formats::Store;
pub use column::Column;
pub use looked_up::LookedUp;
pub use mapped::{Mapped, Mapping};

use super::sprite::View;
use crate::colour::Index;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Point, Size};
use crate::raster::kernels::Texels;
use crate::sys::{Block, Embedded};

/// Pixels that wrap each way, in a byte each of far memory. Its sides are powers of two up to 256.
#[derive(Debug)]
pub struct Texture(pub(crate) Texels);

impl Texture {
    /// A texture from a bitmap or a part of one.
    pub fn new<'a>(pixels: impl Into<View<'a>>) -> Result<Self, Error> {
        let pixels = pixels.into();
        Self::from_fn(pixels.size(), |at| pixels.pixel(at).unwrap_or_default())
    }

    /// A texture from the colour at each position.
    pub fn from_fn(size: Size, mut colour: impl FnMut(Point) -> Index) -> Result<Self, Error> {
        Self::filled(size, false, &mut colour)
    }

    #[inline(never)]
    fn filled(
        size: Size,
        is_repeated: bool,
        colour: &mut dyn FnMut(Point) -> Index,
    ) -> Result<Self, Error> {
        if !Texels::are_sides(Extent::new(size)) {
            let text = "A texture cannot be #x#: its sides must be powers of two, up to 256.";
            return Err(Error::with_pair(ErrorKind::BadInput, text, size.width, size.height));
        }
        let (mut block, mut offset) = (Block::uncleared(size.area())?, 0);
        for x in 0..size.width as i16 {
            for y in 0..size.height as i16 {
                block.set(offset, colour(Point::new(x, y)).0);
                offset += 1;
            }
        }
        Ok(Self(Texels::new(block, Extent::new(size), is_repeated)))
    }

    /// Texels by columns.
    #[doc(hidden)]
    pub const fn embedded(texels: Embedded, size: Size) -> Self {
        Self::from_block(texels.block(), size)
    }

    /// The same. It panics unless they are of that size, and a texture can have it.
    pub(crate) const fn from_block(texels: Block, size: Size) -> Self {
        Self(Texels::new(texels, Extent::new(size), false))
    }

    /// A copy in four times the memory, for polygons that are over twice as fast. In those each texel may be
    /// half a texel out, though never more than a pixel and a half.
    ///
    /// # Errors
    /// If a side is 256, or there is no room.
    pub fn repeated(&self) -> Result<Self, Error> {
        let Size { width, height } = self.size();
        if width.max(height) > 128 {
            let text = "A texture of #x# cannot be repeated: the limit is 128 each way.";
            return Err(Error::with_pair(ErrorKind::BadInput, text, width, height));
        }
        Self::filled(Size::new(width * 2, height * 2), true, &mut |at| {
            self.texel(at.x.into(), at.y.into())
        })
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.0.size().size()
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        self.0.bytes()
    }

    /// The texel in a column and a row, which wrap.
    #[inline]
    pub fn texel(&self, column: i32, row: i32) -> Index {
        Index(self.0.texel(self.offset(column, row)))
    }

    /// Where a texel is, for the table and the shift of [`Self::looked_up`].
    #[inline]
    pub fn offset(&self, column: i32, row: i32) -> u16 {
        self.0.offset(column as u32, row as u32)
    }
}
