//! Run-length sprites, laid out for a threaded inner loop.
//!
//! A sprite is one or more *pieces* of equally many rows, each of which fits a segment:
//!
//! | Bytes | Field |
//! |---|---|
//! | 2 | the piece's size in paragraphs |
//! | 2 a row | the offset in the piece of the row's first run |
//! | | the runs, each on a dword boundary; an empty row has one empty run |
//! | 4 | the start of a header whose routine is [`END`] |
//!
//! A run is a [`Run`] header, its pixels, and 1 to 4 bytes of padding. Columns count bytes, so
//! one loop draws both depths.

use core::ops::Range;

use crate::scan::Stretch;
use crate::{Bytes, Image, Output, REACH};

/// Where a piece's row table starts.
pub const ROW_TABLE: u16 = 2;
/// The bytes in a run's header.
pub const HEADER: u16 = 8;
/// The bit of [`Run::routine`] that marks the last run of a row.
pub const LAST: u8 = 2;
/// The routine after the last run of a piece, so that its rows need no counting.
pub const END: u8 = 0x60;
const END_BYTES: u32 = 4;
/// The dwords from which `rep movsd` beats single moves on a 486.
pub const BULK: u32 = 4;
/// The dwords from which it pays to start that on an even address.
pub const ALIGNED_BULK: u32 = 12;

/// The header of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// Bytes from the end of the run before, as if the rows were laid end to end.
    pub skip: u16,
    /// Where a table of words holds the routine that copies it. Bit 1 is [`LAST`]. Bits 2 and 3:
    /// the bytes after its dwords. Above: 0 to 3 single dwords, 4 for bulk, 5 for aligned bulk.
    pub routine: u8,
    /// Its whole dwords.
    pub dwords: u8,
    /// Its first column.
    pub start: u16,
    /// The column after its last.
    pub end: u16,
}

impl Run {
    fn header(skip: u32, Stretch { start, end, is_last }: Stretch) -> [u8; HEADER as usize] {
        let (dwords, odd_bytes) = ((end - start) / 4, (end - start) % 4);
        let method = dwords.min(BULK) + u32::from(dwords >= ALIGNED_BULK);
        let routine = method << 4 | odd_bytes << 2 | (u32::from(is_last) * u32::from(LAST));
        let first = dwords << 24 | routine << 16 | skip & 0xFFFF;
        (u64::from(end << 16 | start) << 32 | u64::from(first)).to_le_bytes()
    }

    /// Reads the header at an offset.
    #[inline]
    pub fn read(data: &impl Bytes, at: u32) -> Self {
        let [first, columns] = data.dwords(at);
        let (routine, dwords) = ((first >> 16) as u8, (first >> 24) as u8);
        Self {
            skip: first as u16,
            routine,
            dwords,
            start: columns as u16,
            end: (columns >> 16) as u16,
        }
    }

    /// Whether it ends its row.
    pub fn is_last(self) -> bool {
        self.routine & LAST != 0
    }

    /// The bytes that its routine copies.
    pub fn bytes(self) -> u16 {
        u16::from(self.dwords) * 4 + u16::from(self.routine >> 2 & 3)
    }

    /// The bytes from its header to the next.
    pub fn stride(self) -> u16 {
        stride(u32::from(self.dwords) * 4) as u16
    }
}

/// The bytes that a run takes, from those of its pixels.
#[inline(always)]
const fn stride(bytes: u32) -> u32 {
    HEADER as u32 + (bytes & !3) + 4
}

/// How many rows of a sprite `width` pixels wide fit a piece, whatever they hold.
pub(crate) const fn surest_rows(width: u16) -> u16 {
    // At worst every other pixel is a run. The two spare runs cover the table and odd widths.
    let worst_row = (width as u32 / 2 + 2) * stride(1);
    ((REACH - 16) / worst_row) as u16
}

/// The offset in a piece of a row's first run.
#[inline]
pub fn row_start(piece: &impl Bytes, row: u16) -> u32 {
    piece.word(u32::from(ROW_TABLE + row * 2)).into()
}

/// The bytes from the start of a piece to the next.
pub fn piece_size(piece: &impl Bytes) -> u32 {
    u32::from(piece.word(0)) * 16
}

/// Where the first run of a piece with so many rows is.
fn first_run(rows: u32) -> u32 {
    (u32::from(ROW_TABLE) + rows * 2).next_multiple_of(4)
}

/// The rows of each piece.
fn pieces(height: u16, piece_rows: u16) -> impl Iterator<Item = Range<u32>> {
    let (height, rows) = (u32::from(height), u32::from(piece_rows.max(1)));
    (0..height).step_by(rows as usize).map(move |top| top..height.min(top + rows))
}

/// The bytes of an image's runs.
pub(crate) fn size(image: &Image<impl Bytes>, piece_rows: u16) -> u32 {
    pieces(image.height, piece_rows).fold(0, |before: u32, rows| {
        let runs = rows.clone().flat_map(|y| image.stretches(y));
        let runs: u32 = runs.map(|stretch| stride(stretch.end - stretch.start)).sum();
        before.next_multiple_of(16) + first_run(rows.len() as u32) + runs + END_BYTES
    })
}

/// Encodes an image from a paragraph on, leaving out its transparent pixels, and returns the end.
pub(crate) fn write<B: Bytes>(
    image: &Image<B>,
    piece_rows: u16,
    store: &mut (impl Output<B> + ?Sized),
    mut at: u32,
) -> u32 {
    // The column where the last run ended, which wraps if that was in the row above.
    let mut reached = 0u32;
    for rows in pieces(image.height, piece_rows) {
        let piece = at.next_multiple_of(16);
        at = piece + first_run(rows.len() as u32);
        for (entry, y) in (piece + u32::from(ROW_TABLE)..).step_by(2).zip(rows) {
            store.set_word(entry, (at - piece) as u16);
            for stretch @ Stretch { start, end, .. } in image.stretches(y) {
                let header = Run::header(start.wrapping_sub(reached), stretch);
                let from = y * u32::from(image.pitch) + start;
                store.set_and_copy(at, &header, &image.bytes, from, end - start);
                (at, reached) = (at + stride(end - start), end);
            }
            reached = reached.wrapping_sub(image.row_bytes());
        }
        store.set_dword(at, u32::from(END) << 16);
        at += END_BYTES;
        store.set_word(piece, (at - piece).div_ceil(16) as u16);
    }
    at
}
