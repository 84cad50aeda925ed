//! Copying the parts of a back buffer that differ from the screen.

use core::cell::Cell;

use super::Surface;
use super::kernels::{Canvas, DirtyCells, Loop, Source};
use crate::colour::Index;
use crate::geometry::{Extent, Place, Window};
use crate::sys::Target;

const WIDTH: u32 = DirtyCells::WIDTH;
const CELL: usize = DirtyCells::CELL;

impl Surface<'_> {
    /// Copies what has changed in a back buffer to the screen, from the top down and each cell once,
    /// and returns how many bytes that was.
    pub(crate) fn copy_changes(&self, dirty: &DirtyCells, screen: Target) -> u32 {
        let back = self.canvas.far();
        let (mut screen, mut total, mut at) =
            (Canvas::<Index>::small(screen, DirtyCells::SIZE), 0, 0);
        while let Some(rest) = dirty.0.get(at..)
            && let Some((skipped, bits)) =
                rest.iter().map(Cell::get).enumerate().find(|it| it.1 != 0)
        {
            at += skipped;
            let mut corner = Place { x: 0, y: (at - at % CELL) as i32 };
            let size = if bits == u32::MAX
                && let rows @ 1.. = take_whole_rows(dirty, at)
            {
                at += rows;
                Extent { width: WIDTH, height: rows as u32 }
            } else {
                let past_run = bits.wrapping_add(bits & bits.wrapping_neg());
                let (first, end) = (bits.trailing_zeros(), past_run.trailing_zeros());
                corner.x = (((at % CELL) as u32 * 32 + first) * CELL as u32) as i32;
                let height = take_run(dirty, at, bits & !past_run) as u32;
                Extent { width: (end - first) * CELL as u32, height }
            };
            total += size.width * size.height;
            let first = back.skip(corner.y as u32 * WIDTH + corner.x as u32);
            screen.blit(&Source::new(first, &Window::whole(size), WIDTH), corner, Loop::COPY);
        }
        total
    }
}

/// Clears the rows from a word on, for as long as they have changed from side to side, and
/// returns how many rows of pixels they have.
fn take_whole_rows(dirty: &DirtyCells, from: usize) -> usize {
    let mut at = from;
    while let Some(row @ [left, middle, right]) = dirty.0.get(at..at + 3)
        && left.get() & middle.get() == u32::MAX
        && right.get() == DirtyCells::WHOLE_ROW[2]
    {
        row.iter().for_each(|panel| panel.set(0));
        at += CELL;
    }
    at - from
}

/// Clears a run of cells in a word and those below it, for as long as they have all of it, and
/// returns how many rows of pixels they have.
fn take_run(dirty: &DirtyCells, from: usize, run: u32) -> usize {
    let mut at = from;
    while let Some(bits) = dirty.0.get(at)
        && bits.get() & run == run
    {
        bits.set(bits.get() ^ run);
        at += CELL;
    }
    at - from
}
