//! The ways to keep a sprite.

use crate::{Bytes, Image};

/// How a sprite is kept, from the fastest and largest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// Machine code, in rows and again in columns for the left and right edges.
    Compiled,
    /// Machine code in rows. Runs take over at the left and right edges.
    CompiledRows,
    /// Runs of visible pixels.
    Rle,
    /// Plain pixels, which are the smallest form of a noisy picture.
    Keyed,
}

/// The budget of a sprite for which none is given. Any picture's runs fit it.
pub const fn default_budget(width: u16, height: u16) -> u32 {
    (width as u32 * 8 + 16).saturating_mul(height as u32).saturating_add(64)
}

impl Form {
    /// The form that a picture's header holds.
    pub fn from_byte(byte: u8) -> Self {
        match byte & 3 {
            0 => Self::Compiled,
            1 => Self::CompiledRows,
            2 => Self::Rle,
            _ => Self::Keyed,
        }
    }
}

/// The clear columns and rows around a sprite, which are not stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[repr(C)] // As it is stored.
pub struct Trim {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

/// How to make a sprite from some pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    /// What to leave out.
    pub trim: Trim,
    /// It counts from the corner of all the pixels.
    pub hot_spot: (i16, i16),
    /// The fastest form that it may have.
    pub best: Form,
    /// The most bytes for its code and its runs or pixels.
    pub budget: u32,
}

impl Trim {
    /// Its size in memory and in a pack.
    pub const BYTES: u32 = 8;
    /// Nothing is left out.
    pub const NONE: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    /// All the clear border of an 8-bit image. One that is blank keeps a pixel, so that the usual
    /// loops draw it.
    pub fn of(image: &Image<impl Bytes>) -> Self {
        let (columns, rows) = (0..image.width, 0..image.height);
        let shows = |x: u16, y: u16| image.shows(x.into(), y.into());
        let column_shows = |&x: &u16| rows.clone().any(|y| shows(x, y));
        let row_shows = |&y: &u16| columns.clone().any(|x| shows(x, y));
        let after = |last: Option<u16>, side: u16| side.saturating_sub(last.unwrap_or(0) + 1);
        Self {
            left: columns.clone().find(column_shows).unwrap_or(0),
            top: rows.clone().find(row_shows).unwrap_or(0),
            right: after(columns.clone().rfind(column_shows), image.width),
            bottom: after(rows.clone().rfind(row_shows), image.height),
        }
    }

    /// What it leaves of an 8-bit image. `skip` gives the bytes from an offset on.
    pub fn apply<B>(self, image: Image<B>, skip: impl FnOnce(B, u32) -> B) -> Image<B> {
        let first = u32::from(self.top) * u32::from(image.pitch) + u32::from(self.left);
        Image {
            bytes: skip(image.bytes, first),
            width: image.width.saturating_sub(self.left).saturating_sub(self.right),
            height: image.height.saturating_sub(self.top).saturating_sub(self.bottom),
            ..image
        }
    }

    /// Its four words, two to a dword.
    pub fn to_dwords(self) -> [u32; 2] {
        let join = |low: u16, high: u16| u32::from(high) << 16 | u32::from(low);
        [join(self.left, self.top), join(self.right, self.bottom)]
    }

    /// The reverse of [`to_dwords`](Self::to_dwords).
    pub fn from_dwords([first, last]: [u32; 2]) -> Self {
        let (top, bottom) = ((first >> 16) as u16, (last >> 16) as u16);
        Self { left: first as u16, top, right: last as u16, bottom }
    }
}

impl Recipe {
    /// For all the pixels, with the hot spot at their corner.
    pub const fn within(budget: u32) -> Self {
        Self { trim: Trim::NONE, hot_spot: (0, 0), best: Form::Compiled, budget }
    }
}
