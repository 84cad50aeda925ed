//! Saving rectangles in a [`Store`], and putting them back.

use core::arch::{asm, naked_asm};

use super::super::store::HEADER;
use super::super::{Canvas, Picture, Store};
use super::mark::mark_cells;
use super::rows::copy_rows;
use crate::colour::Pixel;
use crate::geometry::{Place, Rect};
use crate::sys::LOAD_SEGMENT;

/// Assembly that follows [`save_rows`]. It needs the operand `full`.
macro_rules! after_saving {
    () => {
        concat!(restore_segments!(), "jnc {full}")
    };
}

/// Assembly that takes a store in EAX and its free bytes in ESI, and points a segment register and SI at its
/// last record. It changes EAX.
macro_rules! find_record {
    ($segment:literal) => {
        concat!(
            r"
            mov eax, ss:[eax + 4]
            add eax, esi
            shr eax, 4
            add ax, word ptr ss:[{load_segment}]
            and si, 15
            mov ",
            $segment,
            ", ax\n"
        )
    };
}

#[inline]
pub fn save<P: Pixel>(store: &mut Store, canvas: &mut Canvas<P>, area: &Rect) -> bool {
    // SAFETY: the canvas can be saved in one go.
    unsafe {
        enter_rect!(canvas, area, save_rect, then after_saving!(),
            full = label { return false }, in("eax") store,
        );
    }
    true
}

#[unsafe(naked)]
unsafe extern "C" fn save_rect() {
    naked_asm!(clip_rect!(".Lsave_hidden"), "jmp .Lsave_down /* in {} */", sym save_rows)
}

#[inline]
pub fn save_behind<P: Pixel>(
    store: &mut Store,
    canvas: &mut Canvas<P>,
    picture: &Picture<P>,
    at: Place,
) -> bool {
    // SAFETY: as above, and the picture is not empty.
    unsafe {
        enter!(canvas, at, picture.segment(), ["mov fs, cx", "call {save}"] then after_saving!(),
            save = sym save_rows, full = label { return false }, in("eax") store,
        );
    }
    true
}

/// In: FS:0 = frame, EAX = store: its free bytes, then its address. Out: the carry flag is set if it had
/// room. The rows are counted in ESI, since only the canvas has gaps.
#[unsafe(naked)]
unsafe extern "C" fn save_rows() {
    naked_asm!(
        clip!("save", "fs:[0", "[bx"),
        r"
        mov si, cx
        imul si, bp
        add si, {header} + 3
        and esi, 0xFFFC
        sub [eax], esi
        jb 3f
        mov esi, [eax]
        ",
        find_record!("es"),
        r"
        mov es:[si], dx
        mov es:[si + 2], di
        mov es:[si + 4], cx
        mov es:[si + 6], bp
        add si, {header}
        ",
        locate!("[bx"),
        concat!(
            r"
            xchg esi, edi
            mov ebp, [bx", at!(step), r"
            sub bp, cx
            mov ds, [bx", at!(segment), r"
            mov ax, cx
            and cx, 3
            shr ax, 2
            "
        ),
        enter_rows!("save", "esi"),
        r"
    3:  add [eax], esi
        clc
        ret
        ",
        cuts!("save", "fs:[0", "[bx", "", ""),
        r"
        mov esi, {header}
        sub [eax], esi
        jb 3b
        mov esi, [eax]
        ",
        find_record!("es"),
        r"
        and dword ptr es:[si], 0
        and dword ptr es:[si + 4], 0
        stc
        ret
        ",
        row_loops!("save", "movs", "ax", "0", "0", 8, "add esi, ebp"),
        header = const HEADER,
        load_segment = sym LOAD_SEGMENT,
    )
}

#[inline]
pub fn restore<P: Pixel>(store: &mut Store, canvas: &mut Canvas<P>, room: u32) {
    // SAFETY: the canvas can be saved in one go, so no record that it holds passes a segment. Its pixels
    // start at (0, 0), and the store has a record while it lacks the room.
    unsafe {
        asm!(
            "pushad",
            "call {}",
            "popad",
            restore_segments!(),
            sym restore_records,
            in("eax") store,
            in("ebx") canvas,
            in("ecx") room,
        );
    }
}

/// In: EAX = store, ECX = the bytes to have free. It reads both again from its caller's `pushad`. It stops
/// at a record that the canvas does not hold, whatever the clip window is.
#[unsafe(naked)]
unsafe extern "C" fn restore_records() {
    naked_asm!(
        r"
        mov esi, [eax]
        cmp esi, ecx
        jae 4f
    2:
        ",
        find_record!("ds"),
        concat!(
            r"
            add si, {header}
            movzx ecx, word ptr [si - 4]
            jcxz 3f
            mov dx, [si - 8]
            movzx edi, word ptr [si - 6]
            mov bp, [si - 2]
            lea ax, [edx + ecx]
            cmp ax, ss:[bx", at!(limits), r" + 8]
            ja 4f
            lea ax, [edi + ebp]
            cmp ax, ss:[bx", at!(limits), r" + 12]
            ja 4f
            "
        ),
        mark!("ss:[bx"),
        locate!("ss:[bx"),
        r"
        xor dx, dx
        call {rows}
        mov bx, [esp + 20]

        # SI is past the pixels, from the paragraph of their header.
    3:  mov eax, [esp + 32]
        add si, 3
        and esi, 0xFFFC
        and byte ptr ss:[eax], -16
        add esi, ss:[eax]
        mov ss:[eax], esi
        cmp esi, [esp + 28]
        jb 2b
    4:  ret
        ",
        header = const HEADER,
        load_segment = sym LOAD_SEGMENT,
        mark = sym mark_cells,
        rows = sym copy_rows,
    )
}
