//! Masked blits: cut a hole in the target with AND, and put the colours in with OR.

use core::arch::naked_asm;

use super::Loop;
use crate::sys::dos::start::LOAD_SEGMENT;

/// The source is the mask. Its colours lie half a pitch further on.
pub const MASKED: Loop = Loop(masked_rows, 0);

/// BX holds the distance from the mask to the colours.
#[unsafe(naked)]
unsafe extern "C" fn masked_rows() {
    naked_asm!(
        r"
        .macro masked_step pixels, at
            mov \pixels, es:[di + \at]
            and \pixels, [si + \at]
            or \pixels, [bx + si + \at]
            mov es:[di + \at], \pixels
        .endm
        .macro masked_byte at
            masked_step al, \at
        .endm
        .macro masked_word at
            masked_step ax, \at
        .endm
        .macro masked_dword at
            masked_step eax, \at
        .endm
        ",
        unrolled_rows!("masked", "mov bx, dx\n shr bx, 1"),
        load_segment = sym LOAD_SEGMENT,
    )
}

/// A source byte is 0 to keep the target, or F0h plus a colour to draw from the bank.
#[inline(always)]
pub fn masked16(bank: u8) -> Loop {
    Loop(masked16_rows, u16::from(bank << 4 | 15) * 0x0101)
}

/// EBX holds the bank over 0Fh in each byte. The hole is each byte's top half, copied down.
#[unsafe(naked)]
unsafe extern "C" fn masked16_rows() {
    naked_asm!(
        r"
        .macro masked16_step pixels, hole, bank, low_halves, at
            mov \pixels, [si + \at]
            mov \hole, \pixels
            shr \hole, 4
            and \hole, \low_halves
            or \hole, \pixels
            not \hole
            and \hole, es:[di + \at]
            and \pixels, \bank
            or \pixels, \hole
            mov es:[di + \at], \pixels
        .endm
        .macro masked16_byte at
            masked16_step al, dl, bl, 0x0F, \at
        .endm
        .macro masked16_word at
            masked16_step ax, dx, bx, 0x0F0F, \at
        .endm
        .macro masked16_dword at
            masked16_step eax, edx, ebx, 0x0F0F0F0F, \at
        .endm
        ",
        unrolled_rows!("masked16", "shld ebx, ecx, 16\n shld ebx, ecx, 16"),
        load_segment = sym LOAD_SEGMENT,
    )
}
