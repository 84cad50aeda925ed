//! Loops that treat every row of a rectangle alike.

use blit13_formats::Depth;

use crate::sys::{Area, Blit};

/// Hands each row of the target and its source to `combine`.
pub(super) fn each_row(blit: Blit, mut combine: impl FnMut(&mut [u8], &[u8])) {
    let Blit { mut to, from, from_pitch } = blit;
    for row in to.each_row() {
        let source = from.span(u32::from(row) * u32::from(from_pitch), to.bytes);
        combine(to.row(row), source);
    }
}

pub fn copy(blit: Blit) {
    each_row(blit, <[u8]>::copy_from_slice);
}

pub fn fill(mut to: Area, pattern: u32) {
    for row in to.each_row() {
        for bytes in to.row(row).chunks_mut(4) {
            bytes.copy_from_slice(&pattern.to_le_bytes()[..bytes.len()]);
        }
    }
}

pub fn keyed(blit: Blit, depth: Depth) {
    fn keyed_row<const SIZE: usize>(row: &mut [u8], source: &[u8], key: [u8; SIZE]) {
        for (pixel, &over) in row.as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
            *pixel = if over == key { *pixel } else { over };
        }
    }
    each_row(blit, |row, source| match depth {
        Depth::Byte => keyed_row(row, source, [depth.key() as u8]),
        Depth::Word => keyed_row(row, source, depth.key().to_le_bytes()),
    });
}

pub fn masked(blit: Blit) {
    let (from, pitch) = (blit.from, u32::from(blit.from_pitch));
    let mut colours_at = pitch / 2;
    each_row(blit, |row, mask| {
        let colours = from.span(colours_at, row.len() as u16);
        for ((pixel, mask), colour) in row.iter_mut().zip(mask).zip(colours) {
            *pixel = *pixel & mask | colour;
        }
        colours_at += pitch;
    });
}

pub fn masked16(blit: Blit, bank: u8) {
    each_row(blit, |row, source| {
        for (pixel, over) in row.iter_mut().zip(source) {
            *pixel = *pixel & !(over >> 4 | over) | over & (bank << 4 | 15);
        }
    });
}
