//! A row of cells, in which empty ones take next to no room. Everything is a word.
//!
//! The columns are in *groups* of 32. A row starts with where each group's entries start, and where
//! the last one's end, counted in words. An entry is a cell, plus the 0 to 7 empty cells that come
//! before it. So a group of 32 entries has no gaps, and can be indexed or copied as it is.

use alloc::vec::Vec;

use crate::Bytes;

/// The columns in a group.
pub const GROUP: u32 = 32;
/// The most columns.
pub const MAX_COLUMNS: u32 = 8192;
/// The bits of an entry that count the empty cells before it.
pub const GAP: u16 = 7;
/// The cell that ends a row while it is drawn. An empty one is 0.
pub const END: u16 = 8;

/// The cell that holds a tile. It is the offset of that tile in a table of 8 bytes each.
pub const fn cell_of(tile: u16) -> u16 {
    (tile + 2) * 8
}

/// The tile in a cell, if it has one.
pub const fn tile_in(cell: u16) -> Option<u16> {
    (cell / 8).checked_sub(2)
}

/// The cell in a column, which the row must have.
#[inline]
pub fn cell(row: &impl Bytes, column: u32) -> u16 {
    let (span, mut rest) = (row.dword(column / GROUP * 2), column % GROUP);
    let (start, end) = (span & 0xFFFF, span >> 16);
    if end == start + GROUP {
        return row.word((start + rest) * 2) & !GAP;
    }
    for entry in (start..end).map(|at| row.word(at * 2)) {
        match rest.checked_sub((entry & GAP).into()) {
            None => break,
            Some(0) => return entry & !GAP,
            Some(more) => rest = more - 1,
        }
    }
    0
}

/// Whether a row of some columns lies within some bytes.
pub fn is_within(row: &impl Bytes, columns: u32, bytes: u32) -> bool {
    let (groups, words) = (columns.div_ceil(GROUP), bytes / 2);
    let is_sound = |span: u32| (span >> 16).wrapping_sub(span & 0xFFFF) <= GROUP;
    groups < words
        && u32::from(row.word(0)) == groups + 1
        && (0..groups).all(|group| is_sound(row.dword(group * 2)))
        && u32::from(row.word(groups * 2)) <= words
}

/// The words of a row. A group that would have at least `dense_from` entries gets all 32.
pub fn encode(cells: &[u16], dense_from: usize) -> Vec<u16> {
    let groups = cells.chunks(GROUP as usize);
    let mut words = alloc::vec![0; groups.len() + 1];
    words[0] = words.len() as u16;
    for (index, group) in groups.enumerate() {
        let (start, mut gap) = (words.len(), 0);
        let length = group.iter().rposition(|&cell| cell != 0).map_or(0, |last| last + 1);
        for &cell in &group[..length] {
            if cell != 0 || gap == GAP {
                words.push(cell | core::mem::take(&mut gap));
            } else {
                gap += 1;
            }
        }
        if words.len() - start >= dense_from {
            words.truncate(start);
            words.extend(group);
            words.resize(start + GROUP as usize, 0);
        }
        words[index + 1] = words.len() as u16;
    }
    words
}
