//! One pixel of a canvas of any size.

use core::arch::asm;

use super::super::Canvas;
use crate::colour::Pixel;
use crate::geometry::Place;

/// Assembly that jumps to `2f` unless the place is within the edges at an offset in the canvas. Then
/// it leaves the pixel at `fs:[{at:e}]`. X counts bytes.
#[rustfmt::skip]
macro_rules! find_pixel {
    ($edges:expr) => {
        concat!(
            "cmp {x:e}, [{canvas:e}", $edges, "]\n jl 2f\n",
            "cmp {y:e}, [{canvas:e}", $edges, " + 4]\n jl 2f\n",
            "cmp {x:e}, [{canvas:e}", $edges, " + 8]\n jge 2f\n",
            "cmp {y:e}, [{canvas:e}", $edges, r" + 12]
            jge 2f
            movzx {at:e}, word ptr [{canvas:e}", at!(step), r"
            imul {at:e}, {y:e}
            add {at:e}, {x:e}
            add {at:e}, [{canvas:e}", at!(origin), r"
            ror {at:e}, 4
            add {at:x}, [{canvas:e}", at!(segment), r"
            mov fs, {at:x}
            shr {at:e}, 28
            "
        )
    };
}

#[inline]
pub fn pixel<P: Pixel>(canvas: &Canvas<P>, at: Place) -> Option<P> {
    let bits: i32;
    // SAFETY: it only reads.
    unsafe {
        asm!(
            "or {at:e}, -1",
            find_pixel!(at!(limits)),
            r"
            .if {depth} == 1
            movzx {at:e}, byte ptr fs:[{at:e}]
            .else
            movzx {at:e}, word ptr fs:[{at:e}]
            .endif
        2:",
            depth = const P::DEPTH as u8,
            canvas = in(reg) canvas,
            x = in(reg) at.x * P::DEPTH as i32,
            y = in(reg) at.y,
            at = out(reg) bits,
            options(nostack, readonly),
        );
    }
    (bits >= 0).then(|| P::from_bits(bits as u16))
}

/// The canvas must have its pixels.
#[inline]
pub fn set_pixel<P: Pixel>(canvas: &mut Canvas<P>, at: Place, colour: P) {
    // SAFETY: the window lies within the canvas's memory, and within its dirty cells if it has any.
    unsafe {
        asm!(
            find_pixel!(at!(edges)),
            concat!(r"
            .if {depth} == 1
            mov fs:[{at:e}], {colour:l}
            mov {at:e}, [{canvas:e}", at!(dirty), r"
            test {at:e}, {at:e}
            jz 2f
            and {y:e}, -4
            shr {x:e}, 2
            bts [{at:e} + {y:e} * 4], {x:e}
            .else
            mov fs:[{at:e}], {colour:x}
            .endif
        2:"),
            depth = const P::DEPTH as u8,
            canvas = in(reg) canvas,
            x = inout(reg) at.x * P::DEPTH as i32 => _,
            y = inout(reg) at.y => _,
            colour = in(reg_abcd) u32::from(colour.bits()),
            at = out(reg) _,
            options(nostack),
        );
    }
}
