//! Loops that treat every row of a rectangle alike.

use blit13_formats::Depth;

use super::Loop;
use crate::sys::{Area, Blit};

/// Hands each row of the target and its source to `combine`.
pub(super) fn each_row(blit: Blit, mut combine: impl FnMut(&mut [u8], &[u8])) {
    let Blit { mut to, from, from_pitch } = blit;
    for row in to.each_row() {
        let source = from.span(row * from_pitch, to.bytes);
        combine(to.row(row), source);
    }
}

pub const COPY: Loop = Loop(|blit, _| each_row(blit, <[u8]>::copy_from_slice), 0);

pub fn fill(mut to: Area, pattern: u32) {
    for row in to.each_row() {
        for bytes in to.row(row).chunks_mut(4) {
            bytes.copy_from_slice(&pattern.to_le_bytes()[..bytes.len()]);
        }
    }
}

pub fn keyed(depth: Depth) -> Loop {
    fn keyed_rows<const SIZE: usize>(blit: Blit, key: [u8; SIZE]) {
        each_row(blit, |row, source| {
            for (pixel, &over) in row.as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
                *pixel = if over == key { *pixel } else { over };
            }
        });
    }
    match depth {
        Depth::Byte => Loop(|blit, key| keyed_rows(blit, [key as u8]), depth.key()),
        Depth::Word => Loop(|blit, key| keyed_rows(blit, key.to_le_bytes()), depth.key()),
    }
}

pub const MASKED: Loop = Loop(masked_rows, 0);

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

pub fn masked16(bank: u8) -> Loop {
    Loop(masked16_rows, (bank << 4 | 15).into())
}

fn masked16_rows(blit: Blit, bank_bits: u16) {
    each_row(blit, |row, source| {
        for (pixel, over) in row.iter_mut().zip(source) {
            *pixel = *pixel & !(over >> 4 | over) | over & bank_bits as u8;
        }
    });
}

pub fn mirror(across: bool, down: bool, depth: Depth) -> Loop {
    Loop(mirror_rows, u16::from(across) | u16::from(down) << 1 | depth.bytes() << 2)
}

fn mirror_rows(Blit { mut to, from, from_pitch }: Blit, how: u16) {
    let (across, down, size) = (how & 1 != 0, how & 2 != 0, usize::from(how >> 2));
    for row in to.each_row() {
        let source = from.span(row * from_pitch, to.bytes);
        let place = to.row(if down { to.rows - 1 - row } else { row });
        place.copy_from_slice(source);
        if across {
            place.reverse();
            place.chunks_mut(size).for_each(<[u8]>::reverse);
        }
    }
}
