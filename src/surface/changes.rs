//! Which parts of a back buffer differ from the screen.

use super::{Route, Surface};
use crate::geometry::{Extent, Place, Visible, Window};
use crate::sys::{Area, Blit, Target, loops};

/// A cell is one aligned dword wide, and this many pixels each way.
const CELL: usize = 4;
/// A row of cells is kept as panels of 32 bits.
const PANELS: usize = 320usize.div_ceil(CELL * 32);
const ROWS: usize = 200 / CELL;
/// The bits of the last panel that have cells.
const LAST_PANEL: u32 = 0xFFFF;

/// A bit for each cell of a 320x200 surface, set if it has been drawn on.
#[derive(Debug)]
pub(crate) struct Changes([[u32; PANELS]; ROWS]);

impl Surface<'_> {
    /// Copies what has changed in a back buffer to the screen, and returns how many bytes that was.
    #[inline(never)]
    pub(crate) fn copy_changes(&mut self, screen: &mut Target) -> u32 {
        let Route::Tracked(changes) = &mut self.route else { return 0 };
        let (back, mut bytes) = (&self.band.target, 0);
        changes.drain(|changed| {
            // Both are 320x200 from offset 0, so one offset serves for the two.
            let (offset, count) =
                ((changed.y * 320 + changed.x) as u16, changed.width * changed.height);
            let (width, rows) =
                if changed.width == 320 { (count, 1) } else { (changed.width, changed.height) };
            let to = Area { target: &mut *screen, offset, bytes: width, rows };
            bytes += count;
            loops::COPY.run(Blit { from: back.far(to.offset), from_pitch: 320, to });
        });
        bytes
    }
}

impl Changes {
    pub const NOTHING: Self = Self([[0; PANELS]; ROWS]);

    pub fn mark_all(&mut self) {
        self.0.fill([u32::MAX, u32::MAX, LAST_PANEL]);
    }

    /// Notes as much of a rectangle as a window on the surface shows, and says if that is any.
    #[inline(never)]
    pub fn mark(&mut self, window: &Window, corner: Place, size: Extent) -> bool {
        let Some(area) = window.clip(corner, size).map(Visible::window) else { return false };
        let cell = |pixel: i32| pixel as usize / CELL;
        let (first, last) = (cell(area.left), cell(area.right - 1));
        let rows = self.0.get_mut(cell(area.top)..cell(area.bottom - 1) + 1).unwrap_or_default();
        let (mut panel, mut bits) = (first / 32, u32::MAX << (first % 32));
        while panel < last / 32 {
            set_bits(rows, panel, bits);
            (panel, bits) = (panel + 1, u32::MAX);
        }
        set_bits(rows, panel, bits & u32::MAX >> (31 - last % 32));
        true
    }

    /// Hands over rectangles that cover each changed cell once, from the top, and forgets them.
    #[inline(always)]
    fn drain(&mut self, mut visit: impl FnMut(Visible)) {
        let (mut rest, mut y) = (&mut self.0[..], 0);
        while let Some(&[left, middle, right]) = rest.first() {
            if left | middle | right == 0 {
                (rest, y) = (&mut rest[1..], y + CELL as i32);
                continue;
            }
            let (first, columns, rows) = if left & middle == u32::MAX && right == LAST_PANEL {
                (0, 320 / CELL as u32, take_whole_rows(rest))
            } else {
                let (panel, bits) = match (left, middle) {
                    (0, 0) => (2, right),
                    (0, _) => (1, middle),
                    _ => (0, left),
                };
                let past_run = bits.wrapping_add(bits & bits.wrapping_neg());
                let (first, end) = (bits.trailing_zeros(), past_run.trailing_zeros());
                (panel as u32 * 32 + first, end - first, take_run(rest, panel, bits & !past_run))
            };
            let [x, width, height] = [first, columns, rows].map(|cells| cells * CELL as u32);
            visit(Visible { x: x as i32, y, skip_x: 0, skip_y: 0, width, height });
            if width == 320 {
                (rest, y) = (rest.get_mut(rows as usize..).unwrap_or_default(), y + height as i32);
            }
        }
    }
}

#[inline(always)]
fn set_bits(rows: &mut [[u32; PANELS]], panel: usize, bits: u32) {
    let panel = panel.min(PANELS - 1);
    rows.iter_mut().for_each(|row| row[panel] |= bits);
}

/// Clears and counts the first rows, for as long as they have changed from side to side.
#[inline(always)]
fn take_whole_rows(rows: &mut [[u32; PANELS]]) -> u32 {
    let mut count = 0;
    for row in rows {
        if row[0] & row[1] != u32::MAX || row[2] != LAST_PANEL {
            break;
        }
        (*row, count) = ([0; PANELS], count + 1);
    }
    count
}

/// Clears a run of cells in the first rows, for as long as they have all of it, and counts them.
#[inline(always)]
fn take_run(rows: &mut [[u32; PANELS]], panel: usize, run: u32) -> u32 {
    let mut count = 0;
    for row in rows {
        if !row[panel] & run != 0 {
            break;
        }
        (row[panel], count) = (row[panel] ^ run, count + 1);
    }
    count
}
