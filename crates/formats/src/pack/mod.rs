//! Pack files: a [`Header`], then each [`Record`] followed by its data. Numbers are little-endian.
//!
//! A pack holds only plain pixels and plain numbers. The running program makes runs and code
//! from them, and checks a stored tree, so no loop ever trusts a stored byte.

pub mod font;
pub mod frames;

use crc::{CRC_32_ISO_HDLC, Crc};

/// The version that is written, and the latest that can be read.
pub const VERSION: u16 = 2;
/// The most bytes in a name.
pub const NAME_BYTES: usize = 40;
/// The CRC-32 of zip and PNG.
pub static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// In a record of [`Kind::Colours`], the levels of an index that the art does not use.
pub const ANY_COLOUR: u8 = 0xFF;

const MAGIC: [u8; 6] = *b"B13PAK";

/// The start of a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The version of the format.
    pub version: u16,
    /// The bytes that follow the header.
    pub size: u32,
    /// Their [`CHECKSUM`].
    pub checksum: u32,
}

/// What a record's data is. A number never changes its meaning, and a reader passes over those
/// that it does not know, so a new kind needs no new version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Red, green and blue for each of 256 indices.
    Palette = 1,
    /// Frames of indices.
    Indexed = 2,
    /// Frames of RGB565 colours.
    Rgb565 = 3,
    /// Frames in which each row is a mask and then its colours.
    Masked = 4,
    /// Frames of bytes that are 0 if transparent, or else F0h plus a colour.
    Masked16 = 5,
    /// A word that is 1 if it repeats, then a word for each step's frame and its milliseconds.
    Animation = 6,
    /// [`font`] metrics, then one frame of indices.
    Font = 7,
    /// A byte for the first index of a ramp or a colour, and one for how many it has.
    Indices = 8,
    /// A byte for a bank of the palette.
    Bank = 9,
    /// `width` vertices of three dwords, in 65536ths; `height` words that name the faces' corners
    /// in turn; then bytes for each face's corners, first shade and shades.
    /// Only version 1 writes it.
    Mesh = 10,
    /// The [`words`](crate::mesh::words) of a built mesh.
    Solid = 11,
    /// A [`level`](crate::level)'s data.
    Level = 20,
    /// A [`Shelf`](crate::level::Shelf) for each of `count` sheets and `width` pictures, then their
    /// pixels.
    LevelArt = 21,
    /// [`frames`] of indices, each with an entry.
    Frames = 12,
    /// The three levels of the DAC, or [`ANY_COLOUR`], that the art needs at each of 256 indices.
    /// It is the first record, and has no name.
    Colours = 13,
    /// For each of `count` textures, words for its width and its height, then its texels by columns.
    Textures = 14,
    /// As [`Solid`](Self::Solid), with shading after the edges.
    ShadedSolid = 15,
    /// Words for the x and the y of each point.
    Points = 32,
    /// Words for the left, the top, the right and the bottom of each rectangle.
    Rects = 33,
    /// For each range that cycles, bytes for its first and last indices and a word for its rate.
    Cycles = 34,
    /// A word for the samples in each second, then each as a signed byte.
    Sound = 30,
    /// A tracker's [`module`](crate::module).
    Module = 31,
    /// A dword for the command that a loop starts at, then the AdLib's
    /// [commands](crate::sound::COUNTS_A_WAIT).
    Music = 35,
}

/// The description of some data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)] // In the order of the file, so that reading one is a plain copy.
pub struct Record {
    /// Its name, padded with zeros.
    pub name: [u8; NAME_BYTES],
    /// The number of its [`Kind`].
    pub kind: u16,
    /// Its frames, steps or faces.
    pub count: u16,
    /// The width of a frame.
    pub width: u16,
    /// The height of a frame.
    pub height: u16,
    /// The hot spot of a sprite.
    pub hot_spot: (i16, i16),
    /// The most bytes for each frame as a sprite.
    pub budget: u32,
    /// The bytes of data that follow.
    pub size: u32,
}

/// The `N` bytes at an offset. With a constant offset, no check is left in the code.
#[inline(always)]
fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N])
}

fn joined<const N: usize>(fields: &[&[u8]]) -> [u8; N] {
    field(&fields.concat(), 0)
}

impl Header {
    /// Its size in the file.
    pub const BYTES: usize = 16;

    /// Reads a header, if it has the magic number.
    #[inline]
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        (field(bytes, 0) == MAGIC).then(|| Self {
            version: u16::from_le_bytes(field(bytes, 6)),
            size: u32::from_le_bytes(field(bytes, 8)),
            checksum: u32::from_le_bytes(field(bytes, 12)),
        })
    }

    /// The header as the file has it.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let Self { version, size, checksum } = self;
        joined(&[&MAGIC, &version.to_le_bytes(), &size.to_le_bytes(), &checksum.to_le_bytes()])
    }
}

impl Record {
    /// Its size in the file.
    pub const BYTES: usize = NAME_BYTES + 20;

    /// A record of zeros.
    pub const BLANK: Self = {
        let name = [0; NAME_BYTES];
        Self { name, kind: 0, count: 0, width: 0, height: 0, hot_spot: (0, 0), budget: 0, size: 0 }
    };

    /// A record of zeros but for its kind.
    pub const fn new(kind: Kind) -> Self {
        Self { kind: kind as u16, ..Self::BLANK }
    }

    /// Reads a record. It checks nothing.
    #[inline]
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let word = |at: usize| u16::from_le_bytes(field(bytes, NAME_BYTES + at));
        let dword = |at: usize| u32::from_le_bytes(field(bytes, NAME_BYTES + at));
        Self {
            name: field(bytes, 0),
            kind: word(0),
            count: word(2),
            width: word(4),
            height: word(6),
            hot_spot: (word(8) as i16, word(10) as i16),
            budget: dword(12),
            size: dword(16),
        }
    }

    /// The record as the file has it.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let (x, y) = self.hot_spot;
        let words = [self.kind, self.count, self.width, self.height, x as u16, y as u16];
        let (words, dwords) = (words.map(u16::to_le_bytes), [self.budget, self.size]);
        joined(&[&self.name, words.as_flattened(), dwords.map(u32::to_le_bytes).as_flattened()])
    }
}
