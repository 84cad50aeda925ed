//! Rows whose texels are at the offsets in a table.

use core::arch::{asm, naked_asm};

use super::super::{Row, Texels};
use crate::sys::Far;

/// Defines a routine that draws ECX pixels from ES:DI on. FS:BP is the end of their table. After `$before`, the
/// offset in SI has its pixel at `$address`. It changes AX, CX, SI and DI.
#[rustfmt::skip]
macro_rules! lookup {
    ($name:ident, $before:literal, $address:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(concat!(
                r"
            2:  cmp cx, 64
                ja 4f
            3:  jmp word ptr ss:[ecx * 2 + .L", stringify!($name), "]",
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
                jmp word ptr ss:[ecx * 2 + .L", stringify!($name), r" - 2]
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

// BX is the shift, and DX the last offset in the texture.
lookup!(look_up_plain, "", "[bx + si]");
lookup!(look_up_wrapped, "add si, bx\n and si, dx", "[si]");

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
