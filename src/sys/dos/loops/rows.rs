//! Copying and filling rectangles with `rep movsd` and `rep stosd`.

use core::arch::naked_asm;

use super::{Loop, counted};
use crate::sys::dos::start::LOAD_SEGMENT;
use crate::sys::{Area, Block};

/// Assembly that picks and runs a row loop with just the odd bytes that the rows need, before
/// the dwords to align them in video memory, and after. It draws two rows a turn, and an odd
/// count enters at the second.
///
/// In: BX = target, CX = bytes, EDI = counted offset. `$string` is `movs` or `stos`. `$dwords`
/// is a free register. `$gaps` lists the variants of `$after_row`, and `$pick_gap` scales the
/// index in CX to choose one.
#[rustfmt::skip]
macro_rules! string_rows {
    ($string:literal, $dwords:literal, $gaps:literal, $pick_gap:literal, $after_row:literal) => {
        concat!(
            r"
            mov ebp, ss:[bx + 4]
            sub bp, cx
            test ss:[bx + 2], di
            jnz 3f
        .L", $string, r"_ready:
        2:  mov ", $dwords, r", cx
            and cx, 3
        4:  shr ", $dwords, r", 2
            ", $pick_gap, r"
            bt edi, 16
            adc cx, cx
            jmp word ptr ss:[ecx * 2 + .L", $string, r"_rows]
        3:  cmp cx, 4
            jb 2b
            mov bx, di
            neg bx
            and bx, 3
            sub cx, bx
            mov ", $dwords, r", cx
            and cx, 3
            lea cx, [ecx + ebx * 2 + 2]
            jmp 4b

            .pushsection .rodata.", $string, r"_rows
            .balign 2
        .L", $string, r"_rows:
            .popsection
            .irp before, 0, 1, 3
            .irp after, 0, 1, 2, 3
            .irp gap, ", $gaps, r"
        5:
            .rept 2
            .pushsection .rodata.", $string, r"_rows
            .word 6f
            .popsection
        6:
            .if \before & 1
            ", $string, r"b
            .endif
            .if \before & 2
            ", $string, r"w
            .endif
            mov cx, ", $dwords, r"
            rep ", $string, r"d
            .if \after & 2
            ", $string, r"w
            .endif
            .if \after & 1
            ", $string, r"b
            .endif
            ", $after_row, r"
            add edi, ebp
            .endr
            jnc 5b
            ret
            .endr
            .endr
            .endr
            "
        )
    };
}

/// Copies every pixel.
pub const COPY: Loop = Loop(copy_rows, 0);

#[unsafe(naked)]
unsafe extern "C" fn copy_rows() {
    naked_asm!(
        "mov es, [bx]",
        split_address!(),
        "sub dx, cx",
        "mov ds, ax",
        string_rows!("movs", "ax", "1, 0", "cmp dx, 1\n adc cx, cx", ".if \\gap\n add si, dx\n .endif"),
        load_segment = sym LOAD_SEGMENT,
    )
}

/// Copies an area, with no gap between its rows, to at most `REACH` bytes of a store.
#[inline(always)]
pub fn save(from: Area, store: &mut Block, start: u32) {
    let (to, rows) = (store.far().skip(start).address(), counted(from.offset, from.rows));
    // SAFETY: the caller has checked the room.
    unsafe { call_loop!(save_rows, to, from.target, from.bytes, 0u32, rows) }
}

/// In: EAX = store, CX = bytes, EDI = counted offset. It changes their roles, and joins the copy.
#[unsafe(naked)]
unsafe extern "C" fn save_rows() {
    naked_asm!(
        split_address!(),
        r"
        mov es, ax
        xchg si, di
        mov dx, [bx + 4]
        sub dx, cx
        mov ds, [bx]
        mov ebp, 0x10000
        jmp .Lmovs_ready /* in {copy} */
        ",
        load_segment = sym LOAD_SEGMENT,
        copy = sym copy_rows,
    )
}

/// Repeats a pattern, whose period must be one pixel.
#[inline(always)]
pub fn fill(to: Area, pattern: u32) {
    // SAFETY: an area lies within its segment.
    unsafe {
        call_loop!(fill_rows, pattern, to.target, to.bytes, 0u32, counted(to.offset, to.rows))
    }
}

/// In: EAX = pattern, CX = bytes, EDI = counted offset.
#[unsafe(naked)]
unsafe extern "C" fn fill_rows() {
    naked_asm!("mov es, [bx]", string_rows!("stos", "dx", "0", "", ""))
}
