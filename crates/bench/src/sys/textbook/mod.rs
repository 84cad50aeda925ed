//! The baselines: each job done as the tutorials of the 1990s teach it, in 16-bit assembly.

/// The first assembly for pixels of one byte, and the second for those of two.
macro_rules! by_depth {
    (1, $byte:literal, $word:literal) => {
        $byte
    };
    (2, $byte:literal, $word:literal) => {
        $word
    };
}

/// An instruction, once for each byte of a pixel.
#[rustfmt::skip]
macro_rules! each_byte {
    ($bytes:tt, $instruction:literal) => {
        concat!(".rept ", $bytes, "\n", $instruction, "\n.endr")
    };
}

pub mod blend;
pub mod convert;
pub mod files;
pub mod palette;
pub mod polygon;
pub mod shapes;
pub mod sprites;
