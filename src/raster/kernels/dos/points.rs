//! Many single pixels.

use core::arch::{asm, naked_asm};
use core::mem::offset_of;

use super::super::{Canvas, DirtyCells};
use crate::colour::Index;
use crate::geometry::{Point, Window};

type Dot = (Point, Index);

const _: () = assert!(offset_of!(Point, x) == 0 && offset_of!(Point, y) == 2);

/// The window must not be empty, nor the list.
pub fn plot(canvas: &mut Canvas<Index>, points: &[Dot]) {
    let Window { left, top, right, bottom } = canvas.edges;
    let packed = |x: i32, y: i32| (y << 16).wrapping_add(x);
    // SAFETY: the canvas is in reach, and the loop writes only within its window.
    unsafe {
        asm!(
            "pushad",
            "call {}",
            "popad",
            restore_segments!(),
            sym plot_points,
            in("eax") points.len(),
            in("ebx") canvas,
            in("ecx") packed(-left, -top),
            in("edx") packed(0x8000 - right, 0x8000 - bottom),
            in("edi") points.as_ptr(),
        );
    }
}

/// In: AX points at DI. Added to a point that is in the window, ECX and EDX leave the top bit of both
/// halves clear.
///
/// BP is the list, with minus the turns of four points on top of EBP. ESI is the dirty cells if there are
/// any, and otherwise the origin, with the pitch on the stack.
#[unsafe(naked)]
unsafe extern "C" fn plot_points() {
    naked_asm!(
        concat!(
            r"
            mov es, [bx]
            push word ptr [bx", at!(step), r"
            neg eax
            mov esi, eax
            and eax, 3
            sar esi, 2
            shl esi, 16
            imul ebp, eax, -{size}
            movzx edi, di
            add ebp, edi
            add ebp, esi
            movzx esi, word ptr [bx", at!(dirty), r"
            test si, si
            jz 2f
            cmp word ptr [esp], {width}
            jne 2f
            cmp dword ptr [bx", at!(origin), r", 0
            jne 2f
            jmp word ptr [eax * 2 + .Lpoints_entries_1]
        2:  mov si, [bx", at!(origin), r"
            jmp word ptr [eax * 2 + .Lpoints_entries_0]

            .irp tracked, 0, 1
            .pushsection .rodata.points_entries
            .balign 2
        .Lpoints_entries_\tracked:
            .popsection
        3:
            .irp point, 0, 1, 2, 3
        2:  mov ebx, [bp + \point * {size} + {at}]
            lea eax, [ebx + ecx]
            lea edi, [ebx + edx]
            or eax, edi
            test eax, 0x80008000
            jnz 1f
            mov al, [bp + \point * {size} + {colour}]
            .if \tracked
            imul di, word ptr [bp + \point * {size} + {at} + 2], {width}
            mov es:[bx + di], al
            movzx edi, word ptr [bp + \point * {size} + {at} + 2]
            and di, -4
            shr bx, 2
            bts word ptr [esi + edi * 4], bx
            .else
            mov di, [bp + \point * {size} + {at} + 2]
            imul di, [esp]
            add di, si
            mov es:[bx + di], al
            .endif
        1:
            .pushsection .rodata.points_entries
            .word 2b
            .popsection
            .endr
            add ebp, 0x10000 + 4 * {size}
            jnc 3b
            pop ax
            ret
            .endr
            "
        ),
        size = const size_of::<Dot>(),
        at = const offset_of!(Dot, 0),
        colour = const offset_of!(Dot, 1),
        width = const DirtyCells::WIDTH,
    )
}
