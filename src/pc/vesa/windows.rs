//! Cutting an area of the screen into the pieces that a window shows at once.

use core::ops::Range;

use super::modes::Layout;
use crate::geometry::{Place, Window};
use crate::surface::{Band, Source};
use crate::sys::vesa::Mode;

/// Stands for the start of a window that has not been moved yet. No pixel lies so far on.
const UNKNOWN: u32 = 1 << 31;

/// The card's windows on its memory.
#[derive(Debug)]
pub(super) struct Windows {
    mode: Mode,
    layout: Layout,
    /// The address in the card at which each starts.
    starts: [u32; 2],
}

/// Whole rows of an area, or a part of one, that a window now shows.
struct Piece {
    area: Window,
    /// The address in the card at which the window starts.
    start: u32,
    /// From its first byte to its last, in the window.
    offsets: Range<u32>,
}

impl Windows {
    #[inline(always)]
    pub fn open(layout: Layout) -> Option<Self> {
        Some(Self { mode: Mode::enter(layout.number)?, layout, starts: [UNKNOWN; 2] })
    }

    /// Whether what is read from a band is what it holds, as a blend needs.
    #[inline(always)]
    pub fn reads_where_it_writes(&self) -> bool {
        self.segment(self.layout.reader) == self.segment(self.layout.writer)
    }

    /// Has an area painted straight on the card.
    #[inline(never)]
    pub fn paint(&mut self, area: &Window, paint: &dyn Fn(&mut Band)) {
        let Layout { writer, reader, pitch, .. } = self.layout;
        self.each_piece(writer, area, &mut |windows, piece| {
            if windows.reads_where_it_writes() {
                windows.move_window(reader, piece.start);
            }
            let (origin, window) = (piece.start.wrapping_neg() as u16, piece.area);
            windows.mode.draw(windows.segment(writer), piece.offsets, pitch as u16, |target| {
                paint(&mut Band { target, origin, window });
            });
        });
    }

    /// Hands over the pixels of an area, in pieces, each with its corner.
    #[inline(never)]
    pub fn read(&mut self, area: &Window, visit: &mut dyn FnMut(&Source, Place)) {
        let Layout { reader, pitch, .. } = self.layout;
        self.each_piece(reader, area, &mut |windows, piece| {
            let far = windows.mode.read(windows.segment(reader), piece.offsets);
            Source::offer(far, pitch, &piece.area, visit);
        });
    }

    #[inline(always)]
    fn segment(&self, window: bool) -> u16 {
        self.layout.segments[usize::from(window)]
    }

    #[inline(never)]
    fn each_piece(&mut self, window: bool, area: &Window, visit: &mut dyn FnMut(&mut Self, Piece)) {
        let Layout { pitch, granule, window_bytes, .. } = self.layout;
        let (mut left, mut top) = (area.left, area.top);
        while top < area.bottom {
            let first = top as u32 * pitch + left as u32 * 2;
            let row_bytes = (area.right - left) as u32 * 2;
            // Moving a window is a call to the BIOS, so one that shows this row stays.
            let mut start = self.starts[usize::from(window)];
            if first < start || first + row_bytes > start + window_bytes {
                start = first - first % granule.max(1);
                self.move_window(window, start);
            }
            let room = start + window_bytes - first;
            let bytes = row_bytes.min(room);
            let more_rows = if left == area.left { (room - bytes) / pitch.max(1) } else { 0 };
            let more_rows = more_rows.min((area.bottom - top - 1) as u32);
            let (right, bottom) = (left + bytes as i32 / 2, top + 1 + more_rows as i32);
            let offsets = first - start..first - start + more_rows * pitch + bytes;
            visit(self, Piece { area: Window { left, top, right, bottom }, start, offsets });
            (left, top) = if right < area.right { (right, top) } else { (area.left, bottom) };
        }
    }

    #[inline(never)]
    fn move_window(&mut self, window: bool, start: u32) {
        if core::mem::replace(&mut self.starts[usize::from(window)], start) != start {
            self.mode.move_window(window.into(), (start / self.layout.granule.max(1)) as u16);
        }
    }
}
