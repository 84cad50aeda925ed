//! Masked blits: cut a hole in the target with AND, and put the colours in with OR.

use core::arch::naked_asm;

use super::Loop;
use crate::colour::Index;
use crate::sys::LOAD_SEGMENT;

impl Loop<'_, Index> {
    /// The source is the mask. Its colours lie half a pitch further on.
    pub const MASKED: Self = Self::new(masked_rows, 0);

    /// A source byte is 0 to keep the target, or F0h plus a colour to draw from the bank.
    pub fn masked16(bank: u8) -> Self {
        Self::new(masked16_rows, u16::from(bank << 4 | 15) * 0x0101)
    }
}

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
        .macro masked_dword at, slot
            masked_step eax, \at
        .endm
        ",
        unrolled_rows!("masked", 32, 1, "mov bx, bp\n shr bx, 1"),
        load_segment = sym LOAD_SEGMENT,
    )
}

/// EBX holds the bank over 0Fh in each byte. A dword's hole is each byte's top half, copied down,
/// and the bits in it that differ from the colours are flipped.
#[unsafe(naked)]
unsafe extern "C" fn masked16_rows() {
    naked_asm!(
        r"
        .macro masked16_byte at
            movzx cx, byte ptr [si + \at]
            jcxz 6f
            and cl, bl
            mov es:[di + \at], cl
        6:
        .endm
        .macro masked16_word at
            masked16_byte \at
            masked16_byte (\at+1)
        .endm
        .macro masked16_dword at, slot
            mov eax, [si + \at]
            shld ecx, eax, 28
            and ecx, 0x0F0F0F0F
            jz 6f
            or ecx, eax
            and eax, ebx
            xor eax, es:[di + \at]
            and eax, ecx
            xor es:[di + \at], eax
        6:
        .endm
        ",
        unrolled_rows!("masked16", 32, 1, "shld ebx, ecx, 16\n shld ebx, ecx, 16"),
        load_segment = sym LOAD_SEGMENT,
    )
}
