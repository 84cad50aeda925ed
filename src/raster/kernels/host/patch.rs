//! Unpacking a patch of cells, and finding the opaque ones.

use blit13_formats::tile::tag;

use super::super::{Patch, Rows, Tiles};

pub fn unpack(patch: &mut Patch, from: &Rows, left: u32, top: u32) -> bool {
    let mut has_any = false;
    for (row, words) in (top..top + patch.rows).zip(patch.words.chunks_mut(patch.stride as usize)) {
        for (column, word) in (0..).zip(words) {
            // On DOS the spare words of a row hold whatever follows it.
            let is_spare = column >= patch.columns;
            let cell = *word.write(if is_spare { u16::MAX } else { from.cell(left + column, row) });
            has_any |= !is_spare && cell != 0;
        }
    }
    has_any
}

pub(super) fn cell(patch: &Patch, at: u32) -> u16 {
    let is_there = at / patch.stride < patch.rows && at % patch.stride < patch.columns;
    assert!(is_there, "a cell is outside its patch");
    // SAFETY: it is in a row.
    unsafe { patch.word(at) }
}

pub fn opaque_runs(patch: &mut Patch, tiles: &Tiles, least: u32, runs: &mut [[u16; 2]]) -> usize {
    let mut count = 0;
    for row in (0..patch.rows).map(|row| row * patch.stride) {
        let (mut start, end) = (row, row + patch.columns);
        for at in row..=end {
            if at == end || tiles.look_up(cell(patch, at)).0 & tag::OPAQUE == 0 {
                if at - start >= least && count < runs.len() {
                    runs[count] = [start as u16, (at - start) as u16];
                    count += 1;
                }
                start = at + 1;
            }
        }
    }
    count
}
