//! An interpreter for the few opcodes that the sprite compiler emits.

use blit13_formats::Bytes;
use blit13_formats::compiled::opcode::{
    COUNT_DOWN, DI_PLUS_OFFSET, RETURN, SKIP_UNLESS_ZERO, STORE_BYTE, STORE_WORD, WIDE,
};
use blit13_formats::compiled::{COLUMN_ENTRY, PAIR_STORE, column_table};

use crate::sys::{Code, Far, Target};

#[derive(Debug)]
pub struct Start;

impl Start {
    pub const fn unknown() -> Self {
        Self
    }
}

pub fn compiled_whole(target: &mut Target, origin: u16, code: &Code, _: &Start) {
    compiled_rows(target, origin, code, 0, 0);
}

pub fn compiled_rows(target: &mut Target, origin: u16, code: &Code, first_row: u32, checks: u32) {
    run(target, origin, code.far(), code.far().word(first_row * 2), checks as u16);
}

pub fn compiled_columns(
    target: &mut Target,
    origin: u16,
    code: &Code,
    height: u32,
    (first, count): (u32, u32),
) {
    let code = code.far();
    let mut draw_half = |column: u32, side: u16| {
        let entry = u32::from(column_table(height as u16)) + column * u32::from(COLUMN_ENTRY);
        let (start, pairs) = (code.word(entry), code.word(entry + 2));
        for store in (0..pairs).map(|index| code.skip((start + index * PAIR_STORE).into())) {
            assert_eq!(store.byte(0), STORE_WORD, "a column's pairs are not all word stores");
            let offset = origin.wrapping_add(store.word(2)).wrapping_add(side);
            target.span(offset.into(), 1)[0] = store.byte((4 + side).into());
        }
        start + pairs * PAIR_STORE
    };
    draw_half(first + count, 0);
    let entry = draw_half(first, 1);
    run(target, origin, code, entry, count as u16);
}

fn run(target: &mut Target, origin: u16, code: Far, entry: u16, mut checks: u16) {
    let mut at = u32::from(entry);
    loop {
        let (opcode_size, count) = match code.byte(at) {
            RETURN => return,
            COUNT_DOWN if code.byte(at + 1) == SKIP_UNLESS_ZERO => {
                checks = checks.wrapping_sub(1);
                at += 3 + if checks == 0 { 0 } else { u32::from(code.byte(at + 2)) };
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
