//! The sprite compiler: 8-bit pixels to 16-bit machine code that stores them at `[di+offset]`.
//!
//! The code is never patched. It is clipped by choosing where to enter, from a table, and at which
//! *check* to return.
//!
//! | Part | Order of the stores | Entries | Checks | Draws |
//! |---|---|---|---|---|
//! | rows | top to bottom | each row | between bands, each on a flag of its own | whole rows |
//! | columns | left to right | each column | after each pair, counting CX down | whole columns |
//!
//! The rows follow the [picture's header](crate::picture), and their table follows them. The
//! columns are optional: their table, and their code. A pair of columns has the lone bytes of its
//! left one, then the words of both, then the lone bytes of its right one. Where an edge cuts a
//! pair, the drawing loop reads what shows out of those instructions. So the first two kinds are
//! equally long, and an entry counts the stores from it to the last word.

use crate::picture::HEADER;
use crate::scan::Stretch;
use crate::{Bytes, Image, Output};

/// The bytes in a row of the surfaces that the code usually draws on: mode 13h and its back buffer.
pub const PITCH: u16 = 320;
/// The fewest rows between two checks.
const LEAST_BAND: u32 = 8;
/// The widest sprite that gains from columns; past it, run-length loops are as fast at an edge.
pub const MAX_COLUMNS: u16 = 64;
/// The most code that shares a segment with the header.
pub const MAX_BYTES: u32 = 0x1_0000 - HEADER;
/// The bytes in an entry of the row table. Entry 0 is the rows in a band, and entry N is where the
/// code of the last N rows starts.
pub const ROW_ENTRY: u32 = 2;
/// The bytes in an entry of the column table: where its code starts, and that count.
pub const COLUMN_ENTRY: u16 = 4;
/// The bytes in the instruction that stores a pair: opcode, address mode, offset and pixels.
pub const PAIR_STORE: u16 = 6;

/// The opcodes that the compiler emits.
pub mod opcode {
    /// Widens the store after it to a dword.
    pub const WIDE: u8 = 0x66;
    /// `mov byte [di+offset], pixel`
    pub const STORE_BYTE: u8 = 0xC6;
    /// `mov word [di+offset], pixels`
    pub const STORE_WORD: u8 = 0xC7;
    /// The address mode of both stores.
    pub const DI_PLUS_OFFSET: u8 = 0x85;
    /// `loop`, over the return after it.
    pub const COUNT_DOWN: u8 = 0xE2;
    /// Starts a conditional jump, which goes to the return.
    pub const JUMP: u8 = 0x0F;
    /// The conditions of the checks between bands: zero, overflow, no sign and carry. No store
    /// changes a flag.
    pub const BAND_CONDITIONS: [u8; 4] = [0x84, 0x80, 0x89, 0x82];
    /// A prefix that changes nothing, and makes the store before it a byte longer.
    pub const FILLER: u8 = 0x3E;
    /// `retf`
    pub const RETURN: u8 = 0xCB;
}

/// The bytes in a store of 0 to 4 pixels. None stores three, which take a word and a byte.
pub const STORE_BYTES: [u8; 5] = [0, 5, PAIR_STORE as u8, 11, 9];
/// What follows each pair of columns.
pub const PAIR_CHECK: [u8; 3] = [opcode::COUNT_DOWN, 1, opcode::RETURN];
const BAND_CHECK_BYTES: u32 = 4;

/// The bytes of an 8-bit image's stores, in rows and in columns.
pub(crate) fn stores(image: &Image<impl Bytes>) -> [u32; 2] {
    let stretches = (0..image.height.into()).flat_map(|y| image.stretches(y));
    stretches.fold([0; 2], |[rows, columns], Stretch { start, end, .. }| {
        let (dwords, rest) = ((end - start) / 4, (end - start) % 4);
        let rest = if dwords > 0 && rest == 3 { 4 } else { rest };
        let pairs = (end - start - start % 2).div_ceil(2);
        [
            rows + dwords * store_bytes(4) + store_bytes(rest),
            columns + pairs * store_bytes(2) + start % 2 * store_bytes(1),
        ]
    })
}

/// The bytes that so many rows take beside their stores.
pub(crate) fn row_overhead(rows: u32) -> u32 {
    row_table(rows) + rows.saturating_sub(1) / band_rows(rows) * BAND_CHECK_BYTES + 1
}

/// The same for so many columns.
pub(crate) fn column_overhead(columns: u32) -> u32 {
    columns.div_ceil(2) * (u32::from(COLUMN_ENTRY) * 2 + PAIR_CHECK.len() as u32)
}

/// The rows between two checks.
#[inline(never)]
pub(crate) fn band_rows(height: u32) -> u32 {
    (height.saturating_sub(1) / (opcode::BAND_CONDITIONS.len() as u32 + 1) + 1).max(LEAST_BAND)
}

/// The bytes in the table of so many rows.
pub(crate) fn row_table(rows: u32) -> u32 {
    (rows + 1) * ROW_ENTRY
}

fn column_table(width: u16) -> u32 {
    u32::from(width.next_multiple_of(2) * COLUMN_ENTRY)
}

fn store_bytes(pixels: u32) -> u32 {
    STORE_BYTES[pixels as usize].into()
}

