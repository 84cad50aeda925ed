//! Clipping a compiled sprite, by choosing where its code starts and stops.

use blit13_formats::Bytes;
use blit13_formats::compiled::{BAND_ROWS, COLUMN_ENTRY, PAIR_STORE, column_table};

use super::Rle;
use crate::colour::Index;
use crate::geometry::{Point, Visible};
use crate::surface::{Band, Draw};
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
        if band.window.holds(at, self.runs.size()) && band.target.pitch() == PITCH {
            let origin = band.offset::<Index>(at);
            loops::compiled(&mut band.target, origin, &self.code, self.entry, 0);
        } else {
            self.paint_clipped(band, at);
        }
    }

    #[inline(never)]
    fn paint_clipped(&self, band: &mut Band, at: Point) {
        if band.target.pitch() != PITCH {
            return self.runs.paint(band, at);
        }
        let size = self.runs.size();
        let Some(mut visible) = band.window.clip(at, size) else { return };
        let origin = band.offset::<Index>(at);
        if visible.size.width == size.width {
            self.paint_rows(band, origin, &mut visible);
            if visible.size.height == 0 {
                return;
            }
        } else if visible.size.height == size.height && self.has_columns {
            return self.paint_columns(band, origin, visible);
        }
        self.runs.paint_visible(band, visible);
    }

    /// Draws down to the last check that shows, and takes those rows off `visible`.
    #[inline(always)]
    fn paint_rows(&self, band: &mut Band, origin: u16, visible: &mut Visible) {
        let top = visible.skip.height;
        let (mut bottom, mut checks) = (top + visible.size.height, 0);
        if bottom < self.runs.size().height {
            checks = bottom / BAND_ROWS - top / BAND_ROWS;
            bottom -= bottom % BAND_ROWS;
            if checks == 0 {
                return;
            }
        }
        let entry = self.code.far().word(u32::from(top) * 2);
        loops::compiled(&mut band.target, origin, &self.code, entry, checks);
        visible.at.y += (bottom - top) as i16;
        visible.size.height -= bottom - top;
        visible.skip.height = bottom;
    }

    #[inline(always)]
    fn paint_columns(&self, band: &mut Band, origin: u16, visible: Visible) {
        let size = self.runs.size();
        let (left, right) = (visible.skip.width, visible.skip.width + visible.size.width);
        let column = |x: u16| {
            let entry =
                self.code.far().dword((column_table(size.height) + x * COLUMN_ENTRY).into());
            (entry as u16, (entry >> 16) as u16)
        };
        if right % 2 == 1 && right < size.width {
            let (entry, pairs) = column(right);
            loops::compiled_half_column(&mut band.target, origin, &self.code, entry, pairs, 0);
        }
        let (mut entry, pairs) = column(left);
        if pairs > 0 {
            loops::compiled_half_column(&mut band.target, origin, &self.code, entry, pairs, 1);
            entry += pairs * PAIR_STORE;
        }
        loops::compiled(&mut band.target, origin, &self.code, entry, visible.size.width);
    }
}
