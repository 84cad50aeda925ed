//! Spans of a repeated texture. See [`Pairs`].

use core::arch::{asm, naked_asm};
use core::mem::{MaybeUninit, offset_of};

use super::super::shade::Pairs;
use super::shaded::{Job, Routine, Shaded, field};

#[repr(C)]
struct Own {
    /// Twice the last column.
    column_mask: u32,
    /// The bits of a row's number, before the texture was repeated.
    row_bits: u32,
    /// The offset for each pair, from the first of a span on.
    list: MaybeUninit<[u16; Pairs::LONGEST as usize / 2]>,
}

const COLUMN_MASK: usize = field::OWN + offset_of!(Own, column_mask);
const ROW_BITS: usize = field::OWN + offset_of!(Own, row_bits);
const LIST: usize = field::OWN + offset_of!(Own, list);

#[inline]
pub fn fill(to: Shaded, &Pairs { texels, longest }: &Pairs) {
    let (column_mask, row_bits) = ((texels.size().width - 1) * 2, texels.row_bits() - 1);
    let own = Own { column_mask, row_bits, list: MaybeUninit::uninit() };
    // SAFETY: the routine takes those, once the list is made.
    unsafe { to.prepare_and_fill(Routine(span, longest), (texels.far(), 0), own, list_offsets) }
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
        2:  shld eax, edx, 10
            and ax, [bx + {column_mask}]
            shld eax, esi, cl
            stosw
            add edx, [bx + {across}]
            add esi, ebp
            sub ch, 2
            jnz 2b
            popad
            nop
            ",
            rounding = const Pairs::ROUNDING,
            across = const field::ACROSS,
            list = const LIST,
            longest = const field::LONGEST,
            column_mask = const COLUMN_MASK,
            row_bits = const ROW_BITS,
            in("ebx") job,
        );
    }
}

/// EDX and SI are the texels of its first two pixels. It is drawn from right to left.
#[unsafe(naked)]
unsafe extern "C" fn span() {
    naked_asm!(
        r"
        mov cl, [bp + {row_bits}]
        shld edx, esi, 9
        and edx, [bp + {column_mask}]
        shld edx, eax, cl
        add esi, [bp + {across}]
        add eax, [bp + {across} + 4]
        shr esi, 23
        and si, [bp + {column_mask}]
        shld esi, eax, cl
        jmp word ptr ss:[ebx * 2 + .Lpairs]
        ",
        slots!(
            "pairs",
            2 of 128,
            r"
            mov bx, [bp + {list} + .Lback - 2]
            mov al, [ebx + edx]
            mov ah, [bx + si]
            mov es:[di + .Lback - 2], ax
            "
        ),
        r"
        ret
    .Lpairs_odd:
        movzx eax, word ptr [ebp + ebx + {list} - 1]
        mov al, [eax + edx]
        mov es:[bx + di - 1], al
        jmp word ptr ss:[ebx * 2 + .Lpairs - 2]
        ",
        across = const field::ACROSS,
        list = const LIST,
        column_mask = const COLUMN_MASK,
        row_bits = const ROW_BITS,
    )
}
