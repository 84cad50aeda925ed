//! The ways to keep a sprite.

/// How a sprite is kept, from the fastest and largest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
