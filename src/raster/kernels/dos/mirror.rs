//! Copying a picture mirrored.

use core::arch::{asm, naked_asm};

use blit13_formats::Depth;
use blit13_formats::picture::{HEADER, field, tag};

use super::super::Picture;
use crate::colour::Pixel;
use crate::sys::{Block, near_segment};

const ACROSS: u8 = 1;
const DOWN: u8 = 2;
const WORDS: u8 = 4;

/// Copies a header, and then the pixels with left and right changing places, or top and bottom, or both.
///
/// # Safety
/// The picture must be plain pixels with no gap between their rows, and the block must have room for it.
#[inline]
pub unsafe fn mirror<P: Pixel>(block: &mut Block, picture: &Picture<P>, [across, down]: [bool; 2]) {
    let words = u8::from(P::DEPTH == Depth::Word) * WORDS;
    // SAFETY: it writes as many bytes as the picture has. Every register is put back.
    unsafe {
        asm!(
            r"
            pushad
            call {}
            popad
            mov ds, {near:x}
            mov es, {near:x}
            ",
            sym mirror_picture,
            near = in(reg) near_segment(),
            in("ax") block.far().segment(),
            in("cx") picture.segment(),
            in("dl") u8::from(across) * ACROSS + u8::from(down) * DOWN + words,
        );
    }
}

/// In: AX and CX = the segments of the copy and the picture, DL = how. The copy is written forwards.
///
/// The row loop gets DS:SI = the first row to read, BX = the step to the next, CX = the bytes in a row and
/// BP = the rows. A picture that one segment does not reach has a call for each row, with the offsets of
/// the two rows in ESI and EDI, and the step in EBX.
#[unsafe(naked)]
unsafe extern "C" fn mirror_picture() {
    naked_asm!(
        r"
        # DX = the step, and BX counts the bytes that are left in the row.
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
            dec bp
            jnz 4b
            ret
        .endm

        mov es, ax
        mov ds, cx
        xor esi, esi
        xor edi, edi
        mov cx, {header} / 4
        rep movsd
        mov ecx, dword ptr [{size}]
        mov bp, word ptr [{size} + 4]
        mov ebx, ecx
        test dl, {down}
        jz 2f
        neg ebx
        add esi, dword ptr [{bytes}]
        add esi, ebx
    2:  test byte ptr [{tags}], {in_reach}
        jz 30f

    20: test dl, {across}
        jz 21f
        test dl, {words}
        mov dx, bx
        jnz 9f
        mirror_pixels 1, al, stosb
    9:  mirror_pixels 2, ax, stosw

        # Rows keep their order of pixels. DX = dwords, AX = odd bytes.
    21: sub bx, cx
        mov dx, cx
        shr dx, 2
        and cx, 3
        jz 3f
        mov ax, cx
    2:  mov cx, ax
        rep movsb
        mov cx, dx
        rep movsd
        add si, bx
        dec bp
        jnz 2b
        ret
    3:  mov cx, dx
        rep movsd
        add si, bx
        dec bp
        jnz 3b
    29: ret

    30: cmp dword ptr [{bytes}], 0
        je 29b
    31: push ds
        push es
        pushad
        mov ax, ds
        shld ebp, esi, 28
        add ax, bp
        mov ds, ax
        and si, 15
        mov ax, es
        shld ebp, edi, 28
        add ax, bp
        mov es, ax
        and di, 15
        mov bp, 1
        call 20b
        popad
        pop es
        pop ds
        add esi, ebx
        add edi, ecx
        dec bp
        jnz 31b
        ret
        ",
        header = const HEADER,
        size = const field::SIZE,
        bytes = const field::BYTES,
        tags = const field::TAGS,
        in_reach = const tag::PIXELS,
        across = const ACROSS,
        down = const DOWN,
        words = const WORDS,
    )
}
