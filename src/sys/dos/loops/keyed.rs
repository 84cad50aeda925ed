//! Colour-key blits that never read the target.

use core::arch::naked_asm;

use blit13_formats::Depth;

use super::Loop;
use crate::sys::dos::start::LOAD_SEGMENT;

/// Copies the pixels that are not the key.
#[inline(always)]
pub fn keyed(depth: Depth) -> Loop {
    Loop(if depth == Depth::Byte { keyed_bytes } else { keyed_words }, 0)
}

/// Sprites are mostly clear stretches and solid ones, so each slot has code for both, and only a
/// dword between the two is taken apart. Subtracting 1 from each byte flips the top bit of a zero;
/// that it also flips 80h merely costs time.
#[unsafe(naked)]
unsafe extern "C" fn keyed_bytes() {
    naked_asm!(
        r"
        .macro keyed_byte at
            mov al, [si + \at]
            test al, al
            jz 6f
            mov es:[di + \at], al
        6:
        .endm

        .macro keyed_word at
            keyed_byte \at
            keyed_byte (\at + 1)
        .endm

        .macro keyed_solid at
        .Lkeyed_solid_\at:
            mov eax, [si + \at]
            lea edx, [eax - 0x01010101]
            xor edx, eax
            test edx, ebx
            jnz .Lkeyed_mixed_\at
            mov es:[di + \at], eax
        .endm

        .macro keyed_mixed at, next
        .Lkeyed_mixed_\at:
            test al, al
            jz 3f
            test ah, ah
            jz 4f
            mov es:[di + \at], ax
        2:  shr eax, 16
            jz .Lkeyed_clear_\next
            test ah, ah
            jz 5f
            test al, al
            jz 6f
            mov es:[di + \at + 2], ax
            jmp .Lkeyed_solid_\next
        3:  test ah, ah
            jz 2b
            mov es:[di + \at + 1], ah
            jmp 2b
        4:  mov es:[di + \at], al
            jmp 2b
        5:  mov es:[di + \at + 2], al
            jmp .Lkeyed_clear_\next
        6:  mov es:[di + \at + 3], ah
            jmp .Lkeyed_solid_\next
        .endm
        ",
        unrolled_setup!("keyed"),
        r"
        mov ebx, 0x80808080
        jmp word ptr [bp]

        .irp at, 0, 4, 8, 12, 16, 20, 24, 28
        ",
        unrolled_slot!("keyed"),
        r"
    .Lkeyed_clear_\at:
        cmp dword ptr [si + \at], 0
        jne .Lkeyed_solid_\at
        .endr
    .Lkeyed_clear_32:
        ",
        unrolled_slot!("keyed"),
        unrolled_group_end!("keyed", "_clear_0", "_row_end"),
        r"
        .irp at, 0, 4, 8, 12, 16, 20, 24, 28
        keyed_solid \at
        .endr
    .Lkeyed_solid_32:
        ",
        unrolled_group_end!("keyed", "_solid_0", "_solid_row_end"),
        unrolled_odd_bytes!("keyed"),
        r"
        keyed_mixed 0, 4
        keyed_mixed 4, 8
        keyed_mixed 8, 12
        keyed_mixed 12, 16
        keyed_mixed 16, 20
        keyed_mixed 20, 24
        keyed_mixed 24, 28
        keyed_mixed 28, 32
        ",
        load_segment = sym LOAD_SEGMENT,
    )
}

/// BX holds the key.
#[unsafe(naked)]
unsafe extern "C" fn keyed_words() {
    naked_asm!(
        r"
        .macro keyed565_byte at
        .endm

        .macro keyed565_word at
            mov ax, [si + \at]
            cmp ax, bx
            je 6f
            mov es:[di + \at], ax
        6:
        .endm

        .macro keyed565_dword at
            keyed565_word \at
            keyed565_word (\at + 2)
        .endm
        ",
        unrolled_rows!("keyed565", "mov bx, {key}"),
        key = const Depth::Word.key(),
        load_segment = sym LOAD_SEGMENT,
    )
}
