//! Spans of a picture at an angle.

use super::super::shade::Turn;
use super::shaded::Shaded;

pub fn fill(to: Shaded, &Turn { source, pen, phases, longest }: &Turn) {
    let (step, gap) = (to.gradients.map(|gradient| gradient.across), 0x1_0000 / phases);
    let after = |start: [u32; 2], pixels: u32| {
        [0, 1].map(|axis| start[axis].wrapping_add(step[axis].wrapping_mul(pixels)))
    };
    to.fill(|span, mut start| {
        for stretch in span.pixels().chunks_mut(longest as usize) {
            let phase = ((start[1] & 0xFFFF) * phases) >> 16;
            let first = [start[0], (start[1] & !0xFFFF) + gap / 2 + phase * gap];
            for (pixels, place) in (0..).zip(stretch) {
                let [column, row] = after(first, pixels).map(|it| it >> 16);
                assert!(
                    column < source.frame.bytes && row < source.frame.rows,
                    "a span leaves its picture"
                );
                pen.put(source.far.span(row * source.pitch + column, 1)[0], place);
            }
            start = after(start, longest);
        }
    });
}
