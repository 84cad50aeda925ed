//! Colour-key blits that never read the target.
//!
//! Sprites are mostly clear stretches and solid ones, so a row has a line of slots for each. Only
//! a dword at the edge of a stretch is taken apart.

use core::arch::naked_asm;

use blit13_formats::Depth;

use super::Loop;
use crate::colour::Pixel;
use crate::sys::LOAD_SEGMENT;

impl<P: Pixel> Loop<'_, P> {
    /// Copies the pixels that are not the key.
    pub const KEYED: Self =
        Self::new(if matches!(P::DEPTH, Depth::Byte) { keyed_bytes } else { keyed_words }, 0);
}

/// EAX is zero in the clear line, so that one `or` loads a dword and tests it. CH stays zero.
///
/// Subtracting 1 from each byte flips the top bit of a zero; that it also flips 80h merely costs
/// time. The parity flag then tells of the first byte. The comments show a dword's bytes from the
/// left: `#` is solid, `-` is clear and `?` is not known yet.
///
/// A strip may lie within a solid shape, so a full row starts in the line that suited the last.
#[unsafe(naked)]
unsafe extern "C" fn keyed_bytes() {
    naked_asm!(
        r"
        .macro keyed_byte at
            mov cl, [si + \at]
            jcxz 6f
            mov es:[di + \at], cl
        6:
        .endm

        .macro keyed_word at
            keyed_byte \at
            keyed_byte (\at+1)
        .endm

        .macro keyed_dword at, slot
            or eax, [si + \at]
            jnz .Lkeyed_not_clear_\slot
        .endm

        .macro keyed_find_zeros
            lea ebx, [eax - 0x01010101]
            xor ebx, eax
            and ebx, 0x80808080
        .endm

        .macro keyed_solid at, slot
            mov eax, [si + \at]
        .Lkeyed_loaded_\slot:
            keyed_find_zeros
            jnz .Lkeyed_edge_\slot
        .Lkeyed_store_\slot:
            mov es:[di + \at], eax
        .endm

        // Goes back to the solid line by the jump of the next slot's test.
        .macro keyed_test_next at, slot
            .irp next, 28, 24, 20, 16, 12, 8, 4
            .if \next == \slot - 4
            mov eax, [si + \at + 4]
            keyed_find_zeros
            jz .Lkeyed_store_\next
            .endif
            .endr
        .endm

        .macro keyed_edge at, slot
            .if \slot == 32
            mov word ptr [esp], offset .Lkeyed_dword_32
            .endif
            jnp 3f
        2:  test ah, ah                     // #???
            jz 4f
            mov es:[di + \at], ax           // ##??
            shr eax, 16
            jz .Lkeyed_dword_after_\slot
            test ah, ah
            jnz 7f
        9:  mov es:[di + \at + 2], al       // ??#-
            xor eax, eax
            jmp .Lkeyed_dword_after_\slot
        3:  test eax, eax
            jz .Lkeyed_dword_after_\slot
            test al, al
            jnz 2b
        .Lkeyed_not_clear_\slot:
            test ax, ax
            jz 6f
            test al, al
            .if \slot == 32
            jnz .Lkeyed_start_solid
            .else
            jnz .Lkeyed_loaded_\slot
            .endif
            mov es:[di + \at + 1], ah       // -#??
            mov ax, [si + \at + 2]
            test al, ah                     // Two colours mostly share a bit.
            jnz 5f
            shr eax, 16
            jnz 7f
            jmp .Lkeyed_dword_after_\slot
        4:  mov es:[di + \at], al           // #-??
            shr eax, 16
            jz .Lkeyed_dword_after_\slot
            jmp 7f
        6:  mov ax, [si + \at + 2]          // --??
        7:  test al, al
            jz 8f
            test ah, ah
            jz 9b
        5:  mov es:[di + \at + 2], ax       // ??##
            keyed_test_next \at, \slot
            jmp .Lkeyed_edge_after_\slot
        8:  mov es:[di + \at + 3], ah       // ??-#
            keyed_test_next \at, \slot
        .endm
        ",
        unrolled_rows!("keyed", 32, 1, "xor eax, eax"),
        each_slot!("keyed_solid", 32),
        "xor eax, eax",
        next_row!(),
        each_slot!("keyed_edge", 32),
        "xor eax, eax",
        next_row!(),
        r"
    .Lkeyed_start_solid:
        mov word ptr [esp], offset .Lkeyed_solid_32
        jmp .Lkeyed_loaded_32
        ",
        load_segment = sym LOAD_SEGMENT,
    )
}

/// EBX holds the key twice. A row starts in the solid line, which soon notices a clear dword.
#[unsafe(naked)]
unsafe extern "C" fn keyed_words() {
    naked_asm!(
        r"
        .macro keyed565_word at
            mov ax, [si + \at]
            cmp ax, bx
            je 6f
            mov es:[di + \at], ax
        6:
        .endm

        .macro keyed565_clear at, slot
            cmp [si + \at], ebx
            jne .Lkeyed565_dword_\slot
        .endm

        .macro keyed565_dword at, slot
            mov eax, [si + \at]
            cmp ax, bx
            je .Lkeyed565_edge_\slot
            cmp [si + \at + 2], bx
            je .Lkeyed565_left_\slot
            mov es:[di + \at], eax
        .endm

        .macro keyed565_edge at, slot
            cmp eax, ebx
            je .Lkeyed565_clear_after_\slot
            shr eax, 16
            mov es:[di + \at + 2], ax
            jmp .Lkeyed565_dword_after_\slot
        .Lkeyed565_left_\slot:
            mov es:[di + \at], ax
            jmp .Lkeyed565_clear_after_\slot
        .endm
        ",
        unrolled_rows!("keyed565", 32, 2, "mov ebx, {key} * 0x10001"),
        each_slot!("keyed565_clear", 32),
        next_row!(),
        each_slot!("keyed565_edge", 32),
        key = const Depth::Word.key(),
        load_segment = sym LOAD_SEGMENT,
    )
}
