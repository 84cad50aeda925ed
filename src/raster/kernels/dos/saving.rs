//! Saving rectangles in a [`Store`], and putting them back.

use core::arch::{asm, naked_asm};
use core::ptr;

use super::super::store::TRAILER;
use super::super::{Canvas, Picture, Store};
use super::mark::mark_cells;
use super::rows::copy_rows;
use crate::colour::Pixel;
use crate::geometry::{Place, Rect};
use crate::sys::LOAD_SEGMENT;

/// Assembly that follows [`save_rows`], and turns its flag into EAX.
macro_rules! after_saving {
    () => {
        concat!("sbb eax, eax", restore_segments!())
    };
}

pub fn save<P: Pixel>(store: &mut Store, canvas: &mut Canvas<P>, area: &Rect) -> bool {
    let had_room: usize;
    // SAFETY: the canvas can be saved in one go.
    unsafe {
        enter_rect!(canvas, area, save_rect, then after_saving!(),
            inout("eax") ptr::from_mut(store).expose_provenance() => had_room,
        );
    }
    had_room != 0
}

#[unsafe(naked)]
unsafe extern "C" fn save_rect() {
    naked_asm!(clip_rect!(".Lsave_hidden"), "jmp .Lsave_down /* in {} */", sym save_rows)
}

pub fn save_behind<P: Pixel>(
    store: &mut Store,
    canvas: &mut Canvas<P>,
    picture: &Picture<P>,
    at: Place,
) -> bool {
    let had_room: usize;
    // SAFETY: as above, and the picture is not empty.
    unsafe {
        enter!(canvas, at, picture.segment(), ["mov fs, cx", "xor si, si", "call {save}"] then after_saving!(),
            save = sym save_rows,
            inout("eax") ptr::from_mut(store).expose_provenance() => had_room,
        );
    }
    had_room != 0
}

/// In: FS:SI = frame, EAX = store: its bytes in use, its address and its size. Out: the carry flag
/// is set if it had room. The rows are counted in ESI, since only the canvas has gaps.
#[unsafe(naked)]
unsafe extern "C" fn save_rows() {
    naked_asm!(
        clip!("save", "fs:[si", "[bx"),
        r"
    2:  push bp
        push cx
        push di
        push dx
        mov si, cx
        imul si, bp
        ",
        locate!("[bx"),
        concat!(
            r"
            lea si, [si + {trailer} + 3]
            and esi, 0xFFFC
            mov edx, [eax]
            lea ebp, [edx + esi]
            cmp ebp, [eax + 8]
            ja 3f
            mov [eax], ebp
            add edx, [eax + 4]
            mov ax, dx
            and ax, 15
            shr edx, 4
            add dx, word ptr [{load_segment}]
            mov es, dx
            add si, ax
            pop dword ptr es:[si - 8]
            pop dword ptr es:[si - 4]
            jcxz 4f
            mov esi, edi
            mov di, ax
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
    3:  add sp, 8
        ret
    4:  stc
        ret
        ",
        cuts!("save", "fs:[si", "[bx", "", ""),
        r"
        xor ecx, ecx
        xor ebp, ebp
        jmp 2b
        ",
        row_loops!("save", "movs", "ax", "0", "0", 8, "add esi, ebp"),
        trailer = const TRAILER,
        load_segment = sym LOAD_SEGMENT,
    )
}

pub fn restore<P: Pixel>(store: &mut Store, canvas: &mut Canvas<P>, bytes: u32) {
    // SAFETY: the canvas can be saved in one go, so no record that it holds passes a segment.
    // Its pixels start at (0, 0).
    unsafe {
        asm!(
            "pushad",
            "call {}",
            "popad",
            restore_segments!(),
            sym restore_records,
            in("eax") store,
            in("ebx") canvas,
            in("ecx") bytes,
        );
    }
}

/// In: EAX = store, ECX = the bytes to leave in it. It stops at a record that the canvas does not
/// hold, whatever the clip window is.
#[unsafe(naked)]
unsafe extern "C" fn restore_records() {
    naked_asm!(
        concat!(
            r"
            push ecx
            push eax
            push ebx
        2:  mov esi, [esp + 4]
            mov eax, ss:[si]
            cmp eax, [esp + 8]
            jbe 4f
            add eax, ss:[si + 4]
            lea edx, [eax - {trailer}]
            mov di, dx
            and di, 15
            shr edx, 4
            add dx, word ptr ss:[{load_segment}]
            mov ds, dx
            mov dx, [di]
            movzx ecx, word ptr [di + 4]
            mov bp, [di + 6]
            movzx edi, word ptr [di + 2]
            jcxz 3f
            mov bx, [esp]
            lea si, [edx + ecx]
            cmp si, ss:[bx", at!(limits), r" + 8]
            ja 4f
            lea si, [edi + ebp]
            cmp si, ss:[bx", at!(limits), r" + 12]
            ja 4f
            "
        ),
        mark!("ss:[bx"),
        r"
        mov si, cx
        imul si, bp
        ",
        locate!("ss:[bx"),
        r"
        lea dx, [si + {trailer} + 3]
        and edx, 0xFFFC
        mov si, [esp + 4]
        sub ss:[si], edx
        sub eax, edx
        mov si, ax
        and si, 15
        shr eax, 4
        add ax, word ptr ss:[{load_segment}]
        mov ds, ax
        xor dx, dx
        call {rows}
        jmp 2b
    3:  sub dword ptr ss:[si], {trailer}
        jmp 2b
    4:  add sp, 12
        ret
        ",
        trailer = const TRAILER,
        load_segment = sym LOAD_SEGMENT,
        mark = sym mark_cells,
        rows = sym copy_rows,
    )
}
