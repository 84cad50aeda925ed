//! What the encoders read.

/// The greatest width or height of a picture, in pixels.
pub const MAX_SIDE: u16 = 4096;

/// Memory that is read a byte at a time.
pub trait Bytes: Sized {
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

    /// How many of `count` bytes, from an offset on, come before the first that is zero; or, unless
    /// `is_zero`, the first that is not.
    fn bytes_before(&self, at: u32, count: u16, is_zero: bool) -> u16 {
        (0..count).find(|&it| (self.byte(at + u32::from(it)) == 0) == is_zero).unwrap_or(count)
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

impl<B> Image<B> {
    /// The bytes of a row's pixels.
    #[inline(always)]
    pub fn row_bytes(&self) -> u32 {
        u32::from(self.width) * self.depth as u32
    }
}
