//! Clipping a compiled sprite, by choosing where its code starts and stops.

use blit13_formats::Bytes;
use blit13_formats::compiled::{BAND_ROWS, COLUMN_ENTRY, PAIR_STORE, column_table};

use super::Rle;
use crate::colour::Index;
use crate::geometry::{Point, Visible};
use crate::surface::Band;
use crate::sys::{Code, loops};

/// The pitch of mode 13h and its back buffer, for which sprites are compiled.
pub(super) const PITCH: u16 = 320;

/// Code for the rows and perhaps the columns, and runs for what the code cannot draw: the last
/// few rows above a bottom edge, corners, and surfaces of another pitch.
#[derive(Debug)]
pub(super) struct Compiled {
    pub runs: Rle,
    pub code: Code,
    /// Where the code for the top row starts.
    pub entry: u16,
    pub has_columns: bool,
}

impl Compiled {
    #[inline(always)]
    pub fn paint(&self, band: &mut Band, at: Point) {
        if let Some(Visible { x, y, .. }) = band.window.whole_of(at, self.runs.size())
            && band.target.pitch() == PITCH
        {
            let origin = band.offset::<Index>(x, y);
            loops::compiled(&mut band.target, origin, &self.code, self.entry, 0);
        } else {
            self.paint_clipped(band, at);
        }
    }

    #[inline(never)]
    fn paint_clipped(&self, band: &mut Band, at: Point) {
        let (size, top) = (self.runs.size(), band.window.top);
        let Some(visible) = band.window.clip(at, size) else { return };
        if band.target.pitch() == PITCH {
            let origin = band.offset::<Index>(at.x.into(), at.y.into());
            if visible.width == size.width.into() {
                let rows_drawn = self.paint_rows(band, origin, visible);
                if rows_drawn == visible.height {
                    return;
                }
                band.window.top = visible.y + rows_drawn as i32;
            } else if visible.height == size.height.into() && self.has_columns {
                return self.paint_columns(band, origin, visible);
            }
        }
        self.runs.paint_clipped(band, at);
        band.window.top = top;
    }

    /// Draws down to the last check that shows, and returns how many rows that was.
    #[inline(always)]
    fn paint_rows(&self, band: &mut Band, origin: u16, visible: Visible) -> u32 {
        const BAND: u32 = BAND_ROWS as u32;
        let top = visible.skip_y;
        let (mut bottom, mut checks) = (top + visible.height, 0);
        if bottom < self.runs.size().height.into() {
            checks = bottom / BAND - top / BAND;
            bottom -= bottom % BAND;
            if checks == 0 {
                return 0;
            }
        }
        let entry = self.code.far().word(top * 2);
        loops::compiled(&mut band.target, origin, &self.code, entry, checks as u16);
        bottom - top
    }

    #[inline(always)]
    fn paint_columns(&self, band: &mut Band, origin: u16, visible: Visible) {
        let size = self.runs.size();
        let (left, right) = (visible.skip_x, visible.skip_x + visible.width);
        let table = self.code.far().skip(column_table(size.height).into());
        let column = |x: u32| {
            let entry = table.dword(x * u32::from(COLUMN_ENTRY));
            (entry as u16, (entry >> 16) as u16)
        };
        if right % 2 == 1 && right < size.width.into() {
            let (entry, pairs) = column(right);
            loops::compiled_half_column(&mut band.target, origin, &self.code, entry, pairs, 0);
        }
        let (mut entry, pairs) = column(left);
        if pairs > 0 {
            loops::compiled_half_column(&mut band.target, origin, &self.code, entry, pairs, 1);
            entry += pairs * PAIR_STORE;
        }
        loops::compiled(&mut band.target, origin, &self.code, entry, visible.width as u16);
    }
}
