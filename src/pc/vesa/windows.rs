//! Cutting an area of the screen into the pieces that a window shows at once.

use core::ops::Range;

use super::modes::{Aperture, Layout};
use crate::colour::Rgb565;
use crate::geometry::Window;
use crate::raster::kernels::{Canvas, Source};
use crate::raster::{Paint, Surface};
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
    pub fn open(number: u16, layout: Layout) -> Option<Self> {
        Some(Self {
            mode: Mode::enter(number, super::picture::on_close)?,
            layout,
            starts: [UNKNOWN; 2],
        })
    }

    pub fn wait_for_retrace(&mut self) {
        self.mode.wait_for_retrace(self.layout.may_lack_vga_ports);
    }

    /// The mode, for other code to move the windows in.
    pub fn lend(&mut self) -> &mut Mode {
        self.starts = [UNKNOWN; 2];
        &mut self.mode
    }

    /// Whether what is read from a band is what it holds, as a blend needs.
    #[inline(always)]
    pub fn reads_where_it_writes(&self) -> bool {
        self.layout.reader.segment == self.layout.writer.segment
    }

    /// Has an area painted straight on the card.
    #[inline(never)]
    pub fn paint(&mut self, area: &Window, paint: &dyn Paint<Rgb565>) {
        self.each_piece(self.layout.writer, area, &mut |windows, piece| {
            let Layout { writer, reader, pitch, .. } = windows.layout;
            if windows.reads_where_it_writes() {
                windows.move_window(reader, piece.start);
            }
            windows.mode.draw(writer.segment, piece.offsets, pitch as u16, |target| {
                paint.on(&mut Surface::in_reach(Canvas::new(
                    target,
                    -(piece.start as i32),
                    &piece.area,
                )));
            });
        });
    }

    /// Hands over the pixels of an area, in pieces, each at its own place.
    #[inline(never)]
    pub fn read(&mut self, area: &Window, visit: &mut dyn FnMut(&Source<Rgb565>)) {
        self.each_piece(self.layout.reader, area, &mut |windows, piece| {
            let Layout { reader, pitch, .. } = windows.layout;
            let far = windows.mode.read(reader.segment, piece.offsets);
            visit(&Source::new(far, &piece.area, pitch));
        });
    }

    #[inline(never)]
    fn each_piece(
        &mut self,
        window: Aperture,
        area: &Window,
        visit: &mut dyn FnMut(&mut Self, Piece),
    ) {
        let Layout { pitch, granule, window_bytes, .. } = self.layout;
        let (mut left, mut top) = (area.left, area.top);
        while top < area.bottom {
            let first = top as u32 * pitch + left as u32 * 2;
            let row_bytes = (area.right - left) as u32 * 2;
            // Moving a window is a call to the BIOS, so one that shows this row stays.
            let mut start = self.starts[usize::from(window.number & 1)];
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
    fn move_window(&mut self, window: Aperture, start: u32) {
        if core::mem::replace(&mut self.starts[usize::from(window.number & 1)], start) != start {
            self.mode.move_window(window.number, (start / self.layout.granule.max(1)) as u16);
        }
    }
}
