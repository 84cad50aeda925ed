//! A picture in far memory: a header, any [code](compiled), then its pixels or [runs](rle) on a
//! paragraph. All that a draw needs is there, so a program keeps only the address.

use crate::form::Form;
use crate::scan::Scan;
use crate::{Bytes, Depth, Image, Output, REACH, Store, compiled, rle};

/// The bytes in the header.
pub const HEADER: u32 = 32;

/// Where each field of the header is. Columns count bytes.
pub mod field {
    /// Two dwords: the column and the row after its last, from the hot spot.
    pub const END: u32 = 0;
    /// Two dwords: the bytes in a row, and the rows.
    pub const SIZE: u32 = 8;
    /// A dword: the bytes from one row of pixels to the next, or the rows in a piece of runs.
    pub const STEP: u32 = 16;
    /// A dword: the bytes of its code and its data.
    pub const BYTES: u32 = 20;
    /// A word: the paragraphs from the header to its data.
    pub const DATA: u32 = 24;
    /// A word: where the code's table of rows is.
    pub const ROW_TABLE: u32 = 26;
    /// A word: where its table of columns is, or 0.
    pub const COLUMN_TABLE: u32 = 28;
    /// In place of those two, for pixels: the whole dwords in a row.
    pub const DWORDS: u32 = 26;
    /// And where the copying loops' table has the entry for them all: 32 for each odd byte in a row,
    /// 16 for having no gap between rows, and 2 for each row short of a multiple of 8.
    pub const ROW_LOOP: u32 = 28;
    /// A byte: its [`Form`](super::Form).
    pub const FORM: u32 = 30;
    /// A byte: its [`tag`](super::tag)s.
    pub const TAGS: u32 = 31;
}

/// What can draw a picture in one go. An empty one has no tag.
pub mod tag {
    /// It is pixels that one segment reaches.
    pub const PIXELS: u8 = 1;
    /// It has runs in one piece.
    pub const RUNS: u8 = 2;
    /// It has code too.
    pub const CODE: u8 = 4;
}

/// What a picture will hold.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    form: Form,
    row_bytes: u32,
    rows: u32,
    step: u32,
    /// The code for the rows, with their table.
    row_code: u32,
    code: u32,
    data: u32,
}

impl Layout {
    /// Plain pixels, in rows that are `pitch` bytes apart.
    #[inline]
    pub fn pixels(width: u16, height: u16, depth: Depth, pitch: u32) -> Self {
        let (row_bytes, rows) = (u32::from(width) * depth as u32, height.into());
        let data = pitch * rows;
        Self { form: Form::Keyed, row_bytes, rows, step: pitch, row_code: 0, code: 0, data }
    }

    /// An image's runs.
    pub fn runs(scan: &mut Scan<impl Bytes>) -> Self {
        let rle::Size { bytes, piece_rows } = rle::size(scan);
        let (row_bytes, rows) = (scan.image.row_bytes(), scan.image.height.into());
        let step = piece_rows.into();
        Self { form: Form::Rle, row_bytes, rows, step, row_code: 0, code: 0, data: bytes }
    }

    /// The fastest form of an 8-bit image, from `best` down, that takes at most `budget` bytes. The
    /// error is the least budget that would do.
    pub fn sprite(scan: &mut Scan<impl Bytes>, best: Form, budget: u32) -> Result<Self, u32> {
        let Image { width, height, .. } = *scan.image;
        let pixels = Self::pixels(width, height, Depth::Byte, width.into());
        let (runs, code) = (Self::runs(scan), compiled::sizes(scan));
        let with_code = |form, bytes| Self { form, row_code: code.rows, code: bytes, ..runs };
        // Where the code cannot draw, it hands over to the runs in one go.
        let can_compile = runs.tags() != 0;
        let fits = |layout: &Self| {
            let can_run = layout.code == 0 || can_compile && layout.code <= compiled::MAX_BYTES;
            layout.form >= best && can_run && layout.bytes() <= budget
        };
        let with_columns = with_code(Form::Compiled, code.with_columns);
        [with_columns, with_code(Form::CompiledRows, code.rows), runs, pixels]
            .into_iter()
            .find(fits)
            .ok_or(runs.data.min(pixels.data))
    }

    /// How it is kept. Plain pixels count as [`Form::Keyed`].
    pub fn form(&self) -> Form {
        self.form
    }

    /// The bytes of its code and its data.
    pub fn bytes(&self) -> u32 {
        self.code + self.data
    }

    /// Where its pixels or runs start.
    pub fn data_start(&self) -> u32 {
        (HEADER + self.code).next_multiple_of(16)
    }

    /// All the bytes that it takes.
    pub fn size(&self) -> u32 {
        self.data_start() + self.data
    }

    /// Its [`tag`]s.
    pub fn tags(&self) -> u8 {
        match self.form {
            _ if self.row_bytes == 0 || self.rows == 0 => 0,
            Form::Keyed if HEADER + self.data <= REACH => tag::PIXELS,
            Form::Keyed => 0,
            _ if self.rows > self.step => 0,
            Form::Rle => tag::RUNS,
            Form::Compiled | Form::CompiledRows => tag::RUNS | tag::CODE,
        }
    }

    /// The header, for a hot spot at the top left.
    #[inline]
    pub fn header(&self) -> [u32; HEADER as usize / 4] {
        let Self { form, row_bytes, rows, step, .. } = *self;
        let columns = HEADER + self.row_code;
        let [first, second] = match form {
            Form::Keyed => [row_bytes / 4, row_bytes % 4 * 32 + 16 + rows.wrapping_neg() % 8 * 2],
            Form::Rle => [0, 0],
            Form::CompiledRows => [columns - compiled::row_table(rows), 0],
            Form::Compiled => [columns - compiled::row_table(rows), columns],
        };
        let places = (self.data_start() / 16) | (first << 16);
        let kind = second | (form as u32) << 16 | u32::from(self.tags()) << 24;
        [row_bytes, rows, row_bytes, rows, step, self.bytes(), places, kind]
    }

    /// Writes the runs, which it must have.
    pub fn write_runs<B: Bytes>(&self, scan: &mut Scan<B>, store: &mut impl Output<B>) {
        rle::write(scan, self.step as u16, store, self.data_start());
    }

    /// Writes the code, if it has any.
    pub fn write_code<B: Bytes>(&self, scan: &mut Scan<B>, store: &mut impl Output<B>) {
        if self.code > 0 {
            let end = compiled::write(scan, self.row_code, self.form == Form::Compiled, store);
            debug_assert_eq!(end, HEADER + self.code);
        }
    }
}

/// Moves the hot spot of an 8-bit picture of a size.
pub fn set_hot_spot(store: &mut (impl Store + ?Sized), size: [u32; 2], (x, y): (i16, i16)) {
    store.set_dword(field::END, size[0].wrapping_sub_signed(x.into()));
    store.set_dword(field::END + 4, size[1].wrapping_sub_signed(y.into()));
}
