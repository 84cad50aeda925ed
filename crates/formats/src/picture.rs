//! A picture in far memory: a header, any [code](compiled), then its pixels or [runs](rle) on a
//! paragraph. A sprite ends with its [`Trim`], and its header describes only what that leaves.
//! All that a draw needs is there, so a program keeps only the address.

use crate::form::{Form, Recipe, Trim};
use crate::{Bytes, Depth, Image, Output, REACH, compiled, rle};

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

/// What an image's stretches come to, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)] // The DOS encoder fills it in.
pub struct Totals {
    /// As runs.
    pub runs: u32,
    /// As the stores of compiled rows, and of compiled columns. Only an 8-bit image has them.
    pub stores: [u32; 2],
}

/// The layouts that an image can have.
#[derive(Clone, Copy, Debug)]
pub struct Forms {
    runs: Layout,
    stores: [u32; 2],
}

impl Totals {
    /// For an image that has so many rows in each piece of its runs.
    pub fn of(image: &Image<impl Bytes>, piece_rows: u16) -> Self {
        let stores = if image.depth == Depth::Byte { compiled::stores(image) } else { [0; 2] };
        Self { runs: rle::size(image, piece_rows), stores }
    }
}

impl Forms {
    /// Measures an image.
    pub fn of(image: &Image<impl Bytes>) -> Self {
        Self::measured(image, Totals::of)
    }

    /// The same with something else in place of [`Totals::of`]. The runs are in one piece if they fit.
    #[inline]
    pub fn measured<B>(image: &Image<B>, measure: impl Fn(&Image<B>, u16) -> Totals) -> Self {
        let (mut piece_rows, surest) = (image.height, rle::surest_rows(image.width));
        loop {
            let Totals { runs: data, stores } = measure(image, piece_rows);
            if data <= REACH || piece_rows == surest {
                let (row_bytes, rows, step) =
                    (image.row_bytes(), image.height.into(), piece_rows.into());
                let form = Form::Rle;
                let runs = Layout { form, row_bytes, rows, step, row_code: 0, code: 0, data };
                return Self { runs, stores };
            }
            piece_rows = surest;
        }
    }

    /// Its runs.
    pub fn runs(&self) -> Layout {
        self.runs
    }

    /// The fastest form of an 8-bit image, from `best` down, that takes at most `budget` bytes. The
    /// error is the least budget that would do.
    #[inline]
    pub fn sprite(&self, best: Form, budget: u32) -> Result<Layout, u32> {
        let mut layout = self.runs;
        layout.choose(&self.stores, best, budget);
        if layout.data <= budget { Ok(layout) } else { Err(layout.data.min(self.runs.data)) }
    }
}

impl Layout {
    /// Plain pixels, in rows that are `pitch` bytes apart.
    #[inline]
    pub fn pixels(width: u16, height: u16, depth: Depth, pitch: u32) -> Self {
        let (row_bytes, rows) = (u32::from(width) * depth as u32, height.into());
        let data = pitch * rows;
        Self { form: Form::Keyed, row_bytes, rows, step: pitch, row_code: 0, code: 0, data }
    }

    /// Turns runs into the fastest form that fits, or else into plain pixels.
    #[inline(never)]
    fn choose(&mut self, stores: &[u32; 2], best: Form, budget: u32) {
        let Self { row_bytes, rows, .. } = *self;
        if best == Form::Keyed || self.data > budget {
            (self.form, self.step, self.data) = (Form::Keyed, row_bytes, row_bytes * rows);
            return;
        }
        let room = (budget - self.data).min(compiled::MAX_BYTES);
        let row_code = compiled::row_overhead(rows) + stores[0];
        // Where the code cannot draw, it hands over to the runs in one go.
        if best == Form::Rle || row_code > room || self.tags() == 0 {
            return;
        }
        (self.form, self.row_code, self.code) = (Form::CompiledRows, row_code, row_code);
        let code = row_code + compiled::column_overhead(row_bytes) + stores[1];
        if best == Form::Compiled && row_bytes <= compiled::MAX_COLUMNS.into() && code <= room {
            (self.form, self.code) = (Form::Compiled, code);
        }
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
        (HEADER + self.code + 15) & !15
    }

    /// All the bytes that it takes.
    pub fn size(&self) -> u32 {
        self.data_start() + self.data
    }

    /// The same for a sprite.
    pub fn sprite_size(&self) -> u32 {
        self.trim_start() + Trim::BYTES
    }

    /// Where a sprite's trim is.
    pub fn trim_start(&self) -> u32 {
        trim_start(self.form, self.bytes())
    }

    /// The rows in a piece of its runs.
    pub fn piece_rows(&self) -> u16 {
        self.step as u16
    }

    /// The rows between two checks in its code.
    pub fn band_rows(&self) -> u32 {
        compiled::band_rows(self.rows)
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

    /// Writes the runs of the image that it was measured from, and any code for a pitch.
    pub fn write_runs<B: Bytes>(
        &self,
        image: &Image<B>,
        pitch: u16,
        store: &mut (impl Output<B> + ?Sized),
    ) {
        let end = rle::write(image, self.piece_rows(), store, self.data_start());
        assert_eq!(end, self.size());
        if self.code > 0 {
            let end =
                compiled::write(image, pitch, self.row_code, self.form == Form::Compiled, store);
            assert_eq!(end, HEADER + self.code);
        }
    }

    /// Where each row of a sprite's plain pixels goes, and how many bytes it has.
    pub fn pixel_rows(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.rows).map(|y| (HEADER + y * self.row_bytes, self.row_bytes))
    }

    /// The header of a sprite.
    #[inline(never)]
    pub fn sprite_header(&self, recipe: &Recipe) -> [u32; HEADER as usize / 4] {
        let mut header = self.header();
        [header[0], header[1]] = end([self.row_bytes, self.rows], recipe.trim, recipe.hot_spot);
        header
    }
}

/// Where the trim is in a sprite of a form, whose code and data take some bytes.
#[inline]
pub fn trim_start(form: Form, bytes: u32) -> u32 {
    // The header does not say how much padding follows the code.
    HEADER + bytes + if form < Form::Rle { 15 } else { 0 }
}

/// The [`field::END`] of a sprite whose trim leaves a size.
#[inline]
pub fn end([width, height]: [u32; 2], trim: Trim, (x, y): (i16, i16)) -> [u32; 2] {
    let along = |side: u32, before: u16, hot_spot: i16| {
        (side + u32::from(before)).wrapping_sub_signed(hot_spot.into())
    };
    [along(width, trim.left, x), along(height, trim.top, y)]
}
