//! A column of a texture, stretched.

use core::arch::naked_asm;
use core::mem::offset_of;

use super::super::source::Frame;
use super::super::{Canvas, Pen, Texels};
use super::Entry;
use super::prologue::Counted;
use super::shaded::map_segment;
use crate::colour::Index;
use crate::geometry::Place;

#[repr(C)]
struct Job {
    counted: Counted,
    /// The texels in the column, times 32,768.
    length: u32,
    offset: u16,
    segment: u16,
    map: u16,
}

#[inline]
pub fn draw(
    canvas: &mut Canvas<Index>,
    frame: &Frame,
    at: Place,
    texels: &Texels,
    offset: u16,
    pen: Pen,
) {
    let (length, segment, map) =
        (texels.size().height << 15, texels.far().segment(), map_segment(pen.map));
    let job = Job { counted: Counted::new(frame), length, offset, segment, map };
    // SAFETY: the canvas is in reach, and the loop writes one pixel in each row that shows.
    unsafe { Counted::enter(canvas, &job, at, choose(pen)) }
}

/// SI is the offset of a texel, and its fraction rides on top of ESI. That runs a pixel ahead, since its
/// carry is added a pixel late. EAX is the step in that form, EBP the pitch, EBX three times that, and DX the
/// turns of 32 rows that are left.
#[rustfmt::skip]
macro_rules! column_loop {
    ($name:ident, $pen:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                concat!(
                    r"
                    mov es, [bx]
                    movzx ebp, word ptr [bx", at!(step), r"
                    mov gs, [si + {map}]
                    shr eax, 15
                    inc eax
                    mul dword ptr [si + {length}]
                    div dword ptr [si", at!(size y), r"
                    rol eax, 16
                    add ax, [si + {offset}]
                    mov ecx, eax
                    mov eax, [si + {length}]
                    add eax, eax
                    cdq
                    div dword ptr [si", at!(size y), r"
                    mov ds, [si + {segment}]
                    mov esi, ecx

                    mov edx, edi
                    sar edx, 16
                    mov ecx, edx
                    and ecx, 3
                    imul ecx, ebp
                    movzx edi, di
                    sub edi, ecx
                    mov bx, dx
                    and ebx, 31
                    push word ptr ss:[ebx * 2 + .L", stringify!($name), r"]
                    sar dx, 5
                    lea ebx, [ebp + ebp * 2]
                    shld ecx, eax, 16
                    shl eax, 16
                    add esi, eax
                    mov ax, cx
                    mov ecx, 0
                    jmp word ptr [esp]

                    .pushsection .rodata.", stringify!($name), r"
                    .balign 2
                .L", stringify!($name), r":
                    .popsection
                3:
                    .rept 8
                    .irp row, edi, edi+ebp, edi+ebp*2, edi+ebx
                2:  mov cl, [si]
                    adc esi, eax
                    ", $pen, r"
                    mov es:[\row], cl
                1:
                    .pushsection .rodata.", stringify!($name), r"
                    .word 2b
                    .popsection
                    .endr
                    lea edi, [edi + ebp * 4]
                    .endr
                    inc dx
                    jnz 3b
                    pop ax
                    ret
                    "
                ),
                length = const offset_of!(Job, length),
                offset = const offset_of!(Job, offset),
                segment = const offset_of!(Job, segment),
                map = const offset_of!(Job, map),
            )
        }
    };
}

for_each_pen!(choose, column_loop: column, column_keyed, column_mapped, column_keyed_and_mapped);
