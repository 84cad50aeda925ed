//! Spans of a repeated texture. See [`Pairs`].

use core::arch::{asm, naked_asm};
use core::mem::{MaybeUninit, offset_of};

use super::super::shade::Pairs;
use super::shaded::{Job, Shaded, field};

#[repr(C)]
struct Own {
    longest: u32,
    /// Twice the last column.
    column_mask: u32,
    /// The bits of a row's number, before the texture was repeated.
    row_bits: u32,
    /// The offset for each pair, from the last of a span back.
    list: MaybeUninit<[u16; Pairs::LONGEST as usize / 2]>,
}

const LONGEST: usize = field::OWN + offset_of!(Own, longest);
const COLUMN_MASK: usize = field::OWN + offset_of!(Own, column_mask);
const ROW_BITS: usize = field::OWN + offset_of!(Own, row_bits);
const LIST: usize = field::OWN + offset_of!(Own, list);

#[inline]
pub fn fill(to: Shaded, &Pairs { texels, longest }: &Pairs) {
    let (column_mask, row_bits) = ((texels.size().width - 1) * 2, texels.row_bits() - 1);
    let own = Own { longest, column_mask, row_bits, list: MaybeUninit::uninit() };
    // SAFETY: the routine takes those, once the list is made.
    unsafe { to.prepare_and_fill(span, (texels.far(), 0), own, list_offsets) }
}

/// EDX is half the column, ESI the row, EBP its step for a pair, and CH the pixels that are left.
#[inline]
fn list_offsets(job: &mut Job<Own>) {
    // SAFETY: there is room for the longest list.
    unsafe {
        asm!(
            r"
            pushad
            mov edx, {rounding} / 2
            mov cl, [bx + {row_bits}]
            mov ch, [bx + {longest}]
            mov esi, {rounding} << 8
            shr esi, cl
            mov ebp, [bx + {across} + 4]
            add ebp, ebp
            lea di, [bx + {list}]
        2:  sub edx, [bx + {across}]
            sub esi, ebp
            shld eax, edx, 10
            and ax, [bx + {column_mask}]
            shld eax, esi, cl
            stosw
            sub ch, 2
            jnz 2b
            popad
            nop
            ",
            rounding = const Pairs::ROUNDING,
            across = const field::ACROSS,
            list = const LIST,
            longest = const LONGEST,
            column_mask = const COLUMN_MASK,
            row_bits = const ROW_BITS,
            in("ebx") job,
        );
    }
}

/// DI is the end of the span, and SI and EDX the texels for that pixel and the next.
#[unsafe(naked)]
unsafe extern "C" fn span() {
    naked_asm!(
        in_stretches!(
            r"
            xchg ebx, edi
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
            jmp word ptr ss:[ebx * 2 + .Lpairs]
            ",
            slots!(
                "pairs",
                2 of 128,
                r"
                mov bx, [bp + {list} + .Lback - 2]
                mov al, [bx + si]
                mov ah, [ebx + edx]
                mov es:[di - .Lback], ax
                "
            ),
            r"
            ret
        .Lpairs_odd:
            movzx ecx, word ptr [ebp + ebx + {list} - 1]
            mov al, [ecx + edx]
            mov cx, di
            sub cx, bx
            mov es:[ecx], al
            jmp word ptr ss:[ebx * 2 + .Lpairs - 2]
            "
        ),
        across = const field::ACROSS,
        list = const LIST,
        longest = const LONGEST,
        column_mask = const COLUMN_MASK,
        row_bits = const ROW_BITS,
    )
}
