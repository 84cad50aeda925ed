//! Whether two pictures have a visible pixel in the same place.

use core::arch::{asm, naked_asm};

use blit13_formats::picture::field;
use blit13_formats::rle::{HEADER, LAST, ROW_TABLE};

use super::super::{Picture, Piece};
use crate::colour::Index;
use crate::geometry::Place;
use crate::sys::{Far, LOAD_SEGMENT};

/// Whether two pictures meet, with theirs at a place from ours. Each must have runs in one piece.
#[inline]
pub fn pictures_meet(ours: &Picture<Index>, theirs: &Picture<Index>, by: Place) -> bool {
    let result: u32;
    // SAFETY: only reads their headers, and the runs of the rows that they share.
    unsafe {
        asm!(
            "call {}",
            sym compare_pictures,
            inout("eax") ours.tags() => result,
            out("ebx") _,
            inout("ecx") theirs.tags() => _,
            inout("edx") by.x => _,
            inout("edi") by.y => _,
            options(readonly),
        );
    }
    result != 0
}

/// In: EAX and ECX = our handle and theirs, EDX and EDI = their place. It goes on to [`compare_runs`] if
/// their rectangles meet. EBX counts our rows down to the last that they share.
#[unsafe(naked)]
unsafe extern "C" fn compare_pictures() {
    naked_asm!(
        r"
        shr eax, 4
        add ax, word ptr [{load_segment}]
        mov fs, ax
        shr ecx, 4
        ",
        find_header!("gs"),
        r"
        add edx, gs:[{end}]
        sub edx, fs:[{end}]
        add edx, fs:[{size}]
        jle 4f
        sub edx, gs:[{size}]
        cmp edx, fs:[{size}]
        jge 4f
        mov ebx, fs:[{size} + 4]
        add edi, gs:[{end} + 4]
        sub edi, fs:[{end} + 4]
        add edi, ebx
        jle 4f
        cmp ebx, edi
        jle 2f
        mov ebx, edi
    2:  add ax, fs:[{data}]
        add cx, gs:[{data}]
        sub edi, gs:[{size} + 4]
        jl 3f
        # Their first row is our row EDI.
        sub ebx, edi
        jle 4f
        shl ebx, 16
        neg ebx
        lea bx, [edi + edi]
        xor di, di
        jmp {runs}
    3:  shl ebx, 16
        neg ebx
        neg di
        add di, di
        jmp {runs}
    4:  xor eax, eax
        ret
        ",
        load_segment = sym LOAD_SEGMENT,
        runs = sym compare_runs,
        end = const field::END,
        size = const field::SIZE,
        data = const field::DATA,
    )
}

/// Whether runs meet in some `rows` of two pieces, each from its own first row on. There is at
/// least one, and both pieces have them all. Their runs are `shift` columns to the right of ours.
pub fn runs_meet(ours: (Piece, i32), theirs: (Piece, i32), shift: i32, rows: i32) -> bool {
    let result: u32;
    // SAFETY: only reads the rows' runs.
    unsafe {
        asm!(
            "call {}",
            sym compare_runs,
            inout("eax") u32::from(ours.0.far().segment()) => result,
            inout("ebx") ours.1 * 2 - (rows << 16) => _,
            inout("cx") theirs.0.far().segment() => _,
            in("edx") shift,
            inout("edi") theirs.1 * 2 => _,
            options(readonly),
        );
    }
    result != 0
}

/// In: AX and CX = the segments of our piece and theirs; BX and DI = the places in the row tables, with
/// the rows counted above BX; DX = the shift. Out: EAX is zero if none meet.
///
/// FS:EAX = our run and GS:SI = theirs. Whichever ends first gives way to the next in its row.
#[unsafe(naked)]
unsafe extern "C" fn compare_runs() {
    naked_asm!(
        r"
        push si
        mov fs, ax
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
