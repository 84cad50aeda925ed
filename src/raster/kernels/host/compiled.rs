//! An interpreter for the few opcodes that the sprite compiler emits.

use blit13_formats::Bytes;
use blit13_formats::compiled::opcode::{
    BAND_CONDITIONS, COUNT_DOWN, DI_PLUS_OFFSET, FILLER, JUMP, RETURN, STORE_BYTE, STORE_WORD, WIDE,
};
use blit13_formats::compiled::{COLUMN_ENTRY, PAIR_STORE, ROW_ENTRY};
use blit13_formats::picture::{HEADER, field, tag};

use super::super::{Canvas, Picture};
use super::prologue::{self, Area};
use super::rle;
use crate::colour::Index;
use crate::geometry::Place;
use crate::raster::Surface;
use crate::sys::{Far, Target};

pub fn takes_code() -> u32 {
    tag::CODE.into()
}

pub fn sprite<const PITCH: u16>(surface: &mut Surface, picture: &Picture<Index>, at: Place) {
    if surface.canvas.takes.code & picture.tags() == 0 {
        return surface.sprite_without_code(picture, at);
    }
    assert_eq!(surface.canvas.band.target.pitch(), PITCH, "the code is for another pitch");
    code(&mut surface.canvas, picture, at);
}

/// The runs draw a corner, what is cut at both ends, and the rows after the last check that shows.
fn code(canvas: &mut Canvas<Index>, picture: &Picture<Index>, at: Place) {
    let (code, runs) = (picture.0.far(), picture.only_piece().expect("the runs are in pieces"));
    let (frame, pitch) = (picture.frame(), canvas.band.target.pitch());
    let Some(to) = prologue::enter(canvas, &frame, at) else { return };
    let row_offset = |row: u32| (row as u16).wrapping_mul(pitch);
    let (mut top, bottom) = (to.hidden_rows, to.hidden_rows + to.rows);
    let origin = to.offset.wrapping_sub(row_offset(top)).wrapping_sub(to.hidden_bytes as u16);
    if to.bytes < frame.bytes {
        return match code.word(field::COLUMN_TABLE) {
            1.. if to.rows == frame.rows => {
                columns(to.target, origin, code, to.hidden_bytes, to.bytes)
            }
            _ => rle::rows(to, runs, &frame),
        };
    }
    let entry = |rows: u32| code.word(u32::from(code.word(field::ROW_TABLE)) + rows * ROW_ENTRY);
    let band = u32::from(entry(0));
    if bottom == frame.rows {
        return run(to.target, origin, code, entry(to.rows), 0);
    } else if top == 0 && bottom >= band {
        run(to.target, origin, code, HEADER as u16, (bottom / band) as u16);
        top = bottom - bottom % band;
    }
    if top < bottom {
        let offset = origin.wrapping_add(row_offset(top));
        rle::rows(Area { offset, rows: bottom - top, hidden_rows: top, ..to }, runs, &frame);
    }
}

fn columns(target: &mut Target, origin: u16, code: Far, first: u32, count: u32) {
    let table = u32::from(code.word(field::COLUMN_TABLE));
    let entry = |column: u32| code.dword(table + column * u32::from(COLUMN_ENTRY));
    let mut draw_half = |column: u32| {
        let (start, stores, side) =
            (entry(column) as u16, (entry(column) >> 16) as u16, column % 2);
        for store in (0..stores).map(|index| code.skip((start + index * PAIR_STORE).into())) {
            let is_store = store.byte(0) == STORE_WORD || side == 0 && store.byte(0) == STORE_BYTE;
            assert!(is_store, "a column's entry counts something else");
            let offset = origin.wrapping_add(store.word(2)).wrapping_add(side as u16);
            target.span(offset.into(), 1)[0] = store.byte(4 + side);
        }
        start + stores * PAIR_STORE
    };
    let end = first + count;
    if end % 2 == 1 {
        draw_half(end - 1);
    }
    let start = if first % 2 == 1 { draw_half(first) } else { entry(first) as u16 };
    if end / 2 > first / 2 {
        run(target, origin, code, start, (end / 2 - first / 2) as u16);
    }
}

/// It returns at the check that `checks` counts to. For rows, 0 is none.
pub fn run(target: &mut Target, origin: u16, code: Far, entry: u16, mut checks: u16) {
    let mut at = u32::from(entry);
    loop {
        let (opcode_size, count) = match code.byte(at) {
            RETURN => return,
            FILLER => {
                at += 1;
                continue;
            }
            COUNT_DOWN => {
                checks -= 1;
                at += 2 + if checks == 0 { 0 } else { u32::from(code.byte(at + 1)) };
                continue;
            }
            JUMP => {
                let is_met =
                    checks > 0 && code.byte(at + 1) == BAND_CONDITIONS[usize::from(checks) - 1];
                at += 4 + if is_met { u32::from(code.word(at + 2)) } else { 0 };
                continue;
            }
            STORE_BYTE => (1, 1),
            STORE_WORD => (1, 2),
            WIDE if code.byte(at + 1) == STORE_WORD => (2, 4),
            opcode => panic!("a compiled sprite holds the opcode {opcode:02X}h"),
        };
        at += opcode_size;
        assert_eq!(code.byte(at), DI_PLUS_OFFSET, "a compiled sprite stores somewhere else");
        let offset = origin.wrapping_add(code.word(at + 1));
        target.span(offset.into(), count).copy_from_slice(code.span(at + 3, count));
        at += 3 + count;
    }
}
