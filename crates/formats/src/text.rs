//! Text files, as editors save them.

use alloc::string::String;
use alloc::vec::Vec;

/// Its lines end in `\n`. Only names and comments can be outside ASCII, so any encoding but UTF-16
/// may be taken for UTF-8.
pub fn decode(bytes: &[u8]) -> String {
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] => wide(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => wide(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into(),
    };
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A');
    text.replace("\r\n", "\n").replace('\r', "\n")
}