/// Compiles an 8-bit image whose rows take `row_bytes` for a pitch, and returns the end. To have
/// columns, it must be no wider than [`MAX_COLUMNS`].
pub(crate) fn write<B: Bytes>(
    image: &Image<B>,
    pitch: u16,
    row_bytes: u32,
    with_columns: bool,
    store: &mut (impl Output<B> + ?Sized),
) -> u32 {
    let end = HEADER + row_bytes;
    rows(image, pitch, store, end - row_table(image.height.into()));
    if with_columns { columns(image, pitch, store, end) } else { end }
}

fn rows<B: Bytes>(image: &Image<B>, pitch: u16, store: &mut (impl Output<B> + ?Sized), table: u32) {
    let (mut at, height) = (HEADER, image.height.into());
    let band = band_rows(height);
    store.set_word(table, band as u16);
    for y in 0..height {
        if y > 0 && y % band == 0 {
            let condition = opcode::BAND_CONDITIONS[(y / band - 1) as usize % 4];
            let (jump, next) =
                (u16::from_le_bytes([opcode::JUMP, condition]), at + BAND_CHECK_BYTES);
            store.set_dword(at, (table - 1 - next) << 16 | u32::from(jump));
            at = next;
        }
        store.set_word(table + (height - y) * ROW_ENTRY, at as u16);
        let row = Row::new(image, pitch, y);
        for Stretch { start: mut x, end, .. } in image.stretches(y) {
            while end - x >= 4 {
                at = row.store(store, at, x, 4);
                x += 4;
                // One dword that repeats a pixel costs less than a word and a byte.
                x -= u32::from(end - x == 3);
            }
            while x < end {
                at = row.store(store, at, x, (end - x).min(2));
                x += 2;
            }
        }
    }
    store.set(at, opcode::RETURN);
    debug_assert_eq!(at + 1, table);
}

/// Sorts the stores into columns by counting, so that no time goes on transparent pixels.
fn columns<B: Bytes>(
    image: &Image<B>,
    pitch: u16,
    store: &mut (impl Output<B> + ?Sized),
    mut entry: u32,
) -> u32 {
    // For the lone pixels of each column, and then for the pairs that start there: first how many
    // there are, and then where the next goes.
    let mut places = [0; MAX_COLUMNS as usize * 2];
    let slot = |x: u32, count: u32| (x * 2 + count - 1) as usize;
    each_pair(image, |x, _, count| places[slot(x, count)] += 1);

    let mut at = entry + column_table(image.width);
    for x in (0..u32::from(image.width)).step_by(2) {
        let mut make_room = |x, count, bytes| {
            let (start, stores) = (at, core::mem::replace(&mut places[slot(x, count)], at));
            at += stores * store_bytes(bytes);
            (start, stores)
        };
        let ((start, lone), (words, pairs)) = (make_room(x, 1, 2), make_room(x, 2, 2));
        make_room(x + 1, 1, 1);
        store.set_and_copy(at, &PAIR_CHECK, &image.bytes, 0, 0);
        at += PAIR_CHECK.len() as u32;
        store.set_dword(entry, (lone + pairs) << 16 | start & 0xFFFF);
        store.set_dword(entry + u32::from(COLUMN_ENTRY), pairs << 16 | words & 0xFFFF);
        entry += u32::from(COLUMN_ENTRY) * 2;
    }

    each_pair(image, |x, y, count| {
        let place = &mut places[slot(x, count)];
        *place = Row::new(image, pitch, y).store(store, *place, x, count);
        if count == 1 && x % 2 == 0 {
            store.set(*place, opcode::FILLER);
            *place += 1;
        }
    });
    at
}

/// Cuts the stretches at each even column, and hands over each part's place and its 1 or 2 pixels.
fn each_pair(image: &Image<impl Bytes>, mut visit: impl FnMut(u32, u32, u32)) {
    for y in 0..image.height.into() {
        for Stretch { start: mut x, end, .. } in image.stretches(y) {
            while x < end {
                let next = ((x | 1) + 1).min(end);
                visit(x, y, next - x);
                x = next;
            }
        }
    }
}

/// Where a row starts, in the image and on the surface.
struct Row<'a, B> {
    bytes: &'a B,
    from: u32,
    to: u32,
}

impl<'a, B: Bytes> Row<'a, B> {
    fn new(image: &'a Image<B>, pitch: u16, y: u32) -> Self {
        Self { bytes: &image.bytes, from: y * u32::from(image.pitch), to: y * u32::from(pitch) }
    }

    /// Writes the instruction that stores 1, 2 or 4 pixels, and returns the offset after it.
    fn store(&self, store: &mut (impl Output<B> + ?Sized), at: u32, x: u32, count: u32) -> u32 {
        use opcode::{DI_PLUS_OFFSET, STORE_BYTE, STORE_WORD, WIDE};
        let ([low, high], from) = (((self.to + x) as u16).to_le_bytes(), self.from + x);
        if count > 2 {
            let head = [WIDE, STORE_WORD, DI_PLUS_OFFSET, low, high];
            store.set_and_copy(at, &head, self.bytes, from, count);
            at + head.len() as u32 + count
        } else {
            let head =
                [if count == 1 { STORE_BYTE } else { STORE_WORD }, DI_PLUS_OFFSET, low, high];
            store.set_and_copy(at, &head, self.bytes, from, count);
            at + head.len() as u32 + count
        }
    }
}
