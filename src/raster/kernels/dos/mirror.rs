//! Copying a rectangle mirrored.

use core::arch::naked_asm;

use blit13_formats::Depth;

use super::Loop;
use crate::colour::Pixel;
use crate::sys::LOAD_SEGMENT;

const ACROSS: u16 = 1;
const DOWN: u16 = 2;
const WORDS: u16 = 4;

impl<P: Pixel> Loop<'_, P> {
    /// Copies what shows, with left and right changing places, or top and bottom, or both.
    pub fn mirror(across: bool, down: bool) -> Self {
        let words = u16::from(P::DEPTH == Depth::Word) * WORDS;
        Self::new(mirror_rows, u16::from(across) * ACROSS + u16::from(down) * DOWN + words)
    }
}

/// The target is written forwards, and the source is read in whichever order mirrors it.
///
/// SI = the source's row, DX = the step to its next, CX = bytes in a row, BX = those left in it,
/// and EBP = the step from the end of a target's row.
#[unsafe(naked)]
unsafe extern "C" fn mirror_rows() {
    naked_asm!(
        r"
        .macro mirror_pixels size, pixel, store
        4:  mov bx, cx
            sub bx, 4
            jb 6f
        5:  mov eax, [bx + si]
            .if \size == 1
            xchg al, ah
            .endif
            rol eax, 16
            .if \size == 1
            xchg al, ah
            .endif
            stosd
            sub bx, 4
            jae 5b
        6:  and bx, 3
            jz 8f
        7:  mov \pixel, [bx + si - \size]
            \store
            sub bx, \size
            jnz 7b
        8:  add si, dx
            add edi, ebp
            jnc 4b
            ret
        .endm
        ",
        concat!("or ecx, [bx", at!(number)),
        r"
        mov es, [bx]
        mov ebp, [bx + 4]
        sub bp, cx
        ",
        split_address!(),
        r"
        mov ds, ax
        test ecx, {down} << 16
        jz 2f
        shld eax, edi, 16
        not ax
        imul ax, dx
        add si, ax
        neg dx
    2:  test ecx, {across} << 16
        jz 3f
        test ecx, {words} << 16
        jnz 9f
        mirror_pixels 1, al, stosb
    9:  mirror_pixels 2, ax, stosw

        # Rows keep their order of pixels. BX = dwords, AX = odd bytes.
    3:  sub dx, cx
        mov bx, cx
        shr bx, 2
        mov ax, cx
        and ax, 3
    2:  mov cx, bx
        rep movsd
        mov cx, ax
        rep movsb
        add si, dx
        add edi, ebp
        jnc 2b
        ret
        ",
        load_segment = sym LOAD_SEGMENT,
        across = const ACROSS,
        down = const DOWN,
        words = const WORDS,
    )
}
