//! Converted textures.

use crate::decode::Picture;
use crate::error::{Result, refuse};
use crate::pictures::{Pictures, Pixels};

/// The longest side of a texture.
pub const MAX_SIDE: usize = 256;

/// The frames of an image file, or what a model is drawn with.
#[derive(Clone, Debug)]
pub struct Textures {
    /// At least one.
    pub list: Vec<Texture>,
    /// Whether it becomes an array, as a grid does even if it has one cell.
    pub is_array: bool,
}

/// Indices that wrap.
#[derive(Clone, Debug)]
pub struct Texture {
    /// A power of two.
    pub width: u16,
    /// A power of two.
    pub height: u16,
    /// By columns, with 0 where the file is transparent.
    pub texels: Vec<u8>,
}

impl Texture {
    /// From a frame of a picture whose sides have been checked.
    pub(crate) fn new(&Picture { width, height, .. }: &Picture, frame: &Pixels) -> Self {
        let texel = |at: usize| frame[at % height * width + at / height].unwrap_or(0) as u8;
        let texels = (0..width * height).map(texel).collect();
        Self { width: width as u16, height: height as u16, texels }
    }
}

impl Textures {
    pub(crate) fn of(picture: &Picture, pictures: &Pictures) -> Result<Self> {
        let Picture { width, height, .. } = *picture;
        if [width, height].iter().any(|side| !side.is_power_of_two() || *side > MAX_SIDE) {
            refuse!(
                "it is {width}x{height}, and a texture's sides are powers of two up to {MAX_SIDE}. \
                 Resize it to {}x{}, or cut it up with `grid`.",
                nearest_side(width),
                nearest_side(height)
            );
        }
        let list = pictures.frames.iter().map(|frame| Texture::new(picture, frame)).collect();
        Ok(Self { list, is_array: pictures.is_array })
    }
}

/// The side of a texture that is nearest to a picture's.
pub fn nearest_side(side: usize) -> usize {
    (side * 2).div_ceil(3).next_power_of_two().min(MAX_SIDE)
}
