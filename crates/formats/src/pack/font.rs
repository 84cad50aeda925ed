//! The metrics of a font from a sheet: a byte each for the width and height of a cell, then three
//! bytes of [`Glyph`] for each character of code page 437.

use crate::{Bytes, Store};

/// The size of the metrics.
pub const METRICS_BYTES: usize = 2 + 256 * 3;
/// The most cells in a row of the sheet.
pub const COLUMNS: usize = 16;

/// How a character is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// Its cell, counted along the rows. Past the last, it is blank.
    pub cell: u16,
    /// The pixels from its left edge to the next character's.
    pub advance: u8,
}

/// The width and height of a cell.
#[inline]
pub fn cell_size(metrics: &impl Bytes) -> (u8, u8) {
    (metrics.byte(0), metrics.byte(1))
}

/// The glyph for a code.
#[inline]
pub fn glyph(metrics: &impl Bytes, code: u8) -> Glyph {
    // One read, which starts a byte early so that it never passes the end.
    let bytes = metrics.dword(place(code) - 1);
    Glyph { cell: (bytes >> 8) as u16, advance: (bytes >> 24) as u8 }
}

/// Metrics from the size of a cell and the glyph for each code.
pub fn write_metrics(cell_size: (u8, u8), glyph: impl Fn(usize) -> Glyph) -> [u8; METRICS_BYTES] {
    let mut metrics = [0; METRICS_BYTES];
    (metrics[0], metrics[1]) = cell_size;
    for code in 0..=255 {
        let Glyph { cell, advance } = glyph(code.into());
        metrics.set_word(place(code), cell);
        metrics.set(advance_place(code), advance);
    }
    metrics
}

/// Where the advance for a code is.
pub const fn advance_place(code: u8) -> u32 {
    place(code) + 2
}

const fn place(code: u8) -> u32 {
    2 + code as u32 * 3
}
