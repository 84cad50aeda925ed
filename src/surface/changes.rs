//! Which parts of a back buffer differ from the screen.

use super::{Route, Surface};
use crate::geometry::{Extent, Place, Visible, Window};
use crate::sys::{Area, Blit, Target, loops};

const WIDTH: u32 = 320;
const HEIGHT: usize = 200;
/// A cell is one aligned dword wide, and this many pixels each way.
const CELL: usize = 4;
/// A row of cells that have all changed.
const WHOLE_ROW: [u32; CELL] = [u32::MAX, u32::MAX, 0xFFFF, 0];

/// A bit for each cell of a 320x200 surface, set if it has been drawn on.
///
/// A row of cells takes four words, so the index of its first is the row of its top pixels. Each
/// word is a *panel* of 32 cells; the last is spare.
#[derive(Debug)]
pub(crate) struct Changes([u32; HEIGHT]);

impl Surface<'_> {
    /// Copies what has changed in a back buffer to the screen, from the top down and each cell
    /// once, and returns how many bytes that was.
    #[inline(never)]
    pub(crate) fn copy_changes(&mut self, screen: &mut Target) -> u32 {
        let Route::Tracked(changes) = &mut self.route else { return 0 };
        // Both are 320x200 from offset 0, so one offset serves for the two.
        let (back, mut total, mut at) = (self.band.target.far(0), 0, 0);
        while let Some(&bits) = changes.0.get(at) {
            if bits == 0 {
                at += 1;
                continue;
            }
            let mut offset = (at - at % CELL) as u32 * WIDTH;
            let (bytes, rows) = if bits == u32::MAX
                && let rows @ 1.. = changes.take_whole_rows(at)
            {
                at += rows;
                (rows as u32 * WIDTH, 1)
            } else {
                let past_run = bits.wrapping_add(bits & bits.wrapping_neg());
                let (first, end) = (bits.trailing_zeros(), past_run.trailing_zeros());
                offset += ((at % CELL) as u32 * 32 + first) * CELL as u32;
                ((end - first) * CELL as u32, changes.take_run(at, bits & !past_run) as u32)
            };
            total += bytes * rows;
            let to = Area { target: &mut *screen, offset: offset as u16, bytes, rows };
            loops::COPY.run(Blit { to, from: back.skip(offset), from_pitch: WIDTH });
        }
        total
    }
}

impl Changes {
    pub const NOTHING: Self = Self([0; _]);

    pub fn mark_all(&mut self) {
        self.0.as_chunks_mut().0.fill(WHOLE_ROW);
    }

    /// Notes as much of a rectangle as a window on the surface shows, and says if that is any.
    #[inline(never)]
    pub fn mark(&mut self, window: &Window, corner: Place, size: Extent) -> bool {
        let Some(area) = window.clip(corner, size).map(Visible::window) else { return false };
        let (first, last) = (area.left as usize / CELL, (area.right - 1) as usize / CELL);
        let last_row = ((area.bottom - 1) as usize | (CELL - 1)).min(HEIGHT - 1);
        let top = area.top as usize & !(CELL - 1);
        let (mut panel, last_panel) = (top + first / 32, top + last / 32);
        let mut bits = u32::MAX << (first % 32);
        loop {
            if panel == last_panel {
                bits &= u32::MAX >> (31 - last % 32);
            }
            let mut at = panel;
            while at <= last_row {
                self.0[at] |= bits;
                at += CELL;
            }
            if panel == last_panel {
                return true;
            }
            (panel, bits) = (panel + 1, u32::MAX);
        }
    }

    /// Clears the rows from a word on, for as long as they have changed from side to side, and
    /// returns how many rows of pixels they have.
    #[inline(always)]
    fn take_whole_rows(&mut self, from: usize) -> usize {
        let mut at = from;
        while let Some([left, middle, right]) = self.0.get_mut(at..at + 3)
            && *left & *middle == u32::MAX
            && *right == WHOLE_ROW[2]
        {
            (*left, *middle, *right) = (0, 0, 0);
            at += CELL;
        }
        at - from
    }

    /// Clears a run of cells in a word and those below it, for as long as they have all of it, and
    /// returns how many rows of pixels they have.
    #[inline(always)]
    fn take_run(&mut self, from: usize, run: u32) -> usize {
        let mut at = from;
        while let Some(bits) = self.0.get_mut(at)
            && *bits & run == run
        {
            *bits ^= run;
            at += CELL;
        }
        at - from
    }
}
