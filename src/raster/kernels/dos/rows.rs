//! Copying and filling rectangles with `rep movsd` and `rep stosd`.

use core::arch::naked_asm;

use blit13_formats::picture::HEADER;

use super::super::{Canvas, Picture};
use super::Loop;
use super::mark::mark_cells;
use crate::colour::Pixel;
use crate::geometry::{Place, Rect};
use crate::sys::LOAD_SEGMENT;

/// Assembly for the row loops of `$name` and their table, with just the odd bytes that the rows
/// need: before the dwords, to align them in video memory, and after. `$string` is `movs` or `stos`,
/// and `$dwords` holds their count. There is a variant of `$end_row` for each of `$gaps`, which must
/// carry after the last row.
///
/// A loop draws `$most` rows a turn if it is one of the commonest, two if it is rare, and otherwise four. It is
/// entered part way, so that the count ends with a turn.
#[rustfmt::skip]
macro_rules! row_loops {
    ($name:literal, $string:literal, $dwords:literal, $befores:literal, $gaps:literal, $most:literal,
     $end_row:literal) => {
        concat!(
            r"
            .pushsection .rodata.", $name, r"_rows
            .balign 2
        .L", $name, r"_rows:
            .popsection
            .irp before, ", $befores, r"
            .irp after, 0, 1, 2, 3
            .irp gap, ", $gaps, r"
            .set .Lturn, 4
            .if \before && \gap
            .set .Lturn, 2
            .elseif (\gap == 0) && ((\before == 0) || (\before + \after == 4))
            .set .Lturn, ", $most, r"
            .endif
        5:
            .rept .Lturn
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
            ", $end_row, r"
            .endr
        6:  jnc 5b
            ret
            .pushsection .rodata.", $name, r"_rows
            .irp row, 0, 1, 2, 3, 4, 5, 6, 7
            .word 5b + (6b - 5b) / .Lturn * (\row % .Lturn)
            .endr
            .popsection
            .endr
            .endr
            .endr
            "
        )
    };
}

/// Assembly that jumps into the row loop whose number is in CX, by the rows counted in `$counted`.
#[rustfmt::skip]
macro_rules! enter_rows {
    ($name:literal, $counted:literal) => {
        concat!(
            r"
            shrd ebx, ", $counted, r", 19
            shld ecx, ebx, 3
            jmp word ptr ss:[ecx * 2 + .L", $name, r"_rows]
            "
        )
    };
}

/// Assembly that picks and runs a row loop. In: BX = canvas, CX = bytes, EDI = counted offset.
/// `$pick_gap` scales the loop's number in CX.
#[rustfmt::skip]
macro_rules! string_rows {
    ($string:literal, $dwords:literal, $gaps:literal, $most:literal, $pick_gap:literal, $end_row:literal) => {
        concat!(
            r"
            mov es, ss:[bx", at!(segment), r"
            mov ebp, ss:[bx", at!(step), r"
            sub bp, cx
            test ss:[bx", at!(misaligned_bit), r", di
            jnz 3f
        2:  mov ", $dwords, r", cx
            and cx, 3
        4:  shr ", $dwords, r", 2
            ", $pick_gap,
            enter_rows!($string, "edi"), r"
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
            ",
            row_loops!($string, $string, $dwords, "0, 1, 3", $gaps, $most, $end_row),
        )
    };
}

impl<P> Loop<'_, P> {
    /// Copies every pixel.
    pub const COPY: Self = Self::new(copy_source, 0);

    pub fn is_copy(&self) -> bool {
        core::ptr::fn_addr_eq(self.0.0, Self::COPY.0.0)
    }
}

#[unsafe(naked)]
unsafe extern "C" fn copy_source() {
    naked_asm!(
        split_address!(),
        "mov ds, ax",
        "sub dx, cx",
        "jmp {rows}",
        load_segment = sym LOAD_SEGMENT,
        rows = sym copy_rows,
    )
}

pub fn copy<P: Pixel>(canvas: &mut Canvas<P>, picture: &Picture<P>, at: Place) {
    // SAFETY: the canvas takes the picture.
    unsafe { enter!(canvas, at, copy_picture with picture) }
}

/// In: CX = the picture's paragraph. DS reaches both its header and its pixels. For a draw that is
/// whole, the header says which row loop to enter.
#[unsafe(naked)]
unsafe extern "C" fn copy_picture() {
    naked_asm!(
        find_header!("ds"),
        "mov si, {header}",
        whole_or_cut!(
            "copy",
            "ds:[0",
            "ss:[bx",
            "sub si, dx",
            concat!("imul di, ds:[0", at!(pitch), "\n sub si, di"),
            concat!(
                r"
                sub edi, ds:[0", at!(rows_on_top), r"
                mov es, ss:[bx", at!(segment), r"
                mov ebp, ss:[bx", at!(step), r"
                sub bp, ds:[0", at!(size x), r"
                mov ax, ds:[0", at!(dwords), r"
                test ss:[bx", at!(misaligned_bit), r", di
            2:  mov bx, ds:[0", at!(row_loop), r"
                jnz 3f
                jmp word ptr ss:[bx + .Lmovs_rows]
                # The bytes before the dwords are taken from those after them, which may borrow a dword.
            3:  test di, 2
                jz 4f
                sub bl, 1 * 32
                sbb ax, 0
                jc 5f
                or bl, 128
                jmp word ptr ss:[bx + .Lmovs_rows]
            4:  sub bl, 3 * 32
                sbb ax, 0
                jc 5f
                and bl, 127
                jmp word ptr ss:[bx + .Lmovs_rows + 256]
            5:  inc ax
                jmp 2b
                "
            )
        ),
        concat!("mov dx, ds:[0", at!(pitch)),
        "sub dx, cx",
        "jmp {rows}",
        rows = sym copy_rows,
        header = const HEADER,
        load_segment = sym LOAD_SEGMENT,
        mark = sym mark_cells,
    )
}

/// In: DS:SI = source, CX = bytes, DX = the gap between its rows, EDI = counted offset.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn copy_rows() {
    naked_asm!(string_rows!(
        "movs",
        "ax",
        "1, 0",
        8,
        "cmp dx, 1\n adc cx, cx",
        ".if \\gap\n add si, dx\n .endif\n add edi, ebp"
    ))
}

/// Repeats a pattern, whose period must be one pixel.
#[inline]
pub fn fill<P: Pixel>(canvas: &mut Canvas<P>, area: &Rect, pattern: u32) {
    // SAFETY: the loop clips it.
    unsafe {
        enter_rect!(canvas, area, fill_rows, then concat!("mov es, [bx", at!(near_segment)), in("eax") pattern,)
    }
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn fill_rows() {
    naked_asm!(
        clip_rect!(".Lfill_hidden"),
        mark!("[bx"),
        locate!("[bx"),
        string_rows!("stos", "dx", "0", 4, "", "add edi, ebp"),
        ".Lfill_hidden: ret",
        mark = sym mark_cells,
    )
}
