//! Spans whose shade changes evenly.

use core::arch::naked_asm;

use super::shaded::{ANY_LENGTH, Routine, Shaded, field};
use crate::sys::Far;

pub fn fill(to: Shaded) {
    // SAFETY: the routine has nothing of its own.
    unsafe { to.fill(Routine(span, ANY_LENGTH), Far::near(&[]), 0, 0u32) }
}

/// AL is the shade, and its fraction rides on top of EAX. That runs a pixel ahead, since its carry is added
/// a pixel late. ECX is the step in that form, DI the end of a turn, and BP the turns that are left.
#[unsafe(naked)]
unsafe extern "C" fn span() {
    naked_asm!(
        r"
        mov ecx, [bp + {across}]
        mov eax, esi
        rol eax, 8
        rol ecx, 8
        mov bp, bx
        shr bp, 5
        and bx, 31
        mov si, ss:[ebx * 2 + .Lgouraud_entries]
        add di, bx
        mov edx, ecx
        mov dl, 0
        add eax, edx
        jmp si
    3:  lea di, [di + 32]
        .irp back, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1
        mov es:[di - \back], al
        adc eax, ecx
        .endr
    4:  dec bp
        jns 3b
        ret

        .pushsection .rodata.gouraud_entries
    .Lgouraud_entries:
        .set .Lgouraud_pixels, 0
        .rept 32
        .word 4b - .Lgouraud_pixels * {slot}
        .set .Lgouraud_pixels, .Lgouraud_pixels + 1
        .endr
        .popsection
        ",
        across = const field::ACROSS,
        // The bytes of a store and an addition.
        slot = const 7,
    )
}
