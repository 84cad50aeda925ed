//! What the encoders read.

use core::ops::Range;

/// The greatest width or height of a picture, in pixels.
pub const MAX_SIDE: u16 = 4096;

/// Memory that is read a byte at a time.
pub trait Bytes {
    /// The byte at an offset.
    fn byte(&self, at: u32) -> u8;

    /// The little-endian word at an offset.
    fn word(&self, at: u32) -> u16 {
        u16::from_le_bytes([self.byte(at), self.byte(at + 1)])
    }

    /// The little-endian dword at an offset.
    fn dword(&self, at: u32) -> u32 {
        u32::from(self.word(at)) | u32::from(self.word(at + 2)) << 16
    }

    /// The two little-endian dwords at an offset.
    fn dwords(&self, at: u32) -> [u32; 2] {
        [self.dword(at), self.dword(at + 4)]
    }

    /// How many of `most` pixels in a row, from an offset, are visible, or else are not.
    fn count_pixels(&self, at: u32, most: u16, depth: Depth, visible: bool) -> u16 {
        let pixel = |index: u16| match depth {
            Depth::Byte => self.byte(at + u32::from(index)).into(),
            Depth::Word => self.word(at + u32::from(index) * 2),
        };
        (0..most).find(|&index| (pixel(index) != depth.key()) != visible).unwrap_or(most)
    }
}

impl Bytes for &[u8] {
    fn byte(&self, at: u32) -> u8 {
        self[at as usize]
    }
}

/// The size of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// A palette index.
    Byte = 1,
    /// An RGB565 colour.
    Word = 2,
}

impl Depth {
    /// The bytes in a pixel.
    pub const fn bytes(self) -> u16 {
        self as u16
    }

    /// The value of a transparent pixel: index 0, or magenta so that black can be drawn.
    pub const fn key(self) -> u16 {
        match self {
            Self::Byte => 0,
            Self::Word => 0xF81F,
        }
    }
}

/// Rows of pixels, at most [`MAX_SIDE`] each way.
#[derive(Clone, Copy, Debug)]
pub struct Image<B> {
    /// The pixels, from the top left.
    pub bytes: B,
    /// The size of a pixel.
    pub depth: Depth,
    /// Pixels in a row.
    pub width: u16,
    /// Rows.
    pub height: u16,
    /// Bytes from one row to the next.
    pub pitch: u16,
}

impl<B: Bytes> Image<B> {
    /// The offset of a pixel in [`Self::bytes`].
    pub fn offset(&self, x: u16, y: u16) -> u32 {
        u32::from(y) * u32::from(self.pitch) + u32::from(x * self.depth.bytes())
    }

    /// The columns of the first run of visible pixels in row `y` from column `x` on.
    /// It is empty if there is none.
    #[inline(never)]
    pub fn run_from(&self, x: u16, y: u16) -> Range<u16> {
        let (at, rest) = (self.offset(x, y), self.width - x);
        let hidden = self.bytes.count_pixels(at, rest, self.depth, false);
        let at = at + u32::from(hidden) * self.depth as u32;
        x + hidden..x + hidden + self.bytes.count_pixels(at, rest - hidden, self.depth, true)
    }
}
