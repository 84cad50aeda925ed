//! The sprite compiler: 8-bit pixels to 16-bit machine code that stores them at `[di+offset]`.
//!
//! The code is never patched. It is clipped by choosing where to enter, from a table, and by the
//! count in CX, which says at which *check* to return.
//!
//! | Part | Order of the stores | Entries | Checks | Draws |
//! |---|---|---|---|---|
//! | rows | top to bottom | each row | every [`BAND_ROWS`] rows | whole rows |
//! | columns | left to right | each column | each column | whole columns |
//!
//! The block starts with the row table, then the column table and one entry of zeros. The
//! columns are optional. They store pairs of pixels as words: an odd
//! column's code is the words of its pair, then its lone bytes. Where an edge cuts a pair, the
//! drawing loop reads the visible half out of those instructions.

use crate::{Bytes, Image, Store};

/// The bytes in a row of the surfaces that the code draws on: mode 13h and its back buffer.
pub const PITCH: u16 = 320;
/// Rows between two checks.
pub const BAND_ROWS: u16 = 8;
/// The widest sprite that gains from columns; past it, run-length loops are as fast at an edge.
pub const MAX_COLUMNS: u16 = 64;
/// The bytes in an entry of the column table: where its code starts, and how many words it has.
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
    /// `dec cx`
    pub const COUNT_DOWN: u8 = 0x49;
    /// `jnz`, over the return after it.
    pub const SKIP_UNLESS_ZERO: u8 = 0x75;
    /// `retf`
    pub const RETURN: u8 = 0xCB;
}

/// Where the column table of a sprite `height` rows tall starts.
pub const fn column_table(height: u16) -> u16 {
    height * 2
}

/// Compiles an 8-bit image, and returns the size.
/// The code is of use only if that is at most [`crate::REACH`].
#[inline(never)]
pub fn compile(
    image: &Image<impl Bytes>,
    with_columns: bool,
    store: &mut (impl Store + ?Sized),
) -> u32 {
    let entries = if with_columns { image.width + 1 } else { 0 };
    let at = u32::from(column_table(image.height) + entries * COLUMN_ENTRY);
    let mut compiler = Compiler { image, store, at };
    compiler.rows();
    if with_columns {
        compiler.columns();
    }
    compiler.at
}

struct Compiler<'a, B, S: ?Sized> {
    image: &'a Image<B>,
    store: &'a mut S,
    at: u32,
}

impl<B: Bytes, S: Store + ?Sized> Compiler<'_, B, S> {
    fn rows(&mut self) {
        for y in 0..self.image.height {
            if y > 0 && y % BAND_ROWS == 0 {
                self.check();
            }
            self.store.set_word(u32::from(y) * 2, self.at as u16);
            let mut run = self.image.run_from(0, y);
            while !run.is_empty() {
                self.run(run.start, run.end, y);
                run = self.image.run_from(run.end, y);
            }
        }
        self.emit(opcode::RETURN);
    }

    fn run(&mut self, start: u16, end: u16, y: u16) {
        let mut x = start;
        while x < end {
            // One dword that repeats a pixel costs less than a word and a byte.
            if end - x == 3 && x > start {
                x -= 1;
            }
            let (bytes, at) = (&self.image.bytes, self.image.offset(x, y));
            let (count, pixels) = match end - x {
                1 => (1, bytes.byte(at).into()),
                2 | 3 => (2, bytes.word(at).into()),
                _ => (4, bytes.dword(at)),
            };
            self.pixels(x, y, count, pixels);
            x += count;
        }
    }

    fn columns(&mut self) {
        let mut entry = u32::from(column_table(self.image.height));
        for x in 0..self.image.width {
            self.store.set_word(entry, self.at as u16);
            let pairs = if x % 2 == 1 { self.column(x - 1, 2) } else { 0 };
            self.store.set_word(entry + 2, pairs);
            self.column(x, 1);
            self.check();
            entry += u32::from(COLUMN_ENTRY);
        }
    }

    /// Stores the rows in which exactly `count` pixels of a pair show, from `x`. Returns how many.
    fn column(&mut self, x: u16, count: u16) -> u16 {
        let (left, is_whole_pair) = (x & !1, x | 1 < self.image.width);
        let (mut at, mut stores) = (self.image.offset(left, 0), 0);
        for y in 0..self.image.height {
            let bytes = &self.image.bytes;
            let pair = if is_whole_pair { bytes.word(at) } else { bytes.byte(at).into() };
            let [own, other] = pair.rotate_right(u32::from(x & 1) * 8).to_le_bytes();
            if own != 0 && (other != 0) == (count == 2) {
                self.pixels(x, y, count, u32::from(pair >> (x % 2 * 8)));
                stores += 1;
            }
            at += u32::from(self.image.pitch);
        }
        stores
    }

    /// Stores the low `count` bytes of `pixels`.
    #[inline(never)]
    fn pixels(&mut self, x: u16, y: u16, count: u16, pixels: u32) {
        if count == 4 {
            self.emit(opcode::WIDE);
        }
        let store = if count == 1 { opcode::STORE_BYTE } else { opcode::STORE_WORD };
        let [low, high] = y.wrapping_mul(PITCH).wrapping_add(x).to_le_bytes();
        self.store
            .set_dword(self.at, u32::from_le_bytes([store, opcode::DI_PLUS_OFFSET, low, high]));
        match count {
            1 => self.store.set(self.at + 4, pixels as u8),
            2 => self.store.set_word(self.at + 4, pixels as u16),
            _ => self.store.set_dword(self.at + 4, pixels),
        }
        self.at += u32::from(4 + count);
    }

    fn check(&mut self) {
        let code = [opcode::COUNT_DOWN, opcode::SKIP_UNLESS_ZERO, 1, opcode::RETURN];
        self.store.set_dword(self.at, u32::from_le_bytes(code));
        self.at += 4;
    }

    fn emit(&mut self, byte: u8) {
        self.store.set(self.at, byte);
        self.at += 1;
    }
}
