//! A picture at another size.

use super::super::stretch::Steps;
use super::super::{Part, Pen};
use super::rle;
use crate::sys::Target;

impl Steps {
    fn pixels(self) -> impl Iterator<Item = u32> {
        let pixel = move |steps| (self.at + steps * self.rise) / self.run;
        (0..self.count as u32).map(move |steps| pixel(steps).strict_add_signed(self.first))
    }
}

pub fn draw(
    target: &mut Target,
    mut offset: u32,
    part: &Part,
    columns: &mut Steps,
    rows: &Steps,
    pen: Pen,
) {
    let mut table: Vec<_> = columns.pixels().collect();
    if columns.direction < 0 {
        table.reverse();
        offset -= columns.count as u32;
    }
    for row in rows.pixels() {
        let decoded;
        let (pixels, pen) = match *part {
            Part::Pixels(source) => {
                assert!(row < source.frame.rows, "a stretch leaves its picture");
                (source.far.span(row * source.pitch, source.frame.bytes), pen)
            }
            Part::Runs(piece, width) => {
                decoded = rle::decode(piece, row, width);
                (&*decoded, Pen { is_keyed: true, ..pen })
            }
        };
        for (place, &column) in target.span(offset, columns.count as u32).iter_mut().zip(&table) {
            pen.put(pixels[column as usize], place);
        }
        offset = offset.wrapping_add_signed(i32::from(target.pitch()) * rows.direction);
    }
}
