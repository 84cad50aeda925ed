//! Loops that treat every row of a rectangle alike.

use super::super::Canvas;
use super::{Blit, Loop, prologue};
use crate::colour::{Index, Pixel};
use crate::geometry::Rect;

/// Hands each row of the target and its source to `combine`.
pub(super) fn each_row(blit: Blit, mut combine: impl FnMut(&mut [u8], &[u8])) {
    let Blit { mut to, from, from_pitch, .. } = blit;
    for row in to.each_row() {
        let source = from.span(row * from_pitch, to.bytes);
        combine(to.row(row), source);
    }
}

pub fn fill<P: Pixel>(canvas: &mut Canvas<P>, area: &Rect, pattern: u32) {
    let Some(mut to) = prologue::enter_rect(canvas, area) else { return };
    for row in to.each_row() {
        for bytes in to.row(row).chunks_mut(4) {
            bytes.copy_from_slice(&pattern.to_le_bytes()[..bytes.len()]);
        }
    }
}

impl<P: Pixel> Loop<'_, P> {
    pub const COPY: Self = Self::new(copy_rows, 0);
    pub const KEYED: Self = match P::DEPTH.bytes() {
        1 => Self::new(|blit, key| keyed_rows(blit, [key as u8]), P::DEPTH.key()),
        _ => Self::new(|blit, key| keyed_rows(blit, key.to_le_bytes()), P::DEPTH.key()),
    };

    pub fn is_copy(&self) -> bool {
        core::ptr::fn_addr_eq(self.0, Self::COPY.0)
    }
}

impl Loop<'_, Index> {
    pub const MASKED: Self = Self::new(masked_rows, 0);

    pub fn masked16(bank: u8) -> Self {
        Self::new(masked16_rows, (bank << 4 | 15).into())
    }
}

/// Out of line, it has one address.
#[inline(never)]
fn copy_rows(blit: Blit, _: u16) {
    each_row(blit, <[u8]>::copy_from_slice);
}

fn keyed_rows<const SIZE: usize>(blit: Blit, key: [u8; SIZE]) {
    each_row(blit, |row, source| {
        for (pixel, &over) in row.as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
            *pixel = if over == key { *pixel } else { over };
        }
    });
}

fn masked_rows(blit: Blit, _: u16) {
    let (from, pitch) = (blit.from, blit.from_pitch);
    let mut colours_at = pitch / 2;
    each_row(blit, |row, mask| {
        let colours = from.span(colours_at, row.len() as u32);
        for ((pixel, mask), colour) in row.iter_mut().zip(mask).zip(colours) {
            *pixel = *pixel & mask | colour;
        }
        colours_at += pitch;
    });
}

fn masked16_rows(blit: Blit, bank_bits: u16) {
    each_row(blit, |row, source| {
        for (pixel, over) in row.iter_mut().zip(source) {
            *pixel = *pixel & !(over >> 4 | over) | over & bank_bits as u8;
        }
    });
}
