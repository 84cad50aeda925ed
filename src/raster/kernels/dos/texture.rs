//! Affine spans of a texture.

use core::arch::{asm, naked_asm};
use core::mem::offset_of;
use core::ptr;

use super::super::{Row, Walk};
use super::shaded::{ANY_LENGTH, Routine, Shaded, field};

pub fn row(row: Row, walk: &Walk, [column, line]: [u32; 2]) {
    // SAFETY: the row is within its target, and the loop writes just so many pixels.
    unsafe {
        asm!(
            r"
            pushad
            mov bp, dx
            shr edx, 16
            mov ds, dx
            mov es, ss:[bx]
            shld ebx, edi, 16
            call {texels}
            popad
            push ss
            pop ds
            push ss
            pop es
            ",
            texels = sym texels,
            in("eax") column,
            in("ebx") row.target,
            in("ecx") line,
            in("edx") u32::from(walk.far.segment()) << 16 | ptr::from_ref(walk).expose_provenance() as u32,
            in("edi") row.count << 16 | u32::from(row.offset),
        );
    }
}

pub fn fill(to: Shaded, walk: &Walk) {
    // SAFETY: the routine takes a walk.
    unsafe { to.fill(Routine(span, ANY_LENGTH), walk.far, 0, *walk) }
}

#[unsafe(naked)]
unsafe extern "C" fn span() {
    naked_asm!(
        r"
        mov ecx, eax
        mov eax, esi
        add bp, {own}
        jmp {texels}
        ",
        own = const field::OWN,
        texels = sym texels,
    )
}

/// In: BP = the walk, DS = its texture, EAX and ECX = the column and the row, ES:DI = BX pixels.
///
/// In most textures EDX holds the top halves of both, and the offset is shifted out of it. In one of
/// 256x256 the offset is BX itself. There the column's low half rides on top of EBX and the row's fraction
/// on top of EDX, and each carries into the other register.
#[unsafe(naked)]
unsafe extern "C" fn texels() {
    naked_asm!(
        r"
        .macro masked_texel to
            shld ebx, edx, 8
            shld bx, dx, cl
            and bx, [bp + {mask}]
            add edx, esi
            mov \to, [bx]
        .endm
        .macro full_texel to
            mov bh, dh
            mov \to, [bx]
            adc edx, esi
            adc ebx, ecx
        .endm
        # Pairs of pixels, and a table of where so many of them start.
        .macro texel_pairs name
            .rept {stretch} / 2
        2:  \name al
            \name ah
            stosw
            .pushsection .rodata.\name
            .word 2b
            .popsection
            .endr
        2:
            .pushsection .rodata.\name
        .L\name:
            .word 2b
            .popsection
        .endm

        mov esi, [bp + {steps}]
        cmp word ptr [bp + {mask}], -1
        je .Ltexels_full
    .Ltexels_rest:
        cmp bx, {stretch}
        ja .Ltexels_long
    .Ltexels_stretch:
        mov edx, eax
        shr ecx, 16
        mov dx, cx
        mov cl, [bp + {row_bits}]
        mov ch, bl
        and bx, -2
        neg bx
        jmp word ptr ss:[bx + .Lmasked_texel]
        texel_pairs masked_texel
        test ch, 1
        jz 3f
        masked_texel al
        stosb
    3:  ret
    .Ltexels_long:
        pushad
        mov bx, {stretch}
        call .Ltexels_stretch
        popad
        add di, {stretch}
        sub bx, {stretch}
        add eax, [bp + {leaps}]
        add ecx, [bp + {leaps} + 4]
        jmp .Ltexels_rest

    .Ltexels_full:
        push bx
        rol ecx, 8
        mov edx, ecx
        mov ebx, eax
        shl ebx, 16
        mov bl, cl
        shr eax, 16
        mov dx, ax
        mov ecx, [bp + {steps} + 4]
        mov bp, [esp]
        mov ax, bp
        shr bp, {stretch_bits}
        and ax, {stretch} - 2
        neg ax
        xchg ax, bx
        mov bx, ss:[bx + .Lfull_texel]
        xchg ax, bx
        clc
        jmp ax
    4:  texel_pairs full_texel
        dec bp
        jns 4b
        pop ax
        test al, 1
        jz 3f
        full_texel al
        stosb
    3:  ret
        ",
        steps = const offset_of!(Walk, steps),
        leaps = const offset_of!(Walk, leaps),
        mask = const offset_of!(Walk, mask),
        row_bits = const offset_of!(Walk, row_bits),
        stretch = const Walk::STRETCH,
        stretch_bits = const Walk::STRETCH.ilog2(),
    )
}
