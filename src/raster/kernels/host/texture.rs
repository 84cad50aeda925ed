//! Affine spans of a texture.

use super::super::{Row, Walk};
use super::shaded::{Shaded, add_with_carry};

pub fn fill(to: Shaded, walk: &Walk) {
    to.fill(|span, start| row(span, walk, start));
}

pub fn row(row: Row, walk: &Walk, mut start: [u32; 2]) {
    if walk.mask == u16::MAX {
        return full(row.pixels(), walk, start);
    }
    for stretch in row.pixels().chunks_mut(Walk::STRETCH as usize) {
        let mut packed = start[0] & !0xFFFF | start[1] >> 16;
        for pixel in stretch {
            let offset = (packed >> 24 << 16 | packed & 0xFFFF) >> (16 - walk.row_bits);
            *pixel = walk.far.rest()[offset as usize & usize::from(walk.mask)];
            packed = packed.wrapping_add(walk.steps[0]);
        }
        start = [0, 1].map(|axis| start[axis].wrapping_add(walk.leaps[axis]));
    }
}

fn full(pixels: &mut [u8], walk: &Walk, [column, row]: [u32; 2]) {
    let (mut high, mut low, mut carry) =
        (row >> 8 << 16 | column >> 16, column << 16 | row >> 24, false);
    for pixel in pixels {
        low = low & !0xFF00 | high & 0xFF00;
        *pixel = walk.far.rest()[usize::from(low as u16)];
        add_with_carry(&mut high, walk.steps[0], &mut carry);
        add_with_carry(&mut low, walk.steps[1], &mut carry);
    }
}
