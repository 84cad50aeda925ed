//! Pixels of both depths, and the palette.

use core::ops;

use blit13_formats::Depth;

/// A pixel of mode 13h: a place in the [`Palette`]. In a keyed blit or a sprite, 0 is transparent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Index(pub u8);

/// A hi-colour pixel: 5 bits of red, 6 of green and 5 of blue, from the top. In a keyed blit or a
/// sprite, pure magenta is transparent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb565(pub u16);

/// A colour with 8 bits a channel. The VGA shows the top 6.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Index {}
    impl Sealed for super::Rgb565 {}
}

/// [`Index`] or [`Rgb565`].
pub trait Pixel: Copy + Eq + sealed::Sealed + 'static {
    /// Its size.
    #[doc(hidden)]
    const DEPTH: Depth;
    /// The value that is transparent.
    const KEY: Self;

    /// Its value in memory.
    fn bits(self) -> u16;

    /// The pixel with a value. An index ignores the top byte.
    fn from_bits(bits: u16) -> Self;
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

/// The colour of each [`Index`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub [Rgb; 256]);

impl Palette {
    /// Every index black.
    pub const BLACK: Self = Self([Rgb(0, 0, 0); 256]);

    /// What the BIOS sets for mode 13h: the 16 text colours, 16 greys, then nine wheels of 24 hues.
    pub const VGA: Self = {
        const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];
        let mut colours = Self::BLACK.0;
        let mut index = 0;
        while index < 248 {
            colours[index] = Rgb::from_dac(match index {
                0..16 => text_colour(index as u8),
                16..32 => [GREYS[index - 16]; 3],
                _ => hue((index - 32) / 24, (index - 32) % 24),
            });
            index += 1;
        }
        Self(colours)
    };
}

const fn text_colour(index: u8) -> [u8; 3] {
    const BROWN: u8 = 6;
    let bright = (index >> 3) * 21;
    let green = if index == BROWN { 21 } else { (index >> 1 & 1) * 42 };
    [(index >> 2 & 1) * 42 + bright, green + bright, (index & 1) * 42 + bright]
}

/// A wheel starts at blue. Each channel rises, holds, falls and rests, a third of a turn apart.
const fn hue(wheel: usize, step: usize) -> [u8; 3] {
    const LEVELS: [[u8; 5]; 9] = [
        [0, 16, 31, 47, 63],
        [31, 39, 47, 55, 63],
        [45, 49, 54, 58, 63],
        [0, 7, 14, 21, 28],
        [14, 17, 21, 24, 28],
        [20, 22, 24, 26, 28],
        [0, 4, 8, 12, 16],
        [8, 10, 12, 14, 16],
        [11, 12, 13, 15, 16],
    ];
    const fn level(wheel: usize, step: usize) -> u8 {
        LEVELS[wheel][match step % 24 {
            step @ 0..4 => step,
            4..13 => 4,
            step @ 13..16 => 16 - step,
            _ => 0,
        }]
    }
    [level(wheel, step), level(wheel, step + 16), level(wheel, step + 8)]
}

impl ops::Index<Index> for Palette {
    type Output = Rgb;

    fn index(&self, index: Index) -> &Rgb {
        &self.0[usize::from(index.0)]
    }
}

impl ops::IndexMut<Index> for Palette {
    fn index_mut(&mut self, index: Index) -> &mut Rgb {
        &mut self.0[usize::from(index.0)]
    }
}
