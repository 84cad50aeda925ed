//! Copying a rectangle mirrored.

use core::arch::naked_asm;

use blit13_formats::Depth;

use super::Loop;
use crate::sys::dos::start::LOAD_SEGMENT;

const ACROSS: u16 = 1;
const DOWN: u16 = 2;
const WORDS: u16 = 4;

/// Copies every pixel, with left and right changing places, or top and bottom, or both.
#[inline(always)]
pub fn mirror(across: bool, down: bool, depth: Depth) -> Loop {
    let words = depth == Depth::Word;
    Loop(
        mirror_rows,
        u16::from(across) * ACROSS + u16::from(down) * DOWN + u16::from(words) * WORDS,
    )
}

/// BP = bytes in a row; DX = source pitch; BX = the step between target rows. The stack holds
/// minus the rows left, the flags, and each row's start in both.
#[unsafe(naked)]
unsafe extern "C" fn mirror_rows() {
    naked_asm!(
        r"
        .macro mirror_pixels size, pixel
            mov cx, bp
            shr cx, 2
            jz 6f
        5:  lodsd
            .if \size == 1
            xchg al, ah
            .endif
            rol eax, 16
            .if \size == 1
            xchg al, ah
            .endif
            sub di, 4
            mov es:[di], eax
            dec cx
            jnz 5b
        6:  mov cx, bp
            and cx, 3
            jz 4f
        7:  mov \pixel, [si]
            add si, \size
            sub di, \size
            mov es:[di], \pixel
            sub cx, \size
            jnz 7b
            jmp 4f
        .endm

        mov es, [bx]
        mov bx, [bx + 4]
        ",
        split_address!(),
        r"
        mov ds, ax
        push ecx
        pop bp
        push edi
        pop di
        test byte ptr [esp + 2], {down}
        jz 2f
        mov ax, [esp]
        not ax
        imul ax, bx
        add di, ax
        neg bx
    2:  push si
        push di
        test byte ptr [esp + 6], {across}
        jz 3f
        add di, bp
        test byte ptr [esp + 6], {words}
        jnz 8f
        mirror_pixels 1, al
    8:  mirror_pixels 2, ax
    3:  movzx ecx, bp
        ror ecx, 2
        rep movsd
        rol ecx, 2
        rep movsb
    4:  pop di
        pop si
        add si, dx
        add di, bx
        inc word ptr [esp]
        jnz 2b
        pop eax
        ret
        ",
        load_segment = sym LOAD_SEGMENT,
        across = const ACROSS,
        down = const DOWN,
        words = const WORDS,
    )
}
