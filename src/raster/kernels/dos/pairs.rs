//! Spans of a repeated texture. See [`Pairs`].

use core::arch::{asm, naked_asm};
use core::mem::{MaybeUninit, offset_of};

use super::super::shade::Pairs;
use super::shaded::{Shaded, field};

#[repr(C)]
struct Own {
    /// The offset for each pair, from the last of a span back.
    list: u32,
    longest: u32,
    /// Twice the last column.
    column_mask: u32,
    /// The bits of a row's number, before the texture was repeated.
    row_bits: u32,
}

#[inline]
pub fn fill(to: Shaded, &Pairs { texels, longest }: &Pairs) {
    let mut room = MaybeUninit::<[u16; Pairs::LONGEST as usize / 2]>::uninit();
    let list = room.as_mut_ptr().expose_provenance() as u32;
    let (column_mask, row_bits) = ((texels.size().width - 1) * 2, texels.row_bits() - 1);
    let [columns, rows] = &to.gradients;
    let numbers = [columns.across << 1, rows.across << 1, column_mask, list + longest];
    // SAFETY: there is room for the list, and the routine takes it. EDX and ESI are the column and the row.
    unsafe {
        asm!(
            r"
            push esi
            mov esi, eax
        2:  sub edx, [bx]
            sub esi, [bx + 4]
            shld eax, edx, 9
            and ax, [bx + 8]
            shld eax, esi, cl
            stosw
            cmp di, [bx + 12]
            jne 2b
            pop esi
            ",
            inout("eax") Pairs::ROUNDING << (8 - row_bits) => _,
            in("ebx") &numbers,
            in("ecx") row_bits,
            inout("edx") Pairs::ROUNDING => _,
            inout("edi") list => _,
        );
        to.fill(span, texels.far(), 0, Own { list, longest, column_mask, row_bits });
    }
}

/// DI is the end of the span, SI and EDX the texels for that pixel and the next, and BP the list.
#[unsafe(naked)]
unsafe extern "C" fn span() {
    naked_asm!(
        concat!(
            r"
        2:  cmp di, [bp + {longest}]
            ja 4f
        3:  xchg ebx, edi
            add edi, ebx
            mov edx, [bp + {across}]
            imul edx, edi
            add edx, eax
            mov eax, [bp + {across} + 4]
            imul eax, edi
            add eax, ecx
            mov cl, [bp + {row_bits}]
            shld esi, edx, 9
            and si, [bp + {column_mask}]
            shld esi, eax, cl
            add edx, [bp + {across}]
            add eax, [bp + {across} + 4]
            shr edx, 23
            and dx, [bp + {column_mask}]
            shld edx, eax, cl
            mov ebp, [bp + {list}]
            jmp word ptr ss:[ebx * 2 + .Lpairs]
            ",
            slots!(
                "pairs",
                2,
                r"
                mov bx, [bp + .Lback - 2]
                mov al, [bx + si]
                mov ah, [ebx + edx]
                mov es:[di - .Lback], ax
                "
            ),
            r"
            ret
        .Lpairs_odd:
            movzx ecx, word ptr [ebp + ebx - 1]
            mov al, [ecx + edx]
            mov cx, di
            sub cx, bx
            mov es:[ecx], al
            jmp word ptr ss:[ebx * 2 + .Lpairs - 2]
        4:  pushad
            mov edi, [bp + {longest}]
            call 3b
            popad
            add ebx, [bp + {longest}]
            sub edi, [bp + {longest}]
            jmp 2b
            "
        ),
        across = const field::ACROSS,
        list = const field::OWN + offset_of!(Own, list),
        longest = const field::OWN + offset_of!(Own, longest),
        column_mask = const field::OWN + offset_of!(Own, column_mask),
        row_bits = const field::OWN + offset_of!(Own, row_bits),
    )
}
