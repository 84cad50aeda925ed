//! Marking the cells of a back buffer that a draw covers.

use core::arch::{asm, naked_asm};

use super::super::{Canvas, DirtyCells};
use crate::geometry::Window;

/// Marks an area within the window of a canvas that is tracked.
pub fn mark<P>(canvas: &mut Canvas<P>, area: &Window) {
    // SAFETY: the dirty cells cover the canvas.
    unsafe {
        asm!(
            "pushad",
            "mov ebp, eax",
            "call {mark}",
            "popad",
            "nop",
            mark = sym mark_cells,
            in("eax") area.size().height,
            in("ebx") canvas,
            in("ecx") area.size().width,
            in("edx") area.left,
            in("edi") area.top,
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

/// In: BX = canvas, DX and DI = the corner, CX and BP = the size. It changes them all but BX. After
/// every cell, the canvas is tracked no more.
///
/// A dword of cells is taken from any byte, so that one serves an area of up to 97 pixels across.
/// BP = that dword in the top row; DX and CX = four times the first and end cells in it; DI = minus
/// four times the rows of cells.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn mark_cells() {
    naked_asm!(
        concat!(
            r"
            lea si, [bp + di]
            and di, -4
            mov bp, dx
            shr bp, 5
            lea bp, [ebp + edi * 4]
            sub di, si
            and di, -4
            add bp, ss:[bx", at!(dirty), r"
            and edx, 31
            lea cx, [ecx + edx + 3]
            and dx, -4
            and ecx, 0x1FC
            cmp cx, 128
            ja 4f
        2:  mov eax, ss:[ecx + {first_cells}]
            xor eax, ss:[edx + {first_cells}]
            jmp word ptr ss:[di + .Lmark_rows]

            .set .Lmark_row, {height} / 4
            .rept {height} / 4
            .set .Lmark_row, .Lmark_row - 1
        3:  or [bp + .Lmark_row * 16], eax
            .pushsection .rodata.mark_rows
            .word 3b, 0
            .popsection
            .endr
            ret
            .pushsection .rodata.mark_rows
        .Lmark_rows:
            .popsection

        4:  mov ax, cx
            sub ax, dx
            sub ax, di
            cmp ax, {width} + {height}
            jne 5f
            and word ptr ss:[bx", at!(dirty), r", 0
            and word ptr ss:[bx", at!(tracking), r", 0
        5:  mov eax, ss:[edx + {first_cells}]
            not eax
            imul si, di, -4
        6:  or [bp + si - 16], eax
            sub si, 16
            jnz 6b
            add bp, 4
            xor dx, dx
            add cx, -128
            cmp cx, 128
            ja 5b
            jmp 2b
            "
        ),
        first_cells = sym FIRST_CELLS,
        width = const DirtyCells::WIDTH,
        height = const DirtyCells::HEIGHT,
    )
}
