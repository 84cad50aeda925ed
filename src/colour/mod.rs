//! Pixels of both depths, and the palette.

mod map;
mod nearest;
mod palette;

use blit13_formats::Depth;
use bytemuck::{Pod, Zeroable};

pub use map::ColourMap;
pub use palette::Palette;

/// A pixel of mode 13h: a place in the [`Palette`]. In a keyed blit or a sprite, 0 is transparent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Index(pub u8);

/// A hi-colour pixel: 5 bits of red, 6 of green and 5 of blue, from the top. In a keyed blit or a
/// sprite, pure magenta is transparent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Rgb565(pub u16);

/// A colour with 8 bits a channel. The VGA shows the top 6.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Rgb(pub u8, pub u8, pub u8);

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Index {}
    impl Sealed for super::Rgb565 {}
}

/// [`Index`] or [`Rgb565`].
pub trait Pixel: Pod + Eq + sealed::Sealed + 'static {
    /// Its size.
    #[doc(hidden)]
    const DEPTH: Depth;
    /// The value that is transparent.
    const KEY: Self;

    /// Its value in memory.
    fn bits(self) -> u16;

    /// The pixel with a value. An index ignores the top byte.
    fn from_bits(bits: u16) -> Self;

    /// Itself, repeated across a dword.
    #[doc(hidden)]
    fn pattern(self) -> u32 {
        u32::from(self.bits()) * if Self::DEPTH == Depth::Byte { 0x0101_0101 } else { 0x0001_0001 }
    }
}

impl Pixel for Index {
    const DEPTH: Depth = Depth::Byte;
    const KEY: Self = Self(Depth::Byte.key() as u8);

    #[inline(always)]
    fn bits(self) -> u16 {
        self.0.into()
    }

    #[inline(always)]
    fn from_bits(bits: u16) -> Self {
        Self(bits as u8)
    }
}

impl Pixel for Rgb565 {
    const DEPTH: Depth = Depth::Word;
    const KEY: Self = Self(Depth::Word.key());

    #[inline(always)]
    fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}

impl Rgb565 {
    /// The pixel that keeps the top bits of each channel.
    pub const fn from_rgb(Rgb(red, green, blue): Rgb) -> Self {
        Self((red as u16 >> 3) << 11 | (green as u16 >> 2) << 5 | blue as u16 >> 3)
    }
}

impl Rgb {
    /// The colour that the VGA shows for levels from 0 to 63.
    pub const fn from_dac([red, green, blue]: [u8; 3]) -> Self {
        Self(red << 2 | red >> 4, green << 2 | green >> 4, blue << 2 | blue >> 4)
    }

    /// Its levels from 0 to 63.
    pub const fn to_dac(self) -> [u8; 3] {
        [self.0 >> 2, self.1 >> 2, self.2 >> 2]
    }
}
