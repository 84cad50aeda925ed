//! Choosing how to keep a sprite.

use crate::scan::Scan;
use crate::{Bytes, Image, REACH, compiled, rle};

/// How a sprite is kept, from the fastest and largest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    (width as u32 * 8 + 16) * height as u32 + 64
}

impl Form {
    /// The fastest form of an 8-bit image that takes at most `budget` bytes, or else the least
    /// budget that would do.
    #[inline(never)]
    pub fn choose(image: &Image<impl Bytes>, budget: u32) -> Result<Self, u32> {
        let scan = &mut Scan::new(image);
        let (runs, code) = (rle::size(scan), compiled::sizes(scan));
        let plain = u32::from(image.width) * u32::from(image.height);
        let room = if plain > 0 { budget.saturating_sub(runs).min(REACH) } else { 0 };
        if code.with_columns <= room {
            Ok(Self::Compiled)
        } else if code.rows <= room {
            Ok(Self::CompiledRows)
        } else if runs <= budget {
            Ok(Self::Rle)
        } else if plain <= budget {
            Ok(Self::Keyed)
        } else {
            Err(runs.min(plain))
        }
    }
}
