//! Which parts of a back buffer differ from the screen.

use super::{Route, Surface};
use crate::colour::Index;
use crate::geometry::{Extent, Place, Visible, Window};
use crate::sys::{Blit, loops};

/// A cell is one aligned dword wide, and this many pixels each way.
const CELL: usize = 4;
/// A row of cells is kept as panels of 32 bits.
const PANELS: usize = 320usize.div_ceil(CELL * 32);
const ROWS: usize = 200 / CELL;
const WHOLE_ROW: [u32; PANELS] = [u32::MAX, u32::MAX, 0xFFFF];

/// A bit for each cell of a 320x200 surface, set if it has been drawn on.
#[derive(Debug)]
pub(crate) struct Changes([[u32; PANELS]; ROWS]);

impl Surface<'_> {
    /// Copies what has changed in a back buffer to the screen, and returns how many bytes that was.
    #[inline(never)]
    pub(crate) fn copy_changes(&mut self, screen: &mut Surface) -> u32 {
        let Route::Tracked(changes) = &mut self.route else { return 0 };
        let (back, mut bytes) = (&self.band.target, 0);
        changes.drain(|changed| {
            // Both are 320x200 from offset 0, so one offset serves for the two.
            let to = screen.band.area::<Index>(changed);
            bytes += changed.width * changed.height;
            loops::COPY.run(Blit {
                from: back.far(to.offset),
                from_pitch: back.pitch().into(),
                to,
            });
        });
        bytes
    }
}

impl Changes {
    pub const NOTHING: Self = Self([[0; PANELS]; ROWS]);

    pub fn mark_all(&mut self) {
        self.0.fill(WHOLE_ROW);
    }

    /// Notes as much of a rectangle as a window on the surface shows.
    #[inline(never)]
    pub fn mark(&mut self, window: &Window, corner: Place, size: Extent) {
        let Some(area) = window.clip(corner, size).map(Visible::window) else { return };
        let cell = |pixel: i32| pixel as usize / CELL;
        let (first, last) = (cell(area.left), cell(area.right - 1));
        let Some(rows) = self.0.get_mut(cell(area.top)..cell(area.bottom - 1) + 1) else { return };
        let mut bits = u32::MAX << (first % 32);
        for panel in first / 32..PANELS {
            let is_last = panel == last / 32;
            if is_last {
                bits &= u32::MAX >> (31 - last % 32);
            }
            rows.iter_mut().for_each(|row| row[panel] |= bits);
            if is_last {
                return;
            }
            bits = u32::MAX;
        }
    }

    /// Hands over rectangles that cover each changed cell once, from the top, and forgets them.
    #[inline(always)]
    fn drain(&mut self, mut visit: impl FnMut(Visible)) {
        let mut row = 0;
        while let Some(cells) = self.0.get(row) {
            let Some(panel) = cells.iter().position(|&bits| bits != 0) else {
                row += 1;
                continue;
            };
            let (left, columns, rows) = match self.take_whole_rows(row) {
                0 => self.take_block(row, panel),
                rows => (0, 320 / CELL, rows),
            };
            let [x, y, width, height] =
                [left, row, columns, rows].map(|cells| (cells * CELL) as u32);
            visit(Visible { x: x as i32, y: y as i32, skip_x: 0, skip_y: 0, width, height });
        }
    }

    /// Clears and counts the rows from one on that have changed from side to side.
    #[inline(always)]
    fn take_whole_rows(&mut self, from: usize) -> usize {
        let is_whole = |row: &&mut [u32; PANELS]| row[0] & row[1] == u32::MAX && row[2] == 0xFFFF;
        self.0.iter_mut().skip(from).take_while(is_whole).map(|row| *row = [0; PANELS]).count()
    }

    /// Clears the leftmost run of cells in a row's panel, and the same run in the rows below for
    /// as long as they have all of it. Returns its first column, its columns and its rows.
    #[inline(always)]
    fn take_block(&mut self, top: usize, panel: usize) -> (usize, usize, usize) {
        let bits = self.0[top][panel];
        let past_run = bits.wrapping_add(bits & bits.wrapping_neg());
        let run = bits & !past_run;
        let rows = self.0[top..].iter_mut().take_while(|row| row[panel] & run == run);
        let rows = rows.map(|row| row[panel] ^= run).count();
        let (first, end) = (bits.trailing_zeros() as usize, past_run.trailing_zeros() as usize);
        (panel * 32 + first, end - first, rows)
    }
}
