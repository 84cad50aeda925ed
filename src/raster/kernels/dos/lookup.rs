//! Spans whose pixels are at the offsets in a table.
//!
//! A *lookup* draws ECX pixels from ES:DI on. FS:BP is the end of their table, and DS:BX what its
//! offsets count from. GS is any map. It changes AX, CX, SI, DI and BP.

use core::arch::{asm, naked_asm};

use super::super::{Pen, Row, Texels};
use super::Entry;
use crate::sys::Far;

/// Defines a lookup from the assembly that enters its slots, and the slots.
#[rustfmt::skip]
macro_rules! lookup {
    ($name:ident, $slots:expr) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(concat!(
                r"
            2:  cmp cx, 64
                ja 4f
            3:  ", $slots, r"
            4:  sub cx, 64
                push cx
                push bp
                sub bp, cx
                sub bp, cx
                mov cx, 64
                call 3b
                pop bp
                pop cx
                jmp 2b
                "
            ))
        }
    };
}

/// Defines one that stores words. After `$before`, the offset in SI has its pixel at `$address`.
#[rustfmt::skip]
macro_rules! opaque_lookup {
    ($name:ident, $before:literal, $address:literal) => {
        lookup!($name, concat!(
            "jmp word ptr ss:[ecx * 2 + .L", stringify!($name), "]",
            slots!(stringify!($name), 2 of 64, concat!(
                "mov si, fs:[bp - .Lback * 2]\n", $before, "\n mov al, ", $address,
                "\n mov si, fs:[bp - .Lback * 2 + 2]\n", $before, "\n mov ah, ", $address,
                "\n stosw")),
            "ret\n.L", stringify!($name), r"_odd:
            mov si, bp
            sub si, cx
            sub si, cx
            mov si, fs:[si]
            ", $before, "\n mov al, ", $address, r"
            stosb
            jmp word ptr ss:[ecx * 2 + .L", stringify!($name), " - 2]"
        ));
    };
}

opaque_lookup!(look_up_plain, "", "[bx + si]");
opaque_lookup!(look_up_mapped, "movzx si, byte ptr [bx + si]", "gs:[si]");
// DX is the last offset in a texture.
opaque_lookup!(look_up_wrapped, "add si, bx\n and si, dx", "[si]");

#[rustfmt::skip]
macro_rules! keyed_lookup {
    ($name:ident, $map:literal) => {
        lookup!($name, concat!(
            "add di, cx\n jmp word ptr ss:[ecx * 2 + .L", stringify!($name), "]",
            slots!(stringify!($name), 1 of 64, concat!(
                r"
                mov si, fs:[bp - .Lback * 2]
                mov cl, [bx + si]
                jcxz 1f
                ", $map, r"
                mov es:[di - .Lback], cl
            1:
                "
            )),
            "ret"
        ));
    };
}

keyed_lookup!(look_up_keyed, "");
keyed_lookup!(look_up_keyed_and_mapped, "mov cl, gs:[ecx]");

#[inline]
pub(super) fn choose(pen: Pen) -> Entry {
    match (pen.is_keyed, pen.map) {
        (false, None) => look_up_plain,
        (false, Some(_)) => look_up_mapped,
        (true, None) => look_up_keyed,
        (true, Some(_)) => look_up_keyed_and_mapped,
    }
}

pub fn row(row: Row, texels: &Texels, table: Far, shift: u16) {
    // SAFETY: the row is within its target, and either loop writes just so many pixels.
    unsafe {
        asm!(
            r"
            pushad
            mov es, [bx]
            mov ds, ax
            shr eax, 16
            mov fs, ax
            shld ebp, edi, 16
            shld ebx, edx, 16
            lea bp, [ebp + ecx * 2]
            cmp dx, -1
            je 2f
            call {wrapped}
            jmp 3f
        2:  call {plain}
        3:  popad
            push ss
            pop ds
            push ss
            pop es
            ",
            plain = sym look_up_plain,
            wrapped = sym look_up_wrapped,
            in("eax") u32::from(table.segment()) << 16 | u32::from(texels.far().segment()),
            in("ebx") row.target,
            in("ecx") row.count,
            in("edx") u32::from(shift) << 16 | u32::from(texels.mask()),
            in("edi") (table.address() & 15) << 16 | u32::from(row.offset),
        );
    }
}
