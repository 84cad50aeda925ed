//! The start of every draw of a rectangle: it rejects or clips, marks, and finds the first pixel.
//!
//! | | In | Out |
//! |---|---|---|
//! | BX | the canvas | the same |
//! | EDX, EDI | the point: its column in bytes, and its row | the corner of what shows |
//! | ECX, EBP | | the bytes and the rows that show |
//!
//! The rectangle is a [`Frame`](super::super::source::Frame). The macros take the start of its
//! operands and of the canvas's, as in `"fs:[si"` and `"[bx"`. A draw that is whole falls straight
//! through, so only one that is cut pays for cutting.

use core::arch::naked_asm;
use core::mem::offset_of;

use blit13_formats::picture::{HEADER, field};

use super::super::{Band, Canvas, Source, Store};
use super::mark::mark_cells;
use crate::colour::Index;
use crate::sys::near_segment;

/// What the assembly keeps in a canvas.
#[derive(Debug)]
#[repr(C)]
pub struct Door {
    /// A far pointer to a sprite's code. Each draw sets its segment.
    code: [u16; 2],
    near_segment: u16,
}

impl Door {
    pub fn new() -> Self {
        Self { code: [HEADER as u16, 0], near_segment: near_segment() }
    }
}

/// The end of an operand: where a field is in a canvas, a frame or what starts with one.
#[rustfmt::skip]
macro_rules! at {
    (segment) => { "]" };
    (misaligned_bit) => { " + 2]" };
    (step) => { " + 4]" };
    (origin) => { " + 12]" };
    (low x) => { " + 32]" };
    (low y) => { " + 36]" };
    (high x) => { " + 40]" };
    (high y) => { " + 44]" };
    (limits) => { " + 48" };
    (marks) => { " + 64]" };
    (code) => { " + 68]" };
    (code_segment) => { " + 70]" };
    (near_segment) => { " + 72]" };

    (end x) => { "]" };
    (end y) => { " + 4]" };
    (size x) => { " + 8]" };
    (size y) => { " + 12]" };
    (pitch) => { " + 16]" };
    (data) => { " + 24]" };
    (row_table) => { " + 26]" };
    (column_table) => { " + 28]" };
}

const _: () = {
    type Any = Canvas<'static, Index>;
    assert!(offset_of!(Any, band) == 0 && offset_of!(Band<Index>, origin) == 12);
    assert!(offset_of!(Any, edges) == 32 && offset_of!(Any, limits) == 48);
    assert!(offset_of!(Any, marks) == 64 && offset_of!(Any, door) == 68);
    assert!(offset_of!(Source<Index>, pitch) == 16 && offset_of!(Store, block) == 4);
    assert!(field::END == 0 && field::SIZE == 8 && field::STEP == 16 && field::DATA == 24);
    assert!(field::ROW_TABLE == 26 && field::COLUMN_TABLE == 28);
};

/// The registers of an axis.
#[rustfmt::skip]
macro_rules! register {
    (place x) => { "edx" };
    (place y) => { "edi" };
    (count x) => { "ecx" };
    (count y) => { "ebp" };
}

/// Assembly that moves one axis of the point to the rectangle's start, and goes on if the window
/// holds it there. It sets no count. Otherwise it jumps to the [`cut!`] of the same name.
#[rustfmt::skip]
macro_rules! fit {
    ($name:expr, $axis:tt, $frame:literal, $canvas:literal) => {
        concat!(
            "\n add ", register!(place $axis), ", ", $frame, at!(end $axis),
            "\n cmp ", register!(place $axis), ", ", $canvas, at!(high $axis),
            "\n jg .L", $name, "_high",
            "\n sub ", register!(place $axis), ", ", $frame, at!(size $axis),
            "\n cmp ", register!(place $axis), ", ", $canvas, at!(low $axis),
            "\n jl .L", $name, "_low\n",
        )
    };
}

/// Assembly that cuts one axis, and jumps to `$shown` or `$hidden`. `$start` comes first. `$hide`
/// runs if the start is hidden, with minus the hidden count in the place's register.
#[rustfmt::skip]
macro_rules! cut {
    ($name:expr, $axis:tt, $frame:literal, $canvas:literal,
     $start:expr, $hide:expr, $shown:expr, $hidden:expr) => {
        concat!(
            "\n.L", $name, "_high:\n", $start,
            "\n sub ", register!(place $axis), ", ", $frame, at!(size $axis),
            "\n mov ", register!(count $axis), ", ", $canvas, at!(high $axis),
            "\n sub ", register!(count $axis), ", ", register!(place $axis),
            "\n jle ", $hidden,
            "\n cmp ", register!(place $axis), ", ", $canvas, at!(low $axis),
            "\n jge ", $shown,
            "\n jmp 9f",
            "\n.L", $name, "_low:\n", $start,
            "\n mov ", register!(count $axis), ", ", $frame, at!(size $axis),
            "\n9: sub ", register!(place $axis), ", ", $canvas, at!(low $axis),
            "\n add ", register!(count $axis), ", ", register!(place $axis),
            "\n jle ", $hidden,
            "\n", $hide,
            "\n mov ", register!(place $axis), ", ", $canvas, at!(low $axis),
            "\n jmp ", $shown, "\n",
        )
    };
}

