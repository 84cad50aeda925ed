//! Drawing a patch of tiles.

use blit13_formats::Bytes;
use blit13_formats::level::row::END;
use blit13_formats::tile::{next_cell, store, stub, tag};

use super::super::tiles::{Line, Part};
use super::super::{Patch, Tiles};
use super::patch::cell;
use crate::sys::{Far, Target};

/// A table counts from its sheet's paragraph.
pub fn segment(_: Far) -> u16 {
    0
}

/// The tags of the tiles that it draws.
pub struct Pen(u16);

impl Pen {
    pub fn new(_: &Target, _: &Tiles, _: &Patch) -> Self {
        Self(tag::OPAQUE | tag::KEYED)
    }

    pub fn take_only(&mut self, tags: u16) {
        self.0 = tags;
    }

    pub(in super::super) fn copy(
        &mut self,
        target: &mut Target,
        tiles: &Tiles,
        patch: &Patch,
        line: Line,
    ) -> u32 {
        let (Line { x, y, .. }, along) = (line, line.along());
        assert!(along.count > 0 && x.shown > 0 && y.shown > 0, "a line is empty");
        for done in 0..along.count {
            let (tags, pixels) =
                tiles.look_up(cell(patch, x.cell + y.cell + done * along.cell_step));
            if tags & self.0 & tag::KEYED != 0 {
                return along.count - done;
            }
            for row in (0..y.shown).filter(|_| tags & self.0 != 0) {
                let from = pixels.span(x.hidden + y.hidden + row * tiles.size.width, x.shown);
                let offset =
                    x.offset + y.offset + done * along.step + row * u32::from(target.pitch());
                target.span(offset, x.shown).copy_from_slice(from);
            }
        }
        0
    }
}

pub(in super::super) fn run_code(
    target: &mut Target,
    tiles: &Tiles,
    patch: &mut Patch,
    across: &Part,
    down: &Part,
) -> bool {
    assert_eq!(target.pitch(), tiles.code_pitch, "a tile's code is for another pitch");
    let mut has_plain = false;
    for y in (0..down.count).map(|row| down.after(row)) {
        patch.words[(y.cell + across.cell + across.count) as usize].write(END);
        for x in (0..across.count).map(|column| across.after(column)) {
            let entry =
                tiles.table.far().dword(u32::from(cell(patch, x.cell + y.cell)) & tiles.mask);
            match (entry >> 16, entry as u16) {
                (0, stub::END) => break,
                (0, stub::EMPTY) => {}
                (0, stub::PLAIN) => has_plain = true,
                (paragraph, offset) => {
                    let code = tiles.sheet.far().skip(paragraph * 16);
                    run(target, x.offset + y.offset, code, offset.into(), tiles.size.width as u8);
                }
            }
        }
    }
    has_plain
}

/// Interprets a tile's code.
fn run(target: &mut Target, origin: u32, code: Far, mut at: u32, width: u8) {
    let stores = [(&store::BYTE[..], 1), (&store::WORD[..], 2), (&store::DWORD[..], 4)];
    let has = |at, bytes: &[u8]| code.span(at, bytes.len() as u32) == bytes;
    while let Some(&(start, count)) = stores.iter().find(|(start, _)| has(at, start)) {
        at += start.len() as u32;
        let offset = origin + u32::from(code.word(at));
        target.span(offset, count).copy_from_slice(code.span(at + 2, count));
        at += 2 + count;
    }
    assert!(has(at, &next_cell(width)), "a tile's code holds something else");
}
