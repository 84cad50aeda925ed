//! The inner loops, in 16-bit assembly. `sys::host::loops` has a checked twin of each.
//!
//! A loop is a naked function that [`call_loop!`] enters. It may change DS, ES
//! and every general register. EBX points at the [`Target`](super::Target): its segment at `[bx]`,
//! its misaligned bit at `[bx+2]`, its step at `[bx+4]` and its marks at `[bx+8]`.
//!
//! Many loops count rows in the top half of the register that holds an offset. The count starts
//! negative, and the `add` that steps to the next row carries after the last. The offset itself
//! can only carry then too, since every row lies within the segment.

/// Calls a loop with the given EAX, EBX, ECX, EDX and EDI, and perhaps ESI. The compiler cannot be told that ESI
/// and EBP change, so they are saved here.
macro_rules! call_loop {
    ($loop:ident, $($registers:expr),*) => {
        call_loop!(@ "call {entry}", [sym $loop], $($registers),*)
    };
    ($loop:ident with $esi:expr, $($registers:expr),*) => {
        call_loop!(@ "mov esi, {esi:e}\n call {entry}", [sym $loop, esi = in(reg) $esi], $($registers),*)
    };
    (*$pointer:expr, $($registers:expr),*) => {
        call_loop!(@ "call {entry:e}", [in(reg) $pointer], $($registers),*)
    };
    (@ $call:literal, [$($entry:tt)*], $eax:expr, $target:expr, $ecx:expr, $edx:expr, $edi:expr) => {
        core::arch::asm!(
            "push esi",
            "push ebp",
            $call,
            r"
            mov ax, ss
            mov ds, ax
            mov es, ax
            pop ebp
            pop esi
            ",
            entry = $($entry)*,
            inout("eax") u32::from($eax) => _,
            inout("ebx") core::ptr::from_mut::<$crate::sys::Target>($target) => _,
            inout("ecx") u32::from($ecx) => _,
            inout("edx") u32::from($edx) => _,
            inout("edi") u32::from($edi) => _,
        )
    };
}

/// Assembly that turns the far address in EAX into the segment AX and the offset SI, under 16.
/// It needs the operand `load_segment`.
macro_rules! split_address {
    () => {
        r"
        mov si, ax
        and si, 15
        shr eax, 4
        add ax, word ptr [{load_segment}]
        "
    };
}

#[macro_use]
mod unrolled;

pub mod blend;
mod compiled;
mod keyed;
mod masked;
mod mirror;
mod note;
mod overlap;
mod rle;
mod rows;
mod scan;
pub mod spans;
mod strokes;

pub use compiled::{Start, compiled_columns, compiled_rows, compiled_whole};
pub use keyed::keyed;
pub use masked::{MASKED, masked16};
pub use mirror::mirror;
pub use note::{note, note_pixel};
pub use overlap::{pixels_meet, runs_meet};
pub use rle::rle;
pub use rows::{COPY, fill, save};
pub use scan::find_stretches;
pub use strokes::{after_newline, glyph, line, outline, pixel};

use crate::sys::Blit;

type Entry = unsafe extern "C" fn();

/// A way to combine a rectangle of pixels with the target, and a number that it needs.
///
/// In: EAX = source, ECX = that number over the bytes in a row, DX = source pitch, EDI = counted
/// offset.
#[derive(Clone, Copy)]
pub struct Loop(Entry, u16);

impl Loop {
    #[inline(always)]
    pub fn run(self, Blit { to, from, from_pitch }: Blit) {
        let (bytes, start) = (u32::from(self.1) << 16 | to.bytes, counted(to.offset, to.rows));
        // SAFETY: a blit lies within both segments.
        unsafe { call_loop!(*self.0, from.address(), to.target, bytes, from_pitch, start) }
    }
}

/// An offset, with minus a count of rows above it.
#[inline(always)]
fn counted(offset: u16, rows: u32) -> u32 {
    u32::from(offset).wrapping_sub(rows << 16)
}
