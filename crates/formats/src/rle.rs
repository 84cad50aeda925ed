//! Run-length sprites, laid out for a threaded inner loop.
//!
//! A sprite is one or more *pieces* of [`piece_rows`] rows, each of which fits a segment:
//!
//! | Bytes | Field |
//! |---|---|
//! | 2 | the piece's size in paragraphs |
//! | 2 a row | the offset in the piece of the row's first run |
//! | | the runs, each on a dword boundary; an empty row has one empty run |
//!
//! A run is a [`Run`] header, its pixels, and 1 to 4 bytes of padding. Columns count bytes, so
//! one loop draws both depths.

use crate::{Bytes, Image, REACH, Store};

/// Where a piece's row table starts.
pub const ROW_TABLE: u16 = 2;
/// The bytes in a run's header.
pub const HEADER: u16 = 8;
/// The bit of [`Run::routine`] that marks the last run of a row.
pub const LAST: u8 = 2;
/// The most whole dwords in a run. A longer stretch of pixels becomes several runs.
const MAX_DWORDS: u16 = 255;
/// From this many dwords `rep movsd` beats single moves on a 486.
const BULK_DWORDS: u8 = 4;
/// From this many dwords it pays to start the bulk on an even address.
const ALIGNED_DWORDS: u8 = 12;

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
    fn new(skip: u16, start: u16, end: u16, is_last: bool) -> Self {
        let (dwords, odd_bytes) = (((end - start) / 4) as u8, ((end - start) % 4) as u8);
        let method = dwords.min(BULK_DWORDS) + u8::from(dwords >= ALIGNED_DWORDS);
        let routine = method << 4 | odd_bytes << 2 | if is_last { LAST } else { 0 };
        Self { skip, routine, dwords, start, end }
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

    fn write(self, store: &mut (impl Store + ?Sized), at: u32) {
        let method = u16::from_le_bytes([self.routine, self.dwords]);
        store.set_dword(at, u32::from(method) << 16 | u32::from(self.skip));
        store.set_dword(at + 4, u32::from(self.end) << 16 | u32::from(self.start));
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
        HEADER + u16::from(self.dwords) * 4 + 4
    }
}

/// How many rows of a sprite `width` pixels wide fit a piece, whatever they hold.
pub const fn piece_rows(width: u16) -> u16 {
    // At worst every other pixel is a run. The two spare runs cover the table and odd widths.
    let worst_row = (width as u32 / 2 + 2) * (HEADER as u32 + 4);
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

/// Encodes an image, leaving out its transparent pixels, and returns the size.
#[inline(never)]
pub fn encode(image: &Image<impl Bytes>, store: &mut (impl Store + ?Sized)) -> u32 {
    let (mut at, mut y, mut skip) = (0, 0, 0);
    while y < image.height {
        let rows = piece_rows(image.width).min(image.height - y);
        let piece = (at + 15) & !15;
        let mut entry = piece + u32::from(ROW_TABLE);
        at = (entry + u32::from(rows) * 2 + 3) & !3;
        for _ in 0..rows {
            store.set_word(entry, (at - piece) as u16);
            entry += 2;
            (at, skip) = encode_row(image, y, skip, store, at);
            y += 1;
        }
        store.set_word(piece, ((at - piece + 15) >> 4) as u16);
    }
    at
}

/// Takes and returns the offset to write at, and the transparent bytes that ended a row.
fn encode_row(
    image: &Image<impl Bytes>,
    y: u16,
    mut skip: u16,
    store: &mut (impl Store + ?Sized),
    mut at: u32,
) -> (u32, u16) {
    let size = image.depth.bytes();
    let mut columns = image.run_from(0, y);
    if columns.is_empty() {
        columns = 0..0;
    }
    skip += columns.start * size;
    loop {
        let end = columns.end.min(columns.start + MAX_DWORDS * 4 / size);
        let next = image.run_from(end, y);
        let run = Run::new(skip, columns.start * size, end * size, next.is_empty());
        run.write(store, at);
        let pixels = image.offset(columns.start, y);
        store.copy(at + u32::from(HEADER), &image.bytes, pixels, run.bytes().into());
        at += u32::from(run.stride());
        skip = (next.start - end) * size;
        if run.is_last() {
            return (at, skip);
        }
        columns = next;
    }
}
