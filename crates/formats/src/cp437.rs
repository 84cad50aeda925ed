//! Code page 437, the character set of the PC's fonts and console.

/// The characters from 80h up.
pub const UPPER_HALF: [u16; 128] = code_points(concat!(
    "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»",
    "░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀",
    "αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}"
));

/// Decodes two- and three-byte UTF-8, as `str::chars` cannot in a constant.
const fn code_points(text: &str) -> [u16; 128] {
    let bytes = text.as_bytes();
    let mut points = [0; 128];
    let (mut at, mut count) = (0, 0);
    while at < bytes.len() {
        if bytes[at] >= 0xC0 {
            points[count] = (bytes[at] & 0x1F) as u16;
            count += 1;
        } else {
            points[count - 1] = points[count - 1] << 6 | (bytes[at] & 0x3F) as u16;
        }
        at += 1;
    }
    assert!(count == points.len());
    points
}

/// The byte for a character, or `?` if the code page lacks it.
pub fn encode(character: char) -> u8 {
    if character.is_ascii() {
        return character as u8;
    }
    let index = UPPER_HALF.iter().position(|&point| u32::from(point) == character as u32);
    index.map_or(b'?', |index| 0x80 + index as u8)
}

/// The character for a byte.
pub fn decode(byte: u8) -> char {
    match byte.checked_sub(0x80) {
        None => byte.into(),
        Some(index) => char::from_u32(UPPER_HALF[usize::from(index)].into()).unwrap_or('?'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_comes_back() {
        assert!((0..=255).all(|byte| encode(decode(byte)) == byte));
    }

    #[test]
    fn known_characters_have_their_codes() {
        assert_eq!(['é', '█', '²', '€'].map(encode), [0x82, 0xDB, 0xFD, b'?']);
    }
}
