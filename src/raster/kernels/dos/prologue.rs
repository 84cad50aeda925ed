//! The start of every draw of a rectangle: it rejects or clips, marks, and finds the first pixel.
//!
//! | | In | Out |
//! |---|---|---|
//! | BX | the canvas | the same |
//! | EDX, EDI | the point: its column in bytes, and its row | the corner of what shows |
//! | ECX, EBP | | the bytes and the rows that show |
//!
//! The rectangle is a [`Frame`]. The macros take the start of its
//! operands and of the canvas's, as in `"fs:[si"` and `"[bx"`. A draw that is whole falls straight
//! through, so only one that is cut pays for cutting.

use core::arch::naked_asm;
use core::mem::{MaybeUninit, offset_of};

use blit13_formats::picture::{HEADER, field};

use super::super::source::Frame;
use super::super::{Band, Canvas, Source, Store};
use super::Entry;
use super::mark::mark_cells;
use crate::colour::{Index, Pixel};
use crate::geometry::Place;
use crate::sys::near_segment;

/// What the assembly keeps in a canvas.
#[derive(Debug)]
#[repr(C)]
pub struct Door {
    /// A far pointer to a sprite's code. Each draw sets its segment.
    code: [u16; 2],
    near_segment: u16,
    /// The loop that [`prologue`] goes on to, and its number.
    pub(super) next: MaybeUninit<Next>,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Next(pub Entry, pub u32);

impl Door {
    pub fn new() -> Self {
        Self { code: [HEADER as u16, 0], near_segment: near_segment(), next: MaybeUninit::uninit() }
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
    (edges) => { " + 32" };
    (limits) => { " + 48" };
    (origin_and_tracking) => { " + 64]" };
    (tracking) => { " + 66]" };
    (dirty) => { " + 68]" };
    (code) => { " + 72]" };
    (code_segment) => { " + 74]" };
    (near_segment) => { " + 76]" };
    (next) => { " + 80]" };
    (number) => { " + 84]" };

    (end x) => { "]" };
    (end y) => { " + 4]" };
    (size x) => { " + 8]" };
    (size y) => { " + 12]" };
    (rows_on_top) => { " + 10]" };
    (pitch) => { " + 16]" };
    (data) => { " + 24]" };
    (row_table) => { " + 26]" };
    (column_table) => { " + 28]" };
    (dwords) => { " + 26]" };
    (row_loop) => { " + 28]" };
}

const _: () = {
    type Any = Canvas<'static, Index>;
    assert!(offset_of!(Any, band) == 0 && offset_of!(Band<Index>, origin) == 12);
    assert!(offset_of!(Any, edges) == 32 && offset_of!(Any, limits) == 48);
    assert!(offset_of!(Any, short_origin) == 64 && offset_of!(Any, dirty) == 68);
    assert!(offset_of!(Any, door) == 72 && offset_of!(Door, next) == 8);
    assert!(offset_of!(Source<Index>, pitch) == 16 && offset_of!(Store, block) == 4);
    assert!(field::END == 0 && field::SIZE == 8 && field::STEP == 16 && field::DATA == 24);
    assert!(field::ROW_TABLE == 26 && field::COLUMN_TABLE == 28);
    assert!(field::DWORDS == 26 && field::ROW_LOOP == 28);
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
        fit!($name, $axis, $frame, $canvas, register!(place $axis))
    };
    ($name:expr, $axis:tt, $frame:literal, $canvas:literal, $place:expr) => {
        concat!(
            "\n add ", $place, ", ", $frame, at!(end $axis),
            "\n cmp ", $place, ", ", $canvas, at!(high $axis),
            "\n jg .L", $name, "_high",
            "\n sub ", $place, ", ", $frame, at!(size $axis),
            "\n cmp ", $place, ", ", $canvas, at!(low $axis),
            "\n jl .L", $name, "_low\n",
        )
    };
}

/// Assembly that cuts one axis, and jumps to `$shown` or `$hidden`. `$start` comes first. `$hide`
/// runs if the start is hidden, with minus the hidden count in the place's register. `$into_low` falls into the
/// cut at the low edge.
#[rustfmt::skip]
macro_rules! cut {
    ($name:expr, $axis:tt, $frame:literal, $canvas:literal,
     $start:expr, $hide:expr, $shown:expr, $hidden:expr $(, $into_low:expr)?) => {
        concat!(
            "\n.L", $name, "_high:\n", $start,
            "\n sub ", register!(place $axis), ", ", $frame, at!(size $axis),
            "\n mov ", register!(count $axis), ", ", $canvas, at!(high $axis),
            "\n sub ", register!(count $axis), ", ", register!(place $axis),
            "\n jle ", $hidden,
            "\n cmp ", register!(place $axis), ", ", $canvas, at!(low $axis),
            "\n jge ", $shown,
            "\n jmp 9f\n",
            $($into_low,)?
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
            "\n cmp word ptr ", $canvas, at!(dirty), ", 0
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

/// A prologue for a loop that has a quicker start for a whole draw. `$whole` gets the offset in DI, and
/// no counts. Any other draw goes on after it, as it would after [`clip!`], [`mark!`] and [`locate!`].
#[rustfmt::skip]
macro_rules! whole_or_cut {
    ($name:literal, $frame:literal, $canvas:literal, $hide_columns:expr, $hide_rows:expr, $whole:expr) => {
        concat!(
            fit!(concat!($name, "_x"), x, $frame, $canvas),
            fit!(concat!($name, "_y"), y, $frame, $canvas),
            "cmp word ptr ", $canvas, at!(dirty), r", 0
            jne 8f
        7:  imul di, ", $canvas, at!(step), r"
            add di, dx
            add di, ", $canvas, at!(origin), "\n",
            $whole, r"
        8:  pushad
            mov cx, ", $frame, at!(size x), r"
            mov bp, ", $frame, at!(size y), r"
            call {mark}
            popad
            jmp 7b
            ",
            cut!(concat!($name, "_x"), x, $frame, $canvas, "", $hide_columns,
                concat!(".L", $name, "_across"), concat!(".L", $name, "_hidden")),
            ".L", $name, "_y_high: mov ecx, ", $frame, at!(size x),
            cut!(concat!($name, "_rest"), y, $frame, $canvas, "", $hide_rows,
                concat!(".L", $name, "_down"), concat!(".L", $name, "_hidden"),
                concat!(".L", $name, "_y_low: mov ecx, ", $frame, at!(size x))),
            ".L", $name, "_hidden: ret",
            "\n.L", $name, "_across:",
            fit!(concat!($name, "_rest"), y, $frame, $canvas),
            "mov ebp, ", $frame, at!(size y),
            "\n.L", $name, "_down:",
            mark!($canvas),
            locate!($canvas),
        )
    };
}

/// Assembly that clips the edges that [`enter_rect!`] loads, or jumps to `$hidden`.
#[rustfmt::skip]
macro_rules! clip_rect {
    ($hidden:literal) => {
        concat!(clip_rect!(x, $hidden), clip_rect!(y, $hidden))
    };
    ($axis:tt, $hidden:literal) => {
        concat!(
            "\n cmp ", register!(place $axis), ", [bx", at!(low $axis),
            "\n jge 9f",
            "\n mov ", register!(place $axis), ", [bx", at!(low $axis),
            "\n9: cmp ", register!(count $axis), ", [bx", at!(high $axis),
            "\n jle 9f",
            "\n mov ", register!(count $axis), ", [bx", at!(high $axis),
            "\n9: sub ", register!(count $axis), ", ", register!(place $axis),
            "\n jle ", $hidden, "\n",
        )
    };
}

/// Assembly that finishes turning a picture's handle into its segment, in CX and in `$register`. It
/// needs the operand `load_segment`.
macro_rules! find_header {
    ($register:literal) => {
        concat!("add cx, word ptr [{load_segment}]\n mov ", $register, ", cx\n")
    };
}

/// Assembly that puts DS and ES back.
macro_rules! restore_segments {
    () => {
        concat!("\n mov ds, ss:[bx", at!(near_segment), "\n mov es, [bx", at!(near_segment), "\n")
    };
}

/// The prologue of the loops that have no copy of their own. It keeps DS and ES.
///
/// In: FS:CX = a frame and a pitch, and EAX = the address of its first pixel. The door's loop gets
/// EAX = the first that shows, CX = bytes, DX = the pitch and EDI = the counted offset.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn prologue() {
    naked_asm!(
        "mov si, cx",
        clip!("any", "fs:[si", "[bx"),
        mark!("[bx"),
        locate!("[bx"),
        concat!("mov dx, fs:[si", at!(pitch)),
        concat!("call dword ptr [bx", at!(next)),
        // The caller's `pushad` has kept the canvas.
        "mov bx, [esp + 20]",
        restore_segments!(),
        "ret",
        cuts!(
            "any",
            "fs:[si",
            "[bx",
            "sub eax, edx",
            concat!("imul edi, fs:[si", at!(pitch), "\n sub eax, edi")
        ),
        "ret",
        mark = sym mark_cells,
    )
}

/// Runs some assembly that enters a prologue at a point, and keeps every general register. A loop that is entered
/// `with` a picture gets the paragraph of its handle in CX.
///
/// A 386 spoils EAX if an indexed address comes straight after `popad`, so `$after` must not be empty.
macro_rules! enter {
    (@ $canvas:expr, $at:expr, [$($assembly:expr),*] then $after:expr, $($operands:tt)*) => {
        core::arch::asm!(
            "pushad",
            $($assembly,)*
            "popad",
            $after,
            $($operands)*
            in("ebx") core::ptr::from_mut($canvas),
            in("edx") $at.x * P::DEPTH as i32,
            in("edi") $at.y,
        )
    };
    ($canvas:expr, $at:expr, $loop:ident with $picture:expr) => {
        enter!(@ $canvas, $at, ["shld ecx, {handle:e}, 28", "call {entry}"] then restore_segments!(),
            entry = sym $loop, handle = in(reg) $picture.tags(),)
    };
    ($canvas:expr, $at:expr, $ecx:expr, [$($assembly:expr),*] then $after:expr, $($operands:tt)*) => {
        enter!(@ $canvas, $at, [$($assembly),*] then $after, $($operands)* in("ecx") $ecx,)
    };
}

/// The start of a job whose loop must know what is hidden of a frame. It gets the job in SI, and the hidden
/// rows over the hidden bytes in EAX.
#[repr(C)]
pub(super) struct Counted {
    frame: Frame,
    pitch: u32,
}

impl Counted {
    #[inline]
    pub fn new(frame: &Frame) -> Self {
        Self { frame: *frame, pitch: 1 << 16 }
    }

    /// # Safety
    /// The canvas must be in reach, and the job must start with one of these and suit the loop.
    #[inline]
    pub unsafe fn enter<P: Pixel, T>(canvas: &mut Canvas<P>, job: &T, at: Place, entry: Entry) {
        canvas.door.next.write(Next(entry, 0));
        // SAFETY: the prologue clips it.
        unsafe {
            enter!(canvas, at, job, [concat!("mov fs, [bx", at!(near_segment)), "call {}"] then "nop",
                sym prologue, in("eax") 0,)
        }
    }
}

/// Like [`enter!`], for a loop that starts with [`clip_rect!`]. It gets the left and top edges of a `Rect` as
/// the point, and the right and bottom ones in ECX and EBP.
macro_rules! enter_rect {
    ($canvas:expr, $area:expr, $loop:path, then $after:expr, $($operands:tt)*) => {
        enter!($canvas, $crate::geometry::Place::new($area.corner()), i32::from($area.right) * P::DEPTH as i32,
            ["mov ebp, {bottom:e}", "call {entry}"] then $after,
            bottom = in(reg) i32::from($area.bottom),
            entry = sym $loop,
            $($operands)*
        )
    };
}
