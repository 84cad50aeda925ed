//! Whether two pictures have a visible pixel in the same place.

use core::arch::{asm, naked_asm};

use blit13_formats::rle::{HEADER, LAST, ROW_TABLE};

use super::super::Piece;
use crate::sys::{Far, LOAD_SEGMENT};

/// Whether runs meet in some `rows` of two pieces, each from its own first row on. There is at
/// least one, and both pieces have them all. Their runs are `shift` columns to the right of ours.
pub fn runs_meet(ours: (Piece, i32), theirs: (Piece, i32), shift: i32, rows: i32) -> bool {
    let result: u32;
    // SAFETY: only reads the rows' runs.
    unsafe {
        asm!(
            "call {}",
            sym compare_runs,
            inout("eax") ours.0.far().address() => result,
            inout("ebx") ours.1 * 2 - (rows << 16) => _,
            inout("ecx") theirs.0.far().address() => _,
            in("edx") shift,
            inout("edi") theirs.1 * 2 => _,
            options(readonly),
        );
    }
    result != 0
}

/// In: EAX and ECX = our piece and theirs; BX and DI = the places in the row tables, with the rows
/// counted above BX; DX = the shift. Out: EAX is zero if none meet.
///
/// FS:EAX = our run and GS:SI = theirs. Whichever ends first gives way to the next in its row.
#[unsafe(naked)]
unsafe extern "C" fn compare_runs() {
    naked_asm!(
        r"
        push si
        shr eax, 4
        add ax, word ptr [{load_segment}]
        mov fs, ax
        shr ecx, 4
        add cx, word ptr [{load_segment}]
        mov gs, cx
    2:  movzx eax, word ptr fs:[bx + {table}]
        mov si, gs:[di + {table}]
    3:  mov cx, gs:[si + 4]
        add cx, dx
        cmp cx, fs:[eax + 6]
        jge 5f
        mov cx, gs:[si + 6]
        add cx, dx
        cmp cx, fs:[eax + 4]
        jle 4f
        # The run of an empty row ends at 0, and meets nothing.
        cmp cx, dx
        je 6f
        cmp word ptr fs:[eax + 6], 0
        je 6f
        or al, 1
        pop si
        ret
    4:  test byte ptr gs:[si + 2], {last}
        jnz 6f
        movzx ecx, byte ptr gs:[si + 3]
        lea si, [esi + ecx * 4 + {header} + 4]
        jmp 3b
    7:  movzx ecx, byte ptr fs:[eax + 3]
        lea eax, [eax + ecx * 4 + {header} + 4]
        jmp 3b
    5:  test byte ptr fs:[eax + 2], {last}
        jz 7b
    6:  add di, 2
        add ebx, 0x10002
        jnc 2b
        xor eax, eax
        pop si
        ret
        ",
        load_segment = sym LOAD_SEGMENT,
        header = const HEADER,
        last = const LAST,
        table = const ROW_TABLE,
    )
}

/// Whether any of `count` bytes, at most a row's, is zero in neither place.
pub fn pixels_meet(ours: Far, theirs: Far, count: u32) -> bool {
    let result: u32;
    let offset = theirs.address() as u16 & 15;
    // SAFETY: only reads. ES:DI = their next pixel, and FS:BX+DI = ours.
    unsafe {
        asm!(
            r"
            mov fs, ax
            mov es, dx
            xor ax, ax
        2:  repe scasb
            je 3f
            cmp fs:[bx + di - 1], al
            je 2b
            inc ax
        3:  push ss
            pop es
            ",
            inout("eax") u32::from(ours.segment()) => result,
            in("bx") (ours.address() as u16 & 15).wrapping_sub(offset),
            inout("ecx") count => _,
            in("dx") theirs.segment(),
            inout("di") offset => _,
            options(readonly),
        );
    }
    result != 0
}
