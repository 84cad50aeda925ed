//! A strip of a picture at another size.

use super::super::stretch::Steps;
use super::super::{Part, Pen};
use super::rle;
use crate::sys::Target;

impl Steps {
    fn pixels(self) -> impl DoubleEndedIterator<Item = u32> {
        let join = |whole: u32, fraction: u32| u64::from(whole) << 32 | u64::from(fraction);
        let (first, step) =
            (join(self.whole, self.fraction), join(self.step_whole, self.step_fraction));
        (0..self.count).map(move |steps| ((first + u64::from(steps) * step) >> 32) as u32)
    }
}

pub fn strip(
    target: &mut Target,
    mut offset: u16,
    part: Part,
    [columns, rows]: [Steps; 2],
    pen: Pen,
) {
    assert!(columns.count <= Part::STRIP as u32, "a strip is too wide");
    let mut table: Vec<_> = columns.pixels().collect();
    if columns.direction < 0 {
        table.reverse();
    }
    for row in rows.pixels() {
        let (decoded, pen_for_row);
        let pixels = match part {
            Part::Pixels(source) => {
                assert!(row < source.frame.rows, "a strip leaves its picture");
                pen_for_row = pen;
                source.far.span(row * source.pitch, source.frame.bytes)
            }
            Part::Runs(piece, all) => {
                (decoded, pen_for_row) =
                    (rle::decode(piece, row, all.size().width), Pen { is_keyed: true, ..pen });
                &decoded
            }
        };
        for (place, &column) in target.span(offset.into(), columns.count).iter_mut().zip(&table) {
            pen_for_row.put(pixels[column as usize], place);
        }
        offset = offset.wrapping_add(target.pitch().wrapping_mul(rows.direction as u16));
    }
}
