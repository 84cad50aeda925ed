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
    /// Where the first phase's list is, and the bytes from one to the next.
    lists: u32,
    stride: u32,
    phases: u32,
    pitch: u32,
}

#[inline]
pub fn fill(mut to: Shaded, &Turn { source, pen, phases, longest }: &Turn) {
    let mut room = MaybeUninit::<[u32; (Turn::STEPS + Turn::MOST_PHASES * 4) as usize]>::uninit();
    let ([columns, rows], pitch) = (&mut to.gradients, source.pitch);
    columns.value = columns.value.wrapping_add((source.far.address() & 15) << 16);
    let whole = |step: u32| (step as i32 >> 16) as u32;
    let step = whole(rows.across).wrapping_mul(pitch).wrapping_add(whole(columns.across));
    let (lists, fours) = (room.as_mut_ptr().expose_provenance() as u32, ((longest + 2) / 4).max(1));
    let numbers = [pitch, columns.across << 16, 0x1_0000 / phases, fours];
    // SAFETY: there is room for the lists, and the routine takes them.
    unsafe {
        asm!(
            "pushad",
            "call {}",
            "popad",
            "nop",
            sym list_steps,
            in("eax") step.wrapping_add(columns.across << 16),
            in("ebx") &numbers,
            in("ecx") phases,
            in("edx") rows.across,
            in("edi") lists,
        );
        let own = Own { lists, stride: fours * 16 + 4, phases, pitch };
        to.fill(Routine(choose(pen), longest), source.far, map_segment(pen.map), own);
    }
}

/// In: DI = the lists, CX = the phases, DX = the step of the row's fraction, and EAX = a step for which
/// that does not carry. BX points at the pitch, the first step, the gap between phases, and how many
/// fours of steps follow the first.
///
/// EBX is a step that carries, and SI the fraction. There is a line of code for each kind.
#[unsafe(naked)]
unsafe extern "C" fn list_steps() {
    naked_asm!(
        r"
        mov bp, bx
        mov ebx, [bp]
        add ebx, eax
        mov esi, [bp + 8]
        shr esi, 1
    2:  push cx
        push si
        mov ecx, [bp + 4]
        mov [di], ecx
        mov cx, [bp + 12]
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
        add si, [bp + 8]
        loop 2b
        ret
        "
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
                    add dx, [bp + {lists}]
                    lea bp, [edx + ebx * 4]
                    add di, bx
                    xor ecx, ecx
                    jmp word ptr ss:[ebx * 2 + .L", stringify!($name), "]",
                    slots!(stringify!($name), 1 of 64, concat!(
                        "adc esi, [bp - .Lback * 4]\n mov cl, [si]\n", $pen,
                        "mov es:[di - .Lback], cl\n 1:"
                    )),
                    "ret"
                ),
                lists = const field::OWN + offset_of!(Own, lists),
                stride = const field::OWN + offset_of!(Own, stride),
                phases = const field::OWN + offset_of!(Own, phases),
                pitch = const field::OWN + offset_of!(Own, pitch),
            )
        }
    };
}

for_each_pen!(choose, turned_span: turned, turned_keyed, turned_mapped, turned_keyed_and_mapped);
