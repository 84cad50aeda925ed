//! Finding the visible pixels of an image, which is all that the encoders need to know of it.
//!
//! They are found a batch at a time, so that on DOS one loop can search many rows.

use crate::{Bytes, Depth, Image};

/// Visible pixels side by side, with no more on either hand. An empty row has one from 0 to 0.
/// Columns count bytes.
///
/// The low word is its first column, and the high word is the column after its last.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Stretch(u32);

impl Stretch {
    /// The bit that marks the last of a row.
    pub const LAST: u32 = 1 << 31;

    #[inline(always)]
    pub(crate) fn start(self) -> u32 {
        self.0 & 0xFFFF
    }

    #[inline(always)]
    pub(crate) fn end(self) -> u32 {
        (self.0 & !Self::LAST) >> 16
    }

    #[inline(always)]
    pub(crate) fn is_last(self) -> bool {
        self.0 & Self::LAST != 0
    }
}

/// Room for the stretches that are found together.
pub type Batch = [Stretch; 128];

/// Where a search goes on: at the start of a row, or of a stretch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    /// The column, in bytes.
    pub x: u32,
    /// The row.
    pub y: u32,
}

/// The stretches of an image in reading order, as often as they are needed.
#[derive(Debug)]
pub struct Scan<'a, B> {
    pub(crate) image: &'a Image<B>,
    cursor: Cursor,
    found: usize,
    taken: usize,
    /// Whether the batch holds the image's first stretches, as they were found.
    is_first_batch: bool,
    batch: Batch,
}

impl<'a, B: Bytes> Scan<'a, B> {
    /// Nothing is read yet.
    #[inline(always)]
    pub fn new(image: &'a Image<B>) -> Self {
        let (cursor, batch) = (Cursor::default(), [Stretch(0); _]);
        Self { image, cursor, found: 0, taken: 0, is_first_batch: false, batch }
    }

    /// Goes back to the top. An image that fits one batch is searched only once.
    #[inline(always)]
    pub(crate) fn rewind(&mut self) {
        self.taken = 0;
        if !self.is_first_batch {
            (self.cursor, self.found) = (Cursor::default(), 0);
        }
    }

    /// The next stretch. The image must have a row left.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> Stretch {
        let mut index = self.taken;
        if index == self.found {
            self.refill();
            index = 0;
        }
        self.taken = index + 1;
        self.batch[index % self.batch.len()]
    }

    /// The next stretch; or as much of it as has `most` bytes, and the rest comes next.
    #[inline(always)]
    pub(crate) fn next_within(&mut self, most: u32) -> Stretch {
        let stretch = self.next();
        if stretch.end() - stretch.start() > most { self.cut(stretch, most) } else { stretch }
    }

    #[cold]
    #[inline(never)]
    fn cut(&mut self, stretch: Stretch, bytes: u32) -> Stretch {
        (self.taken, self.is_first_batch) = (self.taken - 1, false);
        self.batch[self.taken % self.batch.len()] = Stretch(stretch.0 + bytes);
        Stretch((stretch.start() + bytes) << 16 | stretch.start())
    }

    /// Hands over each stretch from the top, with its row.
    #[inline(always)]
    pub(crate) fn for_each(&mut self, mut visit: impl FnMut(Stretch, u32)) {
        self.rewind();
        let mut y = 0;
        while y < self.image.height.into() {
            let stretch = self.next();
            visit(stretch, y);
            y += u32::from(stretch.is_last());
        }
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self) {
        self.is_first_batch = self.found == 0;
        self.found = B::find_stretches(self.image, &mut self.cursor, &mut self.batch);
    }
}

/// [`Bytes::find_stretches`], a pixel at a time.
pub(crate) fn search(image: &Image<impl Bytes>, cursor: &mut Cursor, batch: &mut Batch) -> usize {
    let (row_bytes, mut found) = (image.row_bytes(), 0);
    while found < batch.len() && cursor.y < image.height.into() {
        let row = cursor.y * u32::from(image.pitch);
        let shows = |x| match image.depth {
            Depth::Byte => u16::from(image.bytes.byte(row + x)) != Depth::Byte.key(),
            Depth::Word => image.bytes.word(row + x) != Depth::Word.key(),
        };
        let find = |from, visible| {
            let mut columns = (from..row_bytes).step_by(image.depth as usize);
            columns.find(|&x| shows(x) == visible).unwrap_or(row_bytes)
        };
        let start = find(cursor.x, true);
        let end = find(start, false);
        batch[found] = Stretch(if start < end { end << 16 | start } else { 0 });
        cursor.x = find(end, true);
        if cursor.x == row_bytes {
            batch[found].0 |= Stretch::LAST;
            *cursor = Cursor { x: 0, y: cursor.y + 1 };
        }
        found += 1;
    }
    found
}
