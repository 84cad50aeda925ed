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
    pub fn run_from(&self, x: u16, y: u16) -> Range<u16> {
        let start = self.pass(false, x, y);
        start..self.pass(true, start, y)
    }

    /// Moves right for as long as the pixels' visibility is `visible`.
    fn pass(&self, visible: bool, mut x: u16, y: u16) -> u16 {
        let mut at = self.offset(x, y);
        while x < self.width {
            let pixel = match self.depth {
                Depth::Byte => self.bytes.byte(at).into(),
                Depth::Word => self.bytes.word(at),
            };
            if (pixel != self.depth.key()) != visible {
                break;
            }
            x += 1;
            at += u32::from(self.depth.bytes());
        }
        x
    }
}
