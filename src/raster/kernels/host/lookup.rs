//! Spans whose pixels are at the offsets in a table.

use super::super::{Row, Texels};
use crate::sys::Far;

pub fn row(row: Row, texels: &Texels, table: Far, shift: u16) {
    let table = table.span(0, row.count * 2).as_chunks().0;
    for (pixel, &entry) in row.pixels().iter_mut().zip(table) {
        *pixel = texels.far().rest()
            [usize::from(u16::from_le_bytes(entry).wrapping_add(shift) & texels.mask())];
    }
}
