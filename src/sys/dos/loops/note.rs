//! Marking the cells of a back buffer that a draw covers.

use core::arch::{asm, naked_asm};

use super::counted;
use crate::sys::{Area, Marks};

/// Marks the cells of an area, if its target is noting. After all of them, it stops noting.
///
/// It takes the registers that the loops do, and changes none, so it adds no moves to a draw.
#[inline(always)]
pub fn note(area: &mut Area) {
    // SAFETY: a target that is noting has the size of its marks, and an area lies within it.
    unsafe {
        asm!(
            "cmp word ptr [bx + 8], 0",
            "je 2f",
            "call {mark}",
            "2:",
            mark = sym mark,
            in("ebx") &raw mut *area.target,
            in("ecx") area.bytes,
            in("edi") counted(area.offset, area.rows),
        );
    }
}

/// Marks the cell of a pixel that lies within the target.
#[inline(always)]
pub fn note_pixel(marks: &Marks, x: u32, y: u32) {
    // SAFETY: the row has a bit for each of its cells.
    unsafe {
        asm!(
            "bts [{marks:e} + {row:e} * 4], {cell:e}",
            marks = in(reg) marks,
            row = in(reg) y & !3,
            cell = in(reg) x / 4,
            options(nostack),
        );
    }
}

/// The first 0 to 32 cells of a dword.
static FIRST_CELLS: [u32; 33] = {
    let (mut masks, mut count) = ([0; _], 1);
    while count < masks.len() {
        masks[count] = masks[count - 1] << 1 | 1;
        count += 1;
    }
    masks
};

/// In: BX = target, CX = bytes, EDI = counted offset.
///
/// A dword of marks is taken from any byte, so that one serves an area of up to 97 pixels across.
/// EDI = that dword in the top row, counted; SI and BX = four times the first and end cells in it.
#[unsafe(naked)]
unsafe extern "C" fn mark() {
    naked_asm!(
        r"
        .macro mark_rows
            xor eax, [si + {first_cells}]
        3:  or [di], eax
            add edi, 0x40010
            jnc 3b
        .endm

        pushad
        xchg ax, di
        xor dx, dx
        div word ptr [bx + 4]
        mov di, ax
        and ax, 3
        sub di, ax
        shl eax, 16
        sub edi, eax
        mov si, dx
        shr dx, 5
        lea di, [edx + edi * 4]
        add di, [bx + 8]
        and si, 31
        lea dx, [ecx + esi + 3]
        and si, -4
        and edx, 0x1FC
        cmp dx, 128
        ja 4f
    2:  mov eax, [edx + {first_cells}]
        mark_rows
        popad
        ret

    4:  cmp cx, {width}
        jb 5f
        cmp word ptr [esp + 2], -{height}
        jg 5f
        and word ptr [bx + 8], 0
    5:  push edi
        or eax, -1
        mark_rows
        pop edi
        add di, 4
        xor si, si
        add dx, -128
        cmp dx, 128
        ja 5b
        jmp 2b
        ",
        first_cells = sym FIRST_CELLS,
        width = const Marks::WIDTH,
        height = const Marks::HEIGHT,
    )
}
