//! An 8x8 font that needs no BIOS: the public-domain glyphs of `font8x8`, in code page 437.

use blit13_formats::cp437;
use font8x8::legacy::{BASIC_LEGACY, BLOCK_LEGACY, BOX_LEGACY, GREEK_LEGACY, LATIN_LEGACY};

use super::Far;

crate::far_static!(GLYPHS: [u8; 256 * 8] = glyphs());

/// Eight bytes a glyph, each a row with its leftmost pixel in the top bit.
pub static STAND_IN_FONT: Far<'static> = Far::embedded(GLYPHS.bytes());

const fn glyphs() -> [u8; 256 * 8] {
    let mut bytes = [0; 256 * 8];
    let mut at = 0;
    while at < bytes.len() {
        let code = at / 8;
        let point = if code < 128 { code } else { cp437::UPPER_HALF[code - 128] as usize };
        let glyph = match point {
            0..0x80 => BASIC_LEGACY[point],
            0xA0..0x100 => LATIN_LEGACY[point - 0xA0],
            0x390..0x3CA => GREEK_LEGACY[point - 0x390],
            0x2500..0x2580 => BOX_LEGACY[point - 0x2500],
            0x2580..0x25A0 => BLOCK_LEGACY[point - 0x2580],
            _ => BASIC_LEGACY[b'?' as usize],
        };
        bytes[at] = glyph[at % 8].reverse_bits();
        at += 1;
    }
    bytes
}
