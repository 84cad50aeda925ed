//! Copying one row between near memory and a canvas of any size.

use core::arch::naked_asm;
use core::mem::offset_of;

use super::super::Canvas;
use super::mark::mark_cells;
use crate::colour::{Index, Pixel};
use crate::geometry::Place;

/// The bytes must be whole pixels.
#[inline]
pub fn write_row<P: Pixel>(canvas: &mut Canvas<P>, at: Place, bytes: &[u8]) {
    // SAFETY: the canvas has its pixels, and the loop clips the row to its window.
    unsafe {
        enter!(canvas, at, bytes.len(), ["call {}"] then concat!("mov es, [bx", at!(near_segment)),
            sym write_bytes, in("eax") bytes.as_ptr(),)
    }
}

/// The bytes must be whole pixels.
#[inline]
pub fn read_row<P: Pixel>(canvas: &mut Canvas<P>, at: Place, bytes: &mut [u8]) {
    // SAFETY: clipping only narrows the part of the slice that is written.
    unsafe {
        enter!(canvas, at, bytes.len(), ["call {}"] then concat!("mov ds, ss:[bx", at!(near_segment)),
            sym read_bytes, in("eax") bytes.as_mut_ptr(),)
    }
}

/// Assembly that takes ECX bytes at AX, for the point in EDX and EDI, to the edges for [`clip_rect!`]. SI is
/// left where column 0 would be.
macro_rules! row_edges {
    () => {
        "mov si, ax\n sub si, dx\n add ecx, edx\n lea ebp, [edi + 1]"
    };
}

/// Assembly that finds the first byte that shows: at SI in near memory, and at AX:DI in the canvas. DI is
/// under 16, so the segment reaches any row.
#[rustfmt::skip]
macro_rules! locate_row {
    () => {
        concat!(
            r"
            add si, dx
            movzx eax, word ptr [bx", at!(step), r"
            imul edi, eax
            add edi, edx
            add edi, [bx", at!(origin), r"
            shld eax, edi, 28
            add ax, [bx", at!(segment), r"
            and di, 15
            "
        )
    };
}

/// Assembly that copies ECX bytes. Unless the zero flag is set, one goes first, to align the rest.
macro_rules! copy_bytes {
    () => {
        "jz 2f\n movsb\n dec cx\n 2: ror ecx, 2\n rep movsd\n rol ecx, 2\n rep movsb"
    };
}

#[unsafe(naked)]
unsafe extern "C" fn write_bytes() {
    naked_asm!(
        row_edges!(),
        clip_rect!("3f"),
        mark!("[bx"),
        locate_row!(),
        "mov es, ax",
        concat!("test [bx", at!(misaligned_bit), ", di"),
        copy_bytes!(),
        "3: ret",
        mark = sym mark_cells,
    )
}

/// It clips to the canvas's limits, which follow its window's edges.
#[unsafe(naked)]
unsafe extern "C" fn read_bytes() {
    naked_asm!(
        row_edges!(),
        "add bx, {limits} - {edges}",
        clip_rect!("3f"),
        "sub bx, {limits} - {edges}",
        locate_row!(),
        concat!("test [bx", at!(misaligned_bit), ", di"),
        "mov ds, ax",
        "xchg si, di",
        copy_bytes!(),
        "3: ret",
        limits = const offset_of!(Canvas<Index>, limits),
        edges = const offset_of!(Canvas<Index>, edges),
    )
}
