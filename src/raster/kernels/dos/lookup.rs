//! Spans whose pixels are at the offsets in a table.
//!
//! A *lookup* draws ECX pixels from ES:DI on. FS:BP is the end of their table, and DS:BX what its
//! offsets count from. GS is any map. It changes AX, CX, SI, DI and BP.

use core::arch::{asm, naked_asm};
use core::mem::offset_of;

use arrayvec::ArrayVec;

use super::super::shade::Columns;
use super::super::{Pen, Row, Texels};
use super::Entry;
use super::shaded::{Shaded, field};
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
            slots!(stringify!($name), 2, concat!(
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
            slots!(stringify!($name), 1, concat!(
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

/// Lists the offsets in the first quarter of a repeated texture, from a column and a row on.
pub fn offsets<const MOST: usize>(
    list: &mut ArrayVec<u16, MOST>,
    count: usize,
    texels: &Texels,
    start: [u32; 2],
    step: [u32; 2],
) {
    let (count, row_bits) = (count.min(MOST), texels.row_bits());
    let numbers = [
        step[0],
        step[1] << (9 - row_bits),
        start[1] << (9 - row_bits),
        (texels.size().width - 1) * 2,
        list.as_mut_ptr().wrapping_add(count).expose_provenance() as u32,
    ];
    // SAFETY: it fills just so many, which there is room for. EDX and ESI are the column and the row.
    unsafe {
        asm!(
            r"
            push esi
            mov esi, [bx + 8]
            jmp 3f
        2:  shld eax, edx, 9
            and ax, [bx + 12]
            shld eax, esi, cl
            stosw
            add edx, [bx]
            add esi, [bx + 4]
        3:  cmp di, [bx + 16]
            jne 2b
            pop esi
            ",
            out("eax") _,
            in("ebx") &numbers,
            in("ecx") row_bits - 1,
            inout("edx") start[0] => _,
            inout("edi") list.as_mut_ptr() => _,
        );
        list.set_len(count);
    }
}

#[repr(C)]
struct Own {
    /// Where the offset of the window's column 0 would be.
    table: u32,
    /// Twice the last column.
    column_mask: u32,
    row_bits: u32,
}

pub fn fill(to: Shaded, &Columns { texels, first, offsets }: &Columns) {
    let table = (offsets.as_ptr().expose_provenance() as u32).wrapping_sub(first * 2);
    let own =
        Own { table, column_mask: (texels.size().width - 1) * 2, row_bits: texels.row_bits() - 1 };
    // SAFETY: the routine takes those.
    unsafe { to.fill(span, texels.far(), 0, own) }
}

/// The gradients change only from row to row.
#[unsafe(naked)]
unsafe extern "C" fn span() {
    naked_asm!(
        r"
        shr eax, 23
        and ax, [bp + {column_mask}]
        mov edx, ecx
        mov cl, [bp + {row_bits}]
        shld eax, edx, cl
        mov ecx, edi
        mov di, bx
        mov si, [bp + {count}]
        imul si, [bp + {pitch}]
        add si, [bp + {end}]
        sub bx, si
        add bx, cx
        mov bp, [bp + {table}]
        lea bp, [ebp + ebx * 2]
        mov bx, ax
        jmp {plain}
        ",
        table = const field::OWN + offset_of!(Own, table),
        column_mask = const field::OWN + offset_of!(Own, column_mask),
        row_bits = const field::OWN + offset_of!(Own, row_bits),
        count = const field::COUNT,
        pitch = const field::PITCH,
        end = const field::END,
        plain = sym look_up_plain,
    )
}
