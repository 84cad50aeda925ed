//! Spans of a picture at an angle. See [`Turn`].
//!
//! SI is the offset of a pixel, and the fraction of its column rides on top of ESI. That runs a pixel ahead,
//! since its carry is added a pixel late. So one addition from a phase's list takes each step.

use core::arch::{asm, naked_asm};
use core::mem::{MaybeUninit, offset_of};

use super::super::Pen;
use super::super::shade::Turn;
use super::Entry;
use super::shaded::{Routine, Shaded, field, map_segment};

#[repr(C)]
struct Own {
    pitch: u32,
    phases: u32,
    /// How many fours of steps follow the first of a list, and the bytes from one list to the next.
    fours: u32,
    stride: u32,
    lists: MaybeUninit<[u32; (Turn::STEPS + Turn::MOST_PHASES * 4) as usize]>,
}

const PITCH: usize = field::OWN + offset_of!(Own, pitch);
const PHASES: usize = field::OWN + offset_of!(Own, phases);
const STRIDE: usize = field::OWN + offset_of!(Own, stride);
const LISTS: usize = field::OWN + offset_of!(Own, lists);

#[inline]
pub fn fill(mut to: Shaded, &Turn { source, pen, phases, longest }: &Turn) {
    let columns = &mut to.gradients[0];
    columns.value = columns.value.wrapping_add((source.far.address() & 15) << 16);
    let (pitch, fours) = (source.pitch, ((longest + 2) / 4).max(1));
    let own = Own { pitch, phases, fours, stride: fours * 16 + 4, lists: MaybeUninit::uninit() };
    let from = (source.far, map_segment(pen.map));
    // SAFETY: there is room for the lists, and the routine takes them.
    unsafe {
        to.prepare_and_fill(Routine(choose(pen), longest), from, own, |job| {
            asm!("pushad", "call {}", "popad", "nop", sym list_steps, in("ebx") job);
        });
    }
}

/// In: BX = the job. It changes every general register.
///
/// EAX is a step for which the row's fraction does not carry, and EBX one for which it does. SI is that
/// fraction, DX its step, and DI the list. There is a line of code for each kind of step.
#[unsafe(naked)]
unsafe extern "C" fn list_steps() {
    naked_asm!(
        r"
        mov bp, bx
        xor ax, ax
        mov dx, 1
        mov cx, [bp + {phases}]
        div cx
        push ax
        mov si, ax
        shr si, 1
        movsx edx, word ptr [bp + {across} + 6]
        imul edx, [bp + {pitch}]
        movsx eax, word ptr [bp + {across} + 2]
        add edx, eax
        mov eax, [bp + {across}]
        shl eax, 16
        add eax, edx
        mov ebx, eax
        add ebx, [bp + {pitch}]
        mov dx, [bp + {across} + 4]
        lea di, [bp + {lists}]
    2:  push cx
        push si
        mov ecx, [bp + {across}]
        shl ecx, 16
        mov [di], ecx
        mov cx, [bp + {fours}]
    3:
        .irp at, 4, 8, 12, 16
        add si, dx
        jc .Lturn_carry_\at
    .Lturn_level_\at:
        mov [di + \at], eax
        .endr
        add di, 16
        loop 3b
        jmp 5f
    4:
        .irp at, 4, 8, 12, 16
        add si, dx
        jnc .Lturn_level_\at
    .Lturn_carry_\at:
        mov [di + \at], ebx
        .endr
        add di, 16
        loop 4b
    5:  add di, 4
        pop si
        pop cx
        add si, [esp]
        loop 2b
        pop ax
        ret
        ",
        across = const field::ACROSS,
        pitch = const PITCH,
        phases = const PHASES,
        fours = const field::OWN + offset_of!(Own, fours),
        lists = const LISTS,
    )
}

#[rustfmt::skip]
macro_rules! turned_span {
    ($name:ident, $pen:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                concat!(
                    r"
                    rol esi, 16
                    shld ecx, eax, 16
                    imul cx, [bp + {pitch}]
                    add si, cx
                    mul word ptr [bp + {phases}]
                    imul dx, [bp + {stride}]
                    add dx, bp
                    lea bp, [edx + ebx * 4 + {lists}]
                    add di, bx
                    xor ecx, ecx
                    jmp word ptr ss:[ebx * 2 + .L", stringify!($name), "]",
                    slots!(stringify!($name), 1 of 64, concat!(
                        "adc esi, [bp - .Lback * 4]\n mov cl, [si]\n", $pen,
                        "mov es:[di - .Lback], cl\n 1:"
                    )),
                    "ret"
                ),
                lists = const LISTS,
                stride = const STRIDE,
                phases = const PHASES,
                pitch = const PITCH,
            )
        }
    };
}

for_each_pen!(choose, turned_span: turned, turned_keyed, turned_mapped, turned_keyed_and_mapped);
