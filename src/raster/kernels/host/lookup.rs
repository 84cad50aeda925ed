//! Spans whose pixels are at the offsets in a table.

use arrayvec::ArrayVec;

use super::super::shade::Columns;
use super::super::{Gradient, Row, Texels};
use super::shaded::Shaded;
use crate::geometry::Extent;
use crate::sys::Far;

pub fn row(row: Row, texels: &Texels, table: Far, shift: u16) {
    let table = table.span(0, row.count * 2).as_chunks().0;
    for (pixel, &entry) in row.pixels().iter_mut().zip(table) {
        *pixel = texels.far().rest()
            [usize::from(u16::from_le_bytes(entry).wrapping_add(shift) & texels.mask())];
    }
}

fn in_first_quarter(texels: &Texels, [column, row]: [u32; 2]) -> u16 {
    let Extent { width, height } = texels.size();
    texels.offset(column / Gradient::ONE % width, row / Gradient::ONE % height)
}

/// Lists the offsets in the first quarter of a repeated texture, from a column and a row on.
pub fn offsets<const MOST: usize>(
    list: &mut ArrayVec<u16, MOST>,
    count: usize,
    texels: &Texels,
    start: [u32; 2],
    step: [u32; 2],
) {
    let at = |x: u32| [0, 1].map(|axis| start[axis].wrapping_add(step[axis].wrapping_mul(x)));
    list.extend((0..count as u32).map(|x| in_first_quarter(texels, at(x))));
}

pub fn fill(to: Shaded, &Columns { texels, first, offsets }: &Columns) {
    to.fill(|row, [column, line]| {
        let base = in_first_quarter(texels, [column, line >> (9 - texels.row_bits())]);
        let offsets = &offsets[(row.at.x as u32 - first) as usize..][..row.count as usize];
        for (pixel, offset) in row.pixels().iter_mut().zip(offsets) {
            *pixel = texels.far().rest()[usize::from(base + offset)];
        }
    });
}
