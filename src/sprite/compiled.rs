//! Clipping a compiled sprite, by choosing where its code starts and stops.

use blit13_formats::compiled::{BAND_ROWS, PITCH};

use super::Rle;
use crate::geometry::{Fit, Place};
use crate::surface::{Band, Draw};
use crate::sys::{Area, Code, loops, rarely, reread};

/// Code for the rows and perhaps the columns, and runs for what the code cannot draw: the last
/// few rows above a bottom edge, corners, and surfaces of another pitch.
#[derive(Debug)]
#[repr(C)] // The runs come first, so that handing them on takes no addition.
pub(super) struct Compiled {
    pub runs: Rle,
    pub code: Code,
    pub has_columns: bool,
    start: loops::Start,
}

impl Compiled {
    pub const fn new(runs: Rle, code: Code, has_columns: bool) -> Self {
        Self { runs, code, has_columns, start: loops::Start::unknown() }
    }

    /// Leaves it to `noted` to draw on a back buffer what an edge cuts.
    #[inline(always)]
    pub fn paint(&self, band: &mut Band, at: Place, noted: impl FnOnce(&mut Band)) {
        let size = &self.runs.size;
        match band.window.fit_columns(at, size) {
            Fit::Outside => {}
            Fit::Inside if self.suits(band) => match band.window.fit_rows(at, size) {
                Fit::Outside => {}
                Fit::Inside => self.paint_whole(band, at),
                Fit::Cut if band.is_noting() => noted(band),
                Fit::Cut if at.y + reread(&size.height) as i32 <= band.window.bottom => {
                    let (origin, top) =
                        (origin(band, at), (reread(&band.window.top) - at.y) as u32);
                    loops::compiled_rows(&mut band.target, origin, &self.code, top, 0);
                }
                Fit::Cut => self.paint_to_bottom(band, at),
            },
            Fit::Cut
                if reread(&self.has_columns)
                    && self.suits(band)
                    && band.window.holds_rows(at, size) =>
            {
                if band.is_noting() {
                    noted(band)
                } else {
                    self.paint_columns(band, at)
                }
            }
            _ => {
                rarely();
                self.runs.paint(band, at);
            }
        }
    }

    /// Whether the code can draw on a band.
    #[inline(always)]
    pub fn suits(&self, band: &Band) -> bool {
        band.target.pitch() == PITCH
    }

    /// Draws all of it on a band that suits it, within the window, and notes nothing.
    #[inline(always)]
    pub fn run_whole(&self, band: &mut Band, at: Place) {
        let origin = origin(band, at);
        loops::compiled_whole(&mut band.target, origin, &self.code, &self.start);
    }

    #[inline(always)]
    fn paint_whole(&self, band: &mut Band, at: Place) {
        let (offset, size) = (origin(band, at), &self.runs.size);
        if band.is_noting() {
            rarely();
            let (bytes, rows) = (reread(&size.width), reread(&size.height));
            loops::note(&mut Area { target: &mut band.target, offset, bytes, rows });
        }
        loops::compiled_whole(&mut band.target, offset, &self.code, &self.start);
    }

    /// Runs the code down to the last check that shows, and leaves any rows after it to the runs.
    #[inline(never)]
    fn paint_to_bottom(&self, band: &mut Band, at: Place) {
        const BAND: u32 = BAND_ROWS as u32;
        let Some(visible) = band.window.cut_rows(at, &self.runs.size, |_| {}) else { return };
        let (mut top, bottom) = (visible.skip_y, visible.skip_y + visible.height);
        let origin = origin(band, at);
        if bottom / BAND > top / BAND {
            let checks = bottom / BAND - top / BAND;
            loops::compiled_rows(&mut band.target, origin, &self.code, top, checks);
            top = bottom - bottom % BAND;
        }
        if top < bottom {
            let offset = origin.wrapping_add((top as u16).wrapping_mul(PITCH));
            self.runs.paint_rows(band, at, top..bottom, offset);
        }
    }

    #[inline(always)]
    fn paint_columns(&self, band: &mut Band, at: Place) {
        let size = &self.runs.size;
        if let Some(visible) = band.window.cut_columns(at, size, |_| {}) {
            let (origin, columns) = (origin(band, at), (visible.skip_x, visible.width));
            let height = reread(&size.height);
            loops::compiled_columns(&mut band.target, origin, &self.code, height, columns);
        }
    }
}

/// The offset of a sprite's top left pixel. A known pitch needs no multiplication.
#[inline(always)]
fn origin(band: &Band, at: Place) -> u16 {
    band.origin.wrapping_add((at.y * i32::from(PITCH) + at.x) as u16)
}
