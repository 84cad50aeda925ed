//! Copying one row between near memory and a canvas of any size.

use super::super::Canvas;
use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Window};

/// What an area has of a row, and how many of the row's bytes come before that.
fn clip<P: Pixel>(area: &Window, at: Place, bytes: &[u8]) -> Option<(Window, usize)> {
    assert!(bytes.len().is_multiple_of(P::DEPTH as usize), "a row ends within a pixel");
    let width = bytes.len() as u32 / P::DEPTH as u32;
    let shown = area.clip(&Extent { width, height: 1 }.at(at))?;
    Some((shown, (shown.left - at.x) as usize * P::DEPTH as usize))
}

/// Hands over the bytes of a row that the canvas has, through a segment of their own.
fn with_row<P: Pixel>(canvas: &mut Canvas<P>, row: &Window, visit: impl FnOnce(&mut [u8])) {
    let offset = canvas.band.offset(row.left, row.top);
    let mut target = canvas.band.target.lend();
    target.advance(offset & !15);
    visit(target.span(offset & 15, row.size().width * P::DEPTH as u32));
}

pub fn write_row<P: Pixel>(canvas: &mut Canvas<P>, at: Place, bytes: &[u8]) {
    if let Some((shown, hidden)) = clip::<P>(canvas.window(), at, bytes) {
        super::mark(canvas, &shown);
        with_row(canvas, &shown, |row| row.copy_from_slice(&bytes[hidden..][..row.len()]));
    }
}

pub fn read_row<P: Pixel>(canvas: &mut Canvas<P>, at: Place, bytes: &mut [u8]) {
    if let Some((shown, hidden)) = clip::<P>(&canvas.whole(), at, bytes) {
        with_row(canvas, &shown, |row| bytes[hidden..][..row.len()].copy_from_slice(row));
    }
}
