//! Spans whose shade changes evenly.

use super::shaded::{Shaded, add_with_carry};

pub fn fill(to: Shaded) {
    let step = to.gradients[0].across.rotate_left(8);
    to.fill(|row, [start, _]| {
        let (mut shade, mut carry) = start.rotate_left(8).overflowing_add(step & !0xFF);
        for pixel in row.pixels() {
            *pixel = shade as u8;
            add_with_carry(&mut shade, step, &mut carry);
        }
    });
}
