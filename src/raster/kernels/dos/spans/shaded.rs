//! Filling a slab through a span routine. See [`shaded`](super::super::shaded).

use core::mem::offset_of;

use super::super::shaded::{Job, Slab, field};
use super::state::{Edge, State};
use super::{MAX_EDGES, STRAIGHT};

/// The ink's pattern points at the job, and BP then does. EBX and EDI are the offsets of a span's ends,
/// ESI and EDX their fractions, and EAX and ECX the gradients. Unless an edge leaves the window, nothing is
/// cut.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn rows() {
    sweep_asm!(
        r"
        push bp
        push bx
        push si
        mov eax, [si + {column}]
        cmp eax, [bx + {column}]
        mov eax, [si + {column} + 4]
        sbb eax, [bx + {column} + 4]
        jl 2f
        xchg si, bx
    2:  push bx
        push si
        mov di, [bp + {pattern}]
        mov eax, [di + {job_pitch}]
        .set .Lshaded_slope, {slopes}
        .irp edge, si, bx
        mov ecx, [\edge + {slope}]
        mov [di + .Lshaded_slope], ecx
        mov ecx, [\edge + {slope} + 4]
        add ecx, eax
        mov [di + .Lshaded_slope + 4], ecx
        .set .Lshaded_slope, .Lshaded_slope + 8
        .endr
        mov cx, [si + {column} + 6]
        or cx, [bx + {column} + 6]
        or cx, [si + {strays}]
        or cx, [bx + {strays}]
        mov [di + {is_cut}], cx
        mov ecx, [bp + {columns}]
        mov [di + {job_columns}], ecx

        movsx ecx, word ptr [bp + {count}]
        mov [di + {job_count}], ecx
        imul eax, ecx
        movzx edx, word ptr [bp + {offset}]
        sub eax, edx
        neg eax
        mov [di + {job_end}], eax
        add cx, [bp + {end}]
        movzx ecx, cx
        movzx ebp, di
        mov eax, [bp + {down}]
        imul eax, ecx
        add eax, [bp + {values}]
        imul ecx, [bp + {down} + 4]
        add ecx, [bp + {values} + 4]
        mov edi, [bx + {column} + 4]
        add edi, edx
        add edx, [si + {column} + 4]
        mov esi, [si + {column}]
        mov ebx, [bx + {column}]
        xchg ebx, edx
        mov ds, [bp + {segments}]
        mov gs, [bp + {segments} + 4]

        .macro shaded_next row
            popad
            add esi, [bp + {slopes}]
            adc ebx, [bp + {slopes} + 4]
            add edx, [bp + {slopes} + 8]
            adc edi, [bp + {slopes} + 12]
            add eax, [bp + {down}]
            add ecx, [bp + {down} + 4]
            inc dword ptr [bp + {job_count}]
            jnz \row
        .endm
        cmp word ptr [bp + {is_cut}], 0
        jne .Lshaded_cut
    .Lshaded_whole:
        pushad
        sub edi, ebx
        jle 4f
    2:  call dword ptr [bp + {span}]
    3:  shaded_next .Lshaded_whole

    .Lshaded_done:
        mov ds, [bp + {segments} + 2]
        sub ebx, [bp + {job_end}]
        sub edi, [bp + {job_end}]
        pop bp
        mov [bp + {column}], esi
        mov [bp + {column} + 4], ebx
        pop bp
        mov [bp + {column}], edx
        mov [bp + {column} + 4], edi
        pop si
        pop bx
        pop bp
        ret

    4:  jz 3b
        add ebx, edi
        neg edi
        jmp 2b

    .Lshaded_cut:
        pushad
        cmp ebx, edi
        jle 2f
        xchg ebx, edi
    2:  mov esi, [bp + {job_count}]
        imul esi, [bp + {job_pitch}]
        add esi, [bp + {job_end}]
        cmp ebx, esi
        jge 2f
        mov ebx, esi
    2:  add esi, [bp + {job_columns}]
        cmp edi, esi
        jle 2f
        mov edi, esi
    2:  sub edi, ebx
        jle 3f
        call dword ptr [bp + {span}]
    3:  shaded_next .Lshaded_cut
        jmp .Lshaded_done
        ",
        values = const offset_of!(Job<u32>, values),
        down = const offset_of!(Job<u32>, down),
        span = const offset_of!(Job<u32>, span),
        segments = const offset_of!(Job<u32>, segments),
        job_pitch = const field::PITCH,
        job_count = const field::COUNT,
        job_end = const field::END,
        slopes = const field::SLAB + offset_of!(Slab, slopes),
        job_columns = const field::SLAB + offset_of!(Slab, columns),
        is_cut = const field::SLAB + offset_of!(Slab, is_cut),
    )
}
