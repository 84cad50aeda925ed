//! Copying the parts of a back buffer that differ from the screen.

use core::cell::Cell;

use super::{Route, Surface};
use crate::sys::{Area, Blit, Marks, Target, loops};

const WIDTH: u32 = Marks::WIDTH;
const CELL: usize = Marks::CELL;

impl Surface<'_> {
    /// Copies what has changed in a back buffer to the screen, from the top down and each cell
    /// once, and returns how many bytes that was.
    #[inline(never)]
    pub(crate) fn copy_changes(&mut self, screen: &mut Target) -> u32 {
        let Route::Tracked(marks) = self.route else { return 0 };
        // Both are 320x200 from offset 0, so one offset serves for the two.
        let (back, mut total, mut at) = (self.band.target.far(0), 0, 0);
        while let Some(bits) = marks.0.get(at).map(Cell::get) {
            if bits == 0 {
                at += 1;
                continue;
            }
            let mut offset = (at - at % CELL) as u32 * WIDTH;
            let (bytes, rows) = if bits == u32::MAX
                && let rows @ 1.. = take_whole_rows(marks, at)
            {
                at += rows;
                (rows as u32 * WIDTH, 1)
            } else {
                let past_run = bits.wrapping_add(bits & bits.wrapping_neg());
                let (first, end) = (bits.trailing_zeros(), past_run.trailing_zeros());
                offset += ((at % CELL) as u32 * 32 + first) * CELL as u32;
                ((end - first) * CELL as u32, take_run(marks, at, bits & !past_run) as u32)
            };
            total += bytes * rows;
            let to = Area { target: &mut *screen, offset: offset as u16, bytes, rows };
            loops::COPY.run(Blit { to, from: back.skip(offset), from_pitch: WIDTH });
        }
        total
    }
}

/// Clears the rows from a word on, for as long as they have changed from side to side, and
/// returns how many rows of pixels they have.
#[inline(always)]
fn take_whole_rows(marks: &Marks, from: usize) -> usize {
    let mut at = from;
    while let Some(row @ [left, middle, right]) = marks.0.get(at..at + 3)
        && left.get() & middle.get() == u32::MAX
        && right.get() == Marks::WHOLE_ROW[2]
    {
        row.iter().for_each(|panel| panel.set(0));
        at += CELL;
    }
    at - from
}

/// Clears a run of cells in a word and those below it, for as long as they have all of it, and
/// returns how many rows of pixels they have.
#[inline(always)]
fn take_run(marks: &Marks, from: usize, run: u32) -> usize {
    let mut at = from;
    while let Some(bits) = marks.0.get(at)
        && bits.get() & run == run
    {
        bits.set(bits.get() ^ run);
        at += CELL;
    }
    at - from
}
