//! Spans in perspective.

use core::arch::naked_asm;
use core::mem::{MaybeUninit, offset_of};

use super::super::perspective::Course;
use super::shaded::{ANY_LENGTH, Routine, Shaded, field};
use crate::sys::Far;

#[repr(C)]
struct Own {
    course: Course,
    span: MaybeUninit<Span>,
}

/// What the routine keeps of a span.
#[repr(C)]
struct Span {
    /// The planes at the end of the last piece, and how far past its least each value is there.
    now: [i32; 3],
    ends: [i32; 2],
    row_step: u32,
    /// The pixels in this piece, and after it.
    count: u32,
    left: u32,
}

pub fn texture(to: Shaded, texels: Far, &course: &Course) {
    // SAFETY: the routine takes a course, and only reads the texels.
    unsafe {
        to.fill(
            Routine(texture_span, ANY_LENGTH),
            texels,
            0,
            Own { course, span: MaybeUninit::uninit() },
        )
    }
}

pub fn gouraud(to: Shaded, &course: &Course) {
    // SAFETY: the routine takes a course.
    unsafe {
        to.fill(
            Routine(gouraud_span, ANY_LENGTH),
            Far::near(&[]),
            0,
            Own { course, span: MaybeUninit::uninit() },
        )
    }
}

/// Sets EAX to how far past its least the value of `\axis` is, where ECX is the nearness. The share is
/// first brought under that, so the quotient is under the extent and cannot overflow.
macro_rules! sample {
    () => {
        r"
        mov eax, [bp + {now} + 4 + 4 * \axis]
        cmp eax, ecx
        jb 5f
        sar eax, 31
        not eax
        lea edx, [ecx - 1]
        and eax, edx
    5:  mul dword ptr [bp + {extents} + 4 * \axis]
        div ecx
        "
    };
}

/// Sets ECX to the nearness, and at least 1.
macro_rules! nearness {
    () => {
        r"
        mov ecx, [bp + {now}]
        test ecx, ecx
        jg 5f
        mov ecx, 1
    5:
        "
    };
}

/// Defines a span routine whose gradients are a pixel's place. ESI is the steps of a piece, which are never
/// 0. The pieces' counts add up to the span's, and none is over the 64 that are unrolled.
///
/// For `$pixel`, EDX is the first value, with its whole part in the top byte, and ESI is its step. The
/// second is on top of ECX, over the bits of a row's number. It must leave the colour at `$colour`.
macro_rules! span_routine {
    ($name:ident, planes $planes:literal, axes $axes:literal, $pixel:literal, $colour:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                r"
                test bx, bx
                jz 6f
                mov [bp + {left}], ebx
                ",
                concat!(".irp plane, ", $planes),
                r"
                mov edx, [bp + {planes} + 12 * \plane + 4]
                imul edx, esi
                mov ecx, [bp + {planes} + 12 * \plane + 8]
                imul ecx, eax
                add edx, [bp + {planes} + 12 * \plane]
                add edx, ecx
                mov [bp + {now} + 4 * \plane], edx
                .endr
                ",
                nearness!(),
                concat!(".irp axis, ", $axes),
                sample!(),
                r"
                mov [bp + {ends} + 4 * \axis], eax
                .endr

            2:  mov eax, [bp + {now}]
                mov si, -8
            3:  add si, 8
                cmp eax, [bp + si + {pieces}]
                jl 3b
                mov esi, [bp + si + {pieces} + 4]
                mov eax, esi
                mov edx, [bp + {left}]
                dec edx
                cmp edx, esi
                ja 3f
                lea eax, [edx + 1]
                mov esi, edx
                cmp esi, 1
                adc esi, 0
            3:  mov [bp + {count}], eax
                ",
                concat!(".irp plane, ", $planes),
                r"
                mov eax, [bp + {planes} + 12 * \plane + 4]
                imul eax, esi
                add [bp + {now} + 4 * \plane], eax
                .endr
                ",
                nearness!(),
                concat!(".irp axis, ", $axes),
                sample!(),
                r"
                mov ebx, [bp + {ends} + 4 * \axis]
                mov [bp + {ends} + 4 * \axis], eax
                sub eax, ebx
                cdq
                idiv esi
                add ebx, [bp + {starts} + 4 * \axis]
                .if \axis
                shl eax, {side_shift}
                mov [bp + {row_step}], eax
                shl ebx, {side_shift}
                mov bl, [bp + {row_bits}]
                .endif
                push ebx
                .endr
                mov cl, [bp + {column_shift}]
                pop edx
                shl edx, cl
                shl eax, cl
                mov esi, eax
                ",
                concat!(".irp axis, ", $axes),
                r"
                .if \axis
                pop ecx
                .endif
                .endr

                mov bx, [bp + {count}]
                and bx, -2
                neg bx
                ",
                concat!("jmp word ptr ss:[bx + .L", stringify!($name), "]"),
                ".rept {pairs}",
                "4:",
                $pixel,
                concat!("mov al, ", $colour),
                $pixel,
                concat!("mov ah, ", $colour),
                "stosw",
                concat!(".pushsection .rodata.", stringify!($name)),
                r"
                .word 4b
                .popsection
                .endr
            4:
                ",
                concat!(".pushsection .rodata.", stringify!($name)),
                concat!(".L", stringify!($name), ":"),
                r"
                .word 4b
                .popsection
                test byte ptr [bp + {count}], 1
                jz 3f
                ",
                $pixel,
                concat!("mov al, ", $colour),
                r"
                stosb
            3:  mov eax, [bp + {count}]
                sub [bp + {left}], eax
                jnz 2b
            6:  ret
                /* {mask} */
                ",
                planes = const COURSE + offset_of!(Course, planes),
                starts = const COURSE + offset_of!(Course, starts),
                extents = const COURSE + offset_of!(Course, extents),
                pieces = const COURSE + offset_of!(Course, pieces),
                mask = const COURSE + offset_of!(Course, mask),
                column_shift = const COURSE + offset_of!(Course, column_shift),
                row_bits = const COURSE + offset_of!(Course, row_bits),
                now = const SPAN + offset_of!(Span, now),
                ends = const SPAN + offset_of!(Span, ends),
                row_step = const SPAN + offset_of!(Span, row_step),
                count = const SPAN + offset_of!(Span, count),
                left = const SPAN + offset_of!(Span, left),
                side_shift = const Course::SIDE_SHIFT,
                pairs = const (Course::MOST_STEPS + 1) / 2,
            )
        }
    };
}

const COURSE: usize = field::OWN + offset_of!(Own, course);
const SPAN: usize = field::OWN + offset_of!(Own, span);

span_routine!(
    texture_span,
    planes "0, 1, 2",
    axes "1, 0",
    r"
    shld ebx, edx, 8
    shld ebx, ecx, cl
    and bx, [bp + {mask}]
    add edx, esi
    add ecx, [bp + {row_step}]
    ",
    "[bx]"
);

span_routine!(
    gouraud_span,
    planes "0, 1",
    axes "0",
    r"
    shld ebx, edx, 8
    add edx, esi
    ",
    "bl"
);
