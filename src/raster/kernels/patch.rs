//! The cells of a grid: rows of them in far memory, and a screenful in near.

use core::mem::MaybeUninit;

use blit13_formats::Bytes;
use blit13_formats::level::row::{self, MAX_COLUMNS};

use super::{Tiles, loops};
use crate::geometry::{Extent, Place, Window};
use crate::sys::Far;

/// Rows of cells in far memory.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// A word a row: 0 if it is empty, or else its paragraph in `stored`, or that in `changed` plus
    /// [`Self::CHANGED`].
    pub directory: Far<'a>,
    /// Rows as [`row`] has them. It starts on a paragraph.
    pub stored: Far<'a>,
    /// Rows of a word a cell. It starts on a paragraph.
    pub changed: Far<'a>,
}

/// A screenful of cells in near memory.
pub struct Patch {
    pub(super) columns: u32,
    pub(super) rows: u32,
    /// From one row to the next: an even number of words, and more than the columns.
    pub(super) stride: u32,
    /// Only the rows are set, and a word is spare after them.
    pub(super) words: [MaybeUninit<u16>; Self::MOST as usize + 2],
}

impl Rows<'_> {
    /// The flag of a row that has been changed.
    pub const CHANGED: u16 = 0x8000;

    /// The cell in a column of a row, both of which must exist.
    #[inline]
    pub fn cell(&self, column: u32, row: u32) -> u16 {
        match self.directory.word(row * 2) {
            0 => 0,
            place @ ..Self::CHANGED => row::cell(&self.stored.skip(u32::from(place) * 16), column),
            place => self.changed.word(u32::from(place - Self::CHANGED) * 16 + column * 2),
        }
    }
}

impl Patch {
    /// The words for 320x240 pixels of 8x8 tiles.
    const MOST: u32 = 42 * 31;
    const MOST_COLUMNS: u32 = 127;

    #[inline(always)]
    pub fn new() -> Self {
        Self { columns: 0, rows: 0, stride: 2, words: [MaybeUninit::uninit(); _] }
    }

    /// Its columns and rows.
    pub fn size(&self) -> Extent {
        Extent { width: self.columns, height: self.rows }
    }

    /// Takes as much of the top left of some cells as fits. It gives `false` only if they are all
    /// empty.
    #[inline]
    pub fn unpack(&mut self, from: &Rows, cells: &Window) -> bool {
        let Extent { width, height } = cells.size();
        self.columns = width.clamp(1, Self::MOST_COLUMNS);
        self.stride = (self.columns | 1) + 1;
        self.rows = height.clamp(1, Self::MOST / self.stride);
        loops::patch::unpack(self, from, cells.left as u32 % MAX_COLUMNS, cells.top as u32)
    }

    /// The cells of a row, as they were unpacked, or none if it has no such row.
    pub fn row(&self, row: u32) -> &[u16] {
        let rest = self.words.get((row * self.stride) as usize..).filter(|_| row < self.rows);
        let row = rest.and_then(|rest| rest.get(..self.columns as usize)).unwrap_or_default();
        // SAFETY: unpacking has set every word of its rows.
        unsafe { row.assume_init_ref() }
    }

    /// Empties what it has of some cells, which count from its corner.
    pub fn blank(&mut self, cells: &Window) {
        let Some(cells) = Window::whole(self.size()).clip(cells) else { return };
        for row in cells.top as u32..cells.bottom as u32 {
            let row = self.words.get_mut((row * self.stride) as usize..).unwrap_or_default();
            let part = row.get_mut(cells.left as usize..cells.right as usize).unwrap_or_default();
            part.iter_mut().for_each(|cell| _ = cell.write(0));
        }
    }

    /// Hands over the first few runs of at least `least` opaque cells, in reading order.
    pub fn opaque_runs(&mut self, tiles: &Tiles, least: u32, mut visit: impl FnMut(Window)) {
        if self.rows > 0 {
            let mut runs = [[0; 2]; 40];
            let count =
                loops::patch::opaque_runs(self, tiles, least.clamp(1, Self::MOST), &mut runs);
            for &[cell, length] in runs.iter().take(count) {
                let (row, column) = (u32::from(cell) / self.stride, u32::from(cell) % self.stride);
                let corner = Place { x: column as i32, y: row as i32 };
                visit(Extent { width: length.into(), height: 1 }.at(corner));
            }
        }
    }

    /// # Safety
    /// The word is in one of its rows.
    pub(super) unsafe fn word(&self, at: u32) -> u16 {
        // SAFETY: unpacking set every word of its rows.
        unsafe { self.words.get_unchecked(at as usize).assume_init() }
    }
}
