//! Clipping a compiled sprite, by choosing where its code starts and stops. See
//! `blit13_formats::compiled` for the code.

use core::arch::{asm, naked_asm};

use blit13_formats::compiled::{BAND_ROWS, COLUMN_ENTRY, PAIR_STORE, PITCH, ROW_ENTRY};

use super::super::{Canvas, Picture};
use super::mark::mark_cells;
use super::rle::located_runs;
use crate::colour::Pixel;
use crate::geometry::Place;
use crate::sys::LOAD_SEGMENT;

/// `call far [esp]`, which the assembler would make 32 bits wide.
macro_rules! call_far_from_stack {
    () => {
        "\n.byte 0x67, 0xFF, 0x1C, 0x24\n"
    };
}

/// Assembly that turns the sprite's corner, in DX and DI, into its offset. It may wrap.
macro_rules! origin {
    () => {
        concat!(
            "\n lea di, [edi + edi * 4]\n shl di, 6\n add di, dx\n add di, [bx",
            at!(origin),
            "\n"
        )
    };
}

const _: () = assert!(PITCH == 5 << 6);

pub fn code<P: Pixel>(canvas: &mut Canvas<P>, picture: &Picture<P>, at: Place) {
    // SAFETY: the canvas takes the picture. The compiler emits only stores within its frame, and
    // checks of CX.
    unsafe {
        asm!(
            "call {}",
            sym clip_code,
            out("eax") _,
            in("ebx") canvas,
            inout("ecx") picture.tags() => _,
            inout("edx") at.x => _,
            inout("edi") at.y => _,
        );
    }
}

/// In: ECX = the picture's handle. Its segment is more than its code has checks. It keeps EBX, ESI,
/// EBP and the segment registers, and a whole draw needs none of them.
///
/// Once it is cut, EAX holds the hidden rows over the hidden columns. The runs draw a corner, and
/// the rows after the last check that shows.
#[unsafe(naked)]
unsafe extern "C" fn clip_code() {
    naked_asm!(
        find_header!("fs"),
        fit!("code_x", x, "fs:[0", "[bx"),
        fit!("code_y", y, "fs:[0", "[bx"),
        concat!(
            r"
            cmp word ptr [bx", at!(marks), r", 0
            jne 3f
        2:  ", origin!(), r"
            mov [bx", at!(code_segment), r", cx
            mov ds, [bx", at!(segment), r"
            .byte 0x36, 0xFF, 0x5F, {door} # call far ss:[bx + door]
            mov ds, ss:[bx", at!(near_segment), r"
            ret
        3:  pushad
            mov cx, fs:[0", at!(size x), r"
            mov bp, fs:[0", at!(size y), r"
            call {mark}
            popad
            jmp 2b
            "
        ),
        cut!("code_x", x, "fs:[0", "[bx", "pushad\n xor eax, eax", "sub ax, dx",
            ".Lcode_columns", ".Lcode_hidden"),
        cut!("code_y", y, "fs:[0", "[bx", "pushad\n xor eax, eax", "sub ax, di",
            ".Lcode_rows", ".Lcode_hidden"),
        cut!("code_corner", y, "fs:[0", "[bx", "", "shl edi, 16\n sub eax, edi",
            ".Lcode_corner", ".Lcode_hidden"),
        ".Lcode_hidden: popad",
        "ret",
        concat!(
            r"
        .Lcode_columns:
            ", fit!("code_corner", y, "fs:[0", "[bx"), r"
            mov ebp, fs:[0", at!(size y), r"
            mov si, fs:[0", at!(column_table), r"
            test si, si
            jz .Lcode_corner
            ", mark!("[bx"), r"
            sub dx, ax
            ", origin!(), r"
            mov dx, si
            call {columns}
            jmp 5f

        .Lcode_corner:
            ", mark!("[bx"), locate!("[bx"), r"
        4:  mov si, fs
            add si, fs:[0", at!(data), r"
            call {runs}
        5:  popad
            ", restore_segments!(), r"
            ret

            # AX = the first row that is left to draw, and BP = the row after the last.
        .Lcode_rows:
            mov ecx, fs:[0", at!(size x), r"
            ", mark!("[bx"), r"
            sub di, ax
            ", origin!(), r"
            add bp, ax
            mov si, fs:[0", at!(row_table), r"
            lea si, [esi + eax * {row_entry}]
            push fs
            push word ptr fs:[si]
            cmp bp, fs:[0", at!(size y), r"
            jne 6f
            mov cx, bp
            mov ds, [bx", at!(segment),
            call_far_from_stack!(), r"
            pop eax
            jmp 5b
        6:  mov cx, bp
            and cx, -{band}
            sub cx, ax
            jle 7f
            add ax, cx
            add cx, {band} - 1
            shr cx, {band_bits}
            mov ds, [bx", at!(segment),
            call_far_from_stack!(), r"
            mov ds, ss:[bx", at!(near_segment), r"
        7:  pop edx
            sub bp, ax
            jz 5b
            lea dx, [eax + eax * 4]
            shl dx, 6
            add dx, di
            imul edi, ebp, -0x10000
            mov di, dx
            shl eax, 16
            mov cx, fs:[0", at!(size x), r"
            jmp 4b
            "
        ),
        door = const core::mem::offset_of!(Canvas<crate::colour::Index>, door),
        load_segment = sym LOAD_SEGMENT,
        mark = sym mark_cells,
        columns = sym columns,
        runs = sym located_runs,
        row_entry = const ROW_ENTRY,
        band = const BAND_ROWS,
        band_bits = const BAND_ROWS.ilog2(),
    )
}

/// In: FS = code, EAX = the first column, ECX = their count, DX = their table, DI = origin.
///
/// An edge that cuts a pair has the visible side of its stores read out of them. The code draws
/// from there to the last whole pair.
#[unsafe(naked)]
unsafe extern "C" fn columns() {
    naked_asm!(
        r"
        # Draws one side of the BP word stores at SI, and moves SI past them.
        .macro half_stores side, count
            .set .Lhalf_store, 0
            .rept \count
            mov bx, [si + .Lhalf_store + 2]
            mov al, [si + .Lhalf_store + 4 + \side]
            mov es:[bx + di], al
            .set .Lhalf_store, .Lhalf_store + {store}
            .endr
            add si, \count * {store}
        .endm
        .macro half_column side
            .irp count, 1, 2
            shr bp, 1
            jnc 2f
            half_stores \side, \count
        2:
            .endr
            jmp 4f
        3:  half_stores \side, 4
        4:  dec bp
            jns 3b
        .endm

        mov es, [bx]
        push fs
        mov ds, [esp]
        add cx, ax
        test cl, 1
        jnz 6f
    5:  shr cx, 1
        lea bx, [edx + eax * {entry}]
        mov si, [bx]
        shr ax, 1
        jc 8f
        sub cx, ax
    7:  push si
        jcxz 9f
        mov ax, es
        mov ds, ax
        ",
        call_far_from_stack!(),
        r"
    9:  pop eax
        ret

    6:  push ax
        lea bx, [edx + ecx * {entry} - {entry}]
        mov si, [bx]
        mov bp, [bx + 2]
        half_column 0
        pop ax
        jmp 5b
    8:  sub cx, ax
        mov bp, [bx + 2]
        inc di
        half_column 1
        dec di
        jmp 7b
        ",
        store = const PAIR_STORE,
        entry = const COLUMN_ENTRY,
    )
}
