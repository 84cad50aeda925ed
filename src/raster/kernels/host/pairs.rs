//! Spans of a repeated texture.

use super::super::Gradient;
use super::super::shade::Pairs;
use super::shaded::Shaded;

pub fn fill(to: Shaded, &Pairs { texels, longest }: &Pairs) {
    let (steps, shift) = (to.gradients.map(|gradient| gradient.across), 9 - texels.row_bits());
    let offset = |start: [u32; 2], pixels: i32| {
        let [column, row] =
            [0, 1].map(|axis| start[axis].wrapping_add(steps[axis].wrapping_mul(pixels as u32)));
        texels.offset(column / Gradient::ONE % texels.size().width, (row >> shift) / Gradient::ONE)
    };
    to.fill(|span, start| {
        for (first, stretch) in
            (0..).step_by(longest as usize).zip(span.pixels().chunks_mut(longest as usize))
        {
            for (index, pixel) in (0..).zip(stretch) {
                let listed = offset([Pairs::ROUNDING, Pairs::ROUNDING << shift], index - index % 2);
                *pixel =
                    texels.far().rest()[usize::from(offset(start, first + index % 2) + listed)];
            }
        }
    });
}
