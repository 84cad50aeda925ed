//! Clipping a compiled sprite, by choosing where its code starts and stops.

use blit13_formats::compiled::{BAND_ROWS, PITCH};

use super::Rle;
use crate::geometry::Place;
use crate::surface::Band;
use crate::sys::{Code, loops};

/// Code for the rows and perhaps the columns, and runs for what the code cannot draw: the last
/// few rows above a bottom edge, corners, and surfaces of another pitch.
#[derive(Debug)]
pub(super) struct Compiled {
    pub runs: Rle,
    pub code: Code,
    pub has_columns: bool,
}

impl Compiled {
    #[inline(always)]
    pub fn paint(&self, band: &mut Band, at: Place) {
        let size = self.runs.size;
        if band.target.pitch() != PITCH {
            self.paint_runs(band, at);
        } else if !band.window.holds_columns(at, size) {
            self.paint_columns(band, at);
        } else if !band.window.holds_rows(at, size) {
            self.paint_rows(band, at);
        } else {
            let origin = origin(band, at);
            loops::compiled_rows(&mut band.target, origin, &self.code, 0, 0);
        }
    }

    #[inline(never)]
    fn paint_runs(&self, band: &mut Band, at: Place) {
        self.runs.paint_clipped(band, at);
    }

    /// Runs the code down to the last check that shows, and leaves any rows after it to the runs.
    #[inline(never)]
    fn paint_rows(&self, band: &mut Band, at: Place) {
        const BAND: u32 = BAND_ROWS as u32;
        let Some(visible) = band.window.clip_rows(at, self.runs.size) else { return };
        let (top, bottom) = (visible.skip_y, visible.skip_y + visible.height);
        let origin = origin(band, at);
        if bottom == self.runs.size.height {
            return loops::compiled_rows(&mut band.target, origin, &self.code, top, 0);
        }
        let checked = top.max(bottom - bottom % BAND);
        if checked > top {
            loops::compiled_rows(
                &mut band.target,
                origin,
                &self.code,
                top,
                bottom / BAND - top / BAND,
            );
        }
        if checked < bottom {
            self.runs.paint_from(band, at, checked);
        }
    }

    #[inline(never)]
    fn paint_columns(&self, band: &mut Band, at: Place) {
        let size = self.runs.size;
        if !(self.has_columns && band.window.holds_rows(at, size)) {
            self.runs.paint_clipped(band, at);
        } else if let Some(visible) = band.window.clip_columns(at, size) {
            let origin = origin(band, at);
            let columns = (visible.skip_x, visible.width);
            loops::compiled_columns(&mut band.target, origin, &self.code, size.height, columns);
        }
    }
}

/// The offset of a sprite's top left pixel. A known pitch needs no multiplication.
#[inline(always)]
fn origin(band: &Band, at: Place) -> u16 {
    band.origin.wrapping_add((at.y * i32::from(PITCH) + at.x) as u16)
}