/// Assembly that clips both axes. It needs the [`cuts!`] of the same name.
#[rustfmt::skip]
macro_rules! clip {
    ($name:literal, $frame:literal, $canvas:literal) => {
        concat!(
            fit!(concat!($name, "_x"), x, $frame, $canvas),
            "mov ecx, ", $frame, at!(size x),
            "\n.L", $name, "_across:",
            fit!(concat!($name, "_y"), y, $frame, $canvas),
            "mov ebp, ", $frame, at!(size y),
            "\n.L", $name, "_down:\n",
        )
    };
}

/// The rest of a [`clip!`]. It ends at where a hidden draw goes on.
#[rustfmt::skip]
macro_rules! cuts {
    ($name:literal, $frame:literal, $canvas:literal, $hide_columns:expr, $hide_rows:expr) => {
        concat!(
            cut!(concat!($name, "_x"), x, $frame, $canvas, "", $hide_columns,
                concat!(".L", $name, "_across"), concat!(".L", $name, "_hidden")),
            cut!(concat!($name, "_y"), y, $frame, $canvas, "", $hide_rows,
                concat!(".L", $name, "_down"), concat!(".L", $name, "_hidden")),
            ".L", $name, "_hidden:\n",
        )
    };
}

/// Assembly that marks what shows, if the canvas is tracked. It needs the operand `mark`.
#[rustfmt::skip]
macro_rules! mark {
    ($canvas:literal) => {
        concat!(
            "\n cmp word ptr ", $canvas, at!(marks), ", 0
            je 9f
            pushad
            call {mark}
            popad
        9:
            "
        )
    };
}

/// Assembly that turns the corner and the rows into a counted offset in EDI. It sets the carry flag.
#[rustfmt::skip]
macro_rules! locate {
    ($canvas:literal) => {
        concat!(
            "\n imul di, ", $canvas, at!(step),
            "\n add di, dx",
            "\n add di, ", $canvas, at!(origin),
            "\n shl ebp, 16",
            "\n sub edi, ebp\n",
        )
    };
}

/// Assembly that starts a loop whose rectangle is at FS:CX, by way of [`prologue`]. It needs the
/// operand `prologue`, and jumps to `$hidden` if there is nothing to draw.
macro_rules! enter {
    ($hidden:expr) => {
        concat!("call {prologue}\n jnc ", $hidden, "\n")
    };
}

/// Assembly that turns the picture's handle in ECX into its segment, there and in `$register`. It
/// needs the operand `load_segment`.
macro_rules! find_header {
    ($register:literal) => {
        concat!("shr ecx, 4\n add cx, word ptr [{load_segment}]\n mov ", $register, ", cx\n")
    };
}

/// Assembly that moves a loop's number from the top of EBX to the top of ECX.
macro_rules! take_number {
    () => {
        "xchg cx, bx\n xchg ecx, ebx\n"
    };
}

/// The prologue of the loops that have no copy of their own.
///
/// In: FS:CX = a frame and a pitch, and EAX = the address of its first pixel. Out: the carry flag is
/// set if any of it shows, and then EAX = the first that does, CX = bytes, DX = the pitch and EDI =
/// the counted offset.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn prologue() {
    naked_asm!(
        "mov si, cx",
        clip!("any", "fs:[si", "[bx"),
        mark!("[bx"),
        locate!("[bx"),
        concat!("mov dx, fs:[si", at!(pitch)),
        "ret",
        cuts!(
            "any",
            "fs:[si",
            "[bx",
            "sub eax, edx",
            concat!("imul edi, fs:[si", at!(pitch), "\n sub eax, edi")
        ),
        "clc",
        "ret",
        mark = sym mark_cells,
    )
}

/// Calls a loop that starts with a prologue, and keeps every register. `near` finds its frame at
/// ECX, and `far` at the start of the segment CX.
macro_rules! call_entry {
    (near $($rest:tt)*) => {
        call_entry!(@ concat!("mov fs, [bx", at!(near_segment)), $($rest)*)
    };
    (far $($rest:tt)*) => {
        call_entry!(@ "mov fs, cx\n xor cx, cx", $($rest)*)
    };
    (@ $first:expr, $call:literal, $canvas:expr, $number:expr, $at:expr, $ecx:expr, $($operands:tt)*) => {
        core::arch::asm!(
            "pushad",
            $first,
            $call,
            "popad",
            concat!("mov ds, ss:[bx", at!(near_segment)),
            concat!("mov es, [bx", at!(near_segment)),
            $($operands)*
            in("ebx") core::ptr::from_mut($canvas).expose_provenance() | usize::from($number) << 16,
            in("ecx") $ecx,
            in("edx") $at.x * P::DEPTH as i32,
            in("edi") $at.y,
        )
    };
}

pub(super) fn near<T>(value: &T) -> usize {
    core::ptr::from_ref(value).expose_provenance()
}
