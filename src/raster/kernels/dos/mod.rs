//! The inner loops, in 16-bit assembly. `host` has a checked twin of each.
//!
//! A loop is a naked function, which may change every segment register but SS, and every general
//! one. BX points at the canvas or the band, which starts with its [`Target`](crate::sys::Target).
//! The loop of a rectangle starts with the [`prologue`], and [`enter!`] enters it. Any other
//! takes work that its caller has clipped, from [`call_loop!`].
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
mod prologue;
#[macro_use]
mod slots;
#[macro_use]
mod unrolled;

pub mod blend;
pub(super) mod column;
mod compiled;
mod encode;
pub(super) mod gouraud;
mod keyed;
mod line;
pub(super) mod lookup;
mod mark;
mod masked;
mod mirror;
mod overlap;
pub(super) mod pairs;
pub(super) mod patch;
pub(super) mod perspective;
mod pixel;
pub(super) mod planar;
pub(super) mod points;
mod rare;
pub(super) mod restyle;
mod rle;
pub(super) mod shaded;
pub(super) mod stretch;
pub(super) mod texture;
pub(super) mod turn;
#[macro_use]
mod rows;
mod saving;
pub mod spans;
mod strokes;
pub mod tiles;
mod transfer;

use core::marker::PhantomData;

pub use compiled::{sprite, takes_code};
pub use encode::{encode, measure};
pub use line::line;
pub use mark::mark;
pub use mirror::mirror;
pub use overlap::{pictures_meet, pixels_meet, runs_meet};
pub use pixel::{pixel, set_pixel};
pub use prologue::Door;
pub use rare::{link_rare_sprites, rare_sprites};
pub use rle::{piece, runs};
pub use rows::{copy, fill};
pub use saving::{restore, save, save_behind};
pub use strokes::split_line;
pub(super) use strokes::{glyph, outline};
pub use transfer::{read_row, write_row};

use blit13_formats::picture::HEADER;

use self::prologue::Next;
use super::{Canvas, Picture, Source};
use crate::colour::Pixel;
use crate::geometry::Place;
use crate::sys::Far;

type Entry = unsafe extern "C" fn();

/// Added to a register, it counts in the top half.
const ONE_MORE: u32 = 0x1_0000;

/// An offset with minus a count above it.
fn counted(offset: u32, count: u32) -> u32 {
    offset.wrapping_sub(count << 16)
}

/// A way to combine a rectangle of pixels with the canvas, and a number that it needs.
#[derive(Clone, Copy)]
pub struct Loop<'a, P>(Next, PhantomData<(P, Far<'a>)>);

impl<P> Loop<'_, P> {
    /// The loop finds its number in the top half of the door's.
    const fn new(entry: Entry, number: u16) -> Self {
        Self(Next(entry, (number as u32) << 16), PhantomData)
    }
}

pub fn blit<P: Pixel>(canvas: &mut Canvas<P>, source: &Source<P>, at: Place, inner: Loop<P>) {
    canvas.door.next.write(inner.0);
    // SAFETY: the canvas takes the source.
    unsafe {
        enter!(canvas, at, source, [concat!("mov fs, [bx", at!(near_segment)), "call {}"] then "nop",
            sym prologue::prologue, in("eax") source.far.address(),)
    }
}

pub fn blit_picture<P: Pixel>(
    canvas: &mut Canvas<P>,
    picture: &Picture<P>,
    at: Place,
    inner: Loop<P>,
) {
    canvas.door.next.write(inner.0);
    // SAFETY: the canvas takes the picture.
    unsafe {
        enter!(canvas, at, picture.segment(), ["mov fs, cx", "xor cx, cx", "call {}"] then "nop",
            sym prologue::prologue, in("eax") picture.0.far().skip(HEADER).address(),)
    }
}

impl<P> Picture<P> {
    /// The segment of its header, which its tags do not reach.
    fn segment(&self) -> u16 {
        Far::segment_of(self.0.tagged())
    }
}
