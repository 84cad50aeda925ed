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

use crate::output::Nowhere;
use crate::scan::{Scan, Stretch};
use crate::{Bytes, Output, REACH};

/// Where a piece's row table starts.
pub const ROW_TABLE: u16 = 2;
/// The bytes in a run's header.
pub const HEADER: u16 = 8;
/// The bit of [`Run::routine`] that marks the last run of a row.
pub const LAST: u8 = 2;
/// The routine after the last run of a piece, so that its rows need no counting.
pub const END: u8 = 0x60;
/// The most bytes in a run. A longer stretch of pixels becomes several runs.
const MAX_BYTES: u32 = 255 * 4;
/// The top of [`Run::routine`] for each count of dwords. From 4, `rep movsd` beats single moves on
/// a 486, and from 12 it pays to start it on an even address.
const METHODS: [u8; 13] =
    [0, 0x10, 0x20, 0x30, 0x40, 0x40, 0x40, 0x40, 0x40, 0x40, 0x40, 0x40, 0x50];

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
    /// Fills in a header. Returning it would cost the arithmetic that joins its fields.
    #[inline(always)]
    fn write(header: &mut [u8; HEADER as usize], skip: u32, stretch: Stretch) {
        let (start, end) = (stretch.start(), stretch.end());
        let (dwords, odd_bytes) = ((end - start) / 4, (end - start) as u8 % 4);
        let method = METHODS[(dwords as usize).min(METHODS.len() - 1)];
        header[..2].copy_from_slice(&(skip as u16).to_le_bytes());
        header[2] = method | odd_bytes << 2 | if stretch.is_last() { LAST } else { 0 };
        header[3] = dwords as u8;
        header[4..].copy_from_slice(&(end << 16 | start).to_le_bytes());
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
const fn surest_rows(width: u16) -> u16 {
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

/// What an image's runs take.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// In all.
    pub bytes: u32,
    /// The rows in a piece.
    pub piece_rows: u16,
}

/// Works out the size of an image's runs, in one piece if they fit.
pub fn size(scan: &mut Scan<impl Bytes>) -> Size {
    let mut piece_rows = scan.image.height;
    loop {
        let bytes = write(scan, piece_rows, &mut Nowhere, 0);
        let surest = surest_rows(scan.image.width);
        if bytes <= REACH || piece_rows == surest {
            return Size { bytes, piece_rows };
        }
        piece_rows = surest;
    }
}

/// Encodes an image from a paragraph on, leaving out its transparent pixels, and returns the end.
pub fn write<B: Bytes>(
    scan: &mut Scan<B>,
    piece_rows: u16,
    store: &mut impl Output<B>,
    mut at: u32,
) -> u32 {
    scan.rewind();
    let (image, header) = (scan.image, &mut [0; _]);
    let (pitch, row_bytes) = (u32::from(image.pitch), image.row_bytes());
    // `reached` is the column where the last run ended, which wraps if that was in the row above.
    let (mut row, mut reached, mut rows_left) = (0, 0u32, u32::from(image.height));
    while rows_left > 0 {
        let rows = rows_left.min(piece_rows.into());
        let piece = (at + 15) & !15;
        let mut entry = piece + u32::from(ROW_TABLE);
        at = (entry + rows * 2 + 3) & !3;
        for _ in 0..rows {
            store.set_word(entry, (at - piece) as u16);
            loop {
                let stretch = scan.next_within(MAX_BYTES);
                let (start, bytes) = (stretch.start(), stretch.end() - stretch.start());
                Run::write(header, start.wrapping_sub(reached), stretch);
                store.set_and_copy(at, header, &image.bytes, row + start, bytes);
                (at, reached) = (at + stride(bytes), stretch.end());
                if stretch.is_last() {
                    break;
                }
            }
            (entry, row, reached) = (entry + 2, row + pitch, reached.wrapping_sub(row_bytes));
        }
        store.set_dword(at, u32::from(END) << 16);
        at += 4;
        store.set_word(piece, ((at - piece + 15) >> 4) as u16);
        rows_left -= rows;
    }
    at
}
