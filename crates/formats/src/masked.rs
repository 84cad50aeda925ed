//! The bytes of masked sprites, where `None` is transparent.

/// A `Masked` pixel's mask and its colour. Each row of masks is followed by that row of colours.
pub const fn pair(colour: Option<u8>) -> [u8; 2] {
    match colour {
        Some(index) => [0, index],
        None => [0xFF, 0],
    }
}

/// A `Masked16` pixel, whose mask and colour share a byte, so that any column is a whole one.
pub const fn byte(colour: Option<u8>) -> u8 {
    match colour {
        Some(index) => 0xF0 | index,
        None => 0,
    }
}
