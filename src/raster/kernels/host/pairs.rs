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
        let mut end = 0;
        for stretch in span.pixels().chunks_mut(longest as usize) {
            end += stretch.len() as i32;
            for (back, pixel) in (1..).zip(stretch.iter_mut().rev()) {
                let listed =
                    offset([Pairs::ROUNDING, Pairs::ROUNDING << shift], -(back + back % 2));
                *pixel = texels.far().rest()[usize::from(offset(start, end + back % 2) + listed)];
            }
        }
    });
}
