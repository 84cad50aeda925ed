//! Filling a slab through a span routine. See [`shaded`](super::super::shaded).

use core::mem::offset_of;

use super::super::shaded::Job;
use super::state::{Edge, State};
use super::{MAX_EDGES, STRAIGHT};

/// The ink's pattern points at the job, and BP then does. ESI and EAX are the gradients, and ECX and EDX the
/// fractions of the left edge and the right one.
///
/// Unless an edge strays, DI and BX are the offsets of a span's ends, and the gradients follow the left one.
/// Otherwise EDI and EBX are their columns, and the gradients stay in column 0.
///
/// The frame has 20 bytes of either loop's own. Then come the left slope's fraction, the row's offset,
/// minus the rows left, the offset after the slab, and the edges. That offset takes a dword, so that
/// each row's `pushad` is aligned: on a 486 it would take three times as long.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn rows() {
    sweep_asm!(
        r"
        .macro shaded_row_start
            mov ebp, [di + {down}]
            imul ebp, ecx
            add edx, ebp
            add edx, [di + {values}]
            imul ecx, [di + {down} + 4]
            add eax, ecx
            add eax, [di + {values} + 4]
            movzx ebp, di
            mov ecx, [si + {column}]
        .endm
        .macro shaded_segments
            mov ds, [bp + {segments}]
            mov gs, [bp + {segments} + 4]
        .endm

        pushad
        mov eax, [si + {column}]
        cmp eax, [bx + {column}]
        mov eax, [si + {column} + 4]
        sbb eax, [bx + {column} + 4]
        jl 2f
        xchg si, bx
    2:  push bx
        push si
        push dword ptr [bp + {end_offset}]
        push dword ptr [bp + {offset}]
        push dword ptr [si + {slope}]
        mov di, [bp + {pattern}]
        mov eax, [bx + {slope}]
        mov [di + {right_fraction}], eax
        movzx ecx, word ptr [bp + {end}]
        add cx, [bp + {count}]
        mov ax, [si + {strays}]
        or ax, [bx + {strays}]
        jnz .Lshaded_cut

        # The slopes' whole parts with the pitch, then what each gradient adds without a carry, and with one.
        mov ax, [bx + {slope} + 4]
        add ax, [bp + {pitch}]
        push ax
        mov ax, [si + {slope} + 4]
        add ax, [bp + {pitch}]
        push ax
        .irp axis, 4, 0
        mov eax, [si + {slope} + 4]
        imul eax, [di + {across} + \axis]
        add eax, [di + {down} + \axis]
        push eax
        add eax, [di + {across} + \axis]
        push eax
        .endr
        movzx edx, word ptr [si + {column} + 4]
        mov eax, [di + {across} + 4]
        imul eax, edx
        imul edx, [di + {across}]
        shaded_row_start
        movzx edi, word ptr [si + {column} + 4]
        mov esi, edx
        mov edx, [bx + {column}]
        movzx ebx, word ptr [bx + {column} + 4]
        add di, [esp + 24]
        add bx, [esp + 24]
        shaded_segments
    .Lshaded_row:
        pushad
        sub bx, di
        cmp bx, [bp + {longest}]
        ja 5f
        call dword ptr [bp + {span}]
    2:  popad
        add edx, [bp + {right_fraction}]
        adc bx, [esp + 18]
        add ecx, [esp + 20]
        jc 4f
        add di, [esp + 16]
        add esi, [esp + 4]
        add eax, [esp + 12]
        inc word ptr [esp + 26]
        jnz .Lshaded_row
    3:  mov ds, [bp + {segments} + 2]
        add sp, 28
        pop eax
        sub di, ax
        sub bx, ax
        pop si
        mov [si + {column}], ecx
        mov [si + {column} + 4], di
        pop si
        mov [si + {column}], edx
        mov [si + {column} + 4], bx
        popad
        ret
    4:  adc di, [esp + 16]
        add esi, [esp]
        add eax, [esp + 8]
        inc word ptr [esp + 26]
        jnz .Lshaded_row
        jmp 3b

        # The span is long, or its edges have crossed.
    5:  test bx, bx
        jns 6f
        movsx ecx, bx
        call .Lshaded_move
        neg bx
    6:  call .Lshaded_long
        jmp 2b

    .Lshaded_long:
        movzx ecx, word ptr [bp + {longest}]
        cmp bx, cx
        jbe 2f
        pushad
        mov bx, cx
        call dword ptr [bp + {span}]
        popad
        sub bx, cx
        call .Lshaded_move
        jmp .Lshaded_long
    2:  call dword ptr [bp + {span}]
        ret

        # Moves a span's start on by ECX pixels.
    .Lshaded_move:
        add di, cx
        mov edx, [bp + {across}]
        imul edx, ecx
        add esi, edx
        imul ecx, [bp + {across} + 4]
        add eax, ecx
        ret

        # The slopes' whole parts, the window's columns, and the pitch.
    .Lshaded_cut:
        sub sp, 4
        push dword ptr [bx + {slope} + 4]
        push dword ptr [si + {slope} + 4]
        push dword ptr [bp + {columns}]
        push dword ptr [bp + {pitch}]
        xor eax, eax
        xor edx, edx
        shaded_row_start
        mov edi, [si + {column} + 4]
        mov esi, edx
        mov edx, [bx + {column}]
        mov ebx, [bx + {column} + 4]
        shaded_segments
    2:  pushad
        cmp edi, ebx
        jle 3f
        xchg edi, ebx
    3:  cmp ebx, [esp + 32 + 4]
        jle 3f
        mov ebx, [esp + 32 + 4]
    3:  test edi, edi
        jle 7f
        sub ebx, edi
        jle 5f
        mov edx, [bp + {across}]
        imul edx, edi
        add esi, edx
        mov edx, [bp + {across} + 4]
        imul edx, edi
        add eax, edx
    3:  add di, [esp + 32 + 24]
        cmp bx, [bp + {longest}]
        ja 6f
        call dword ptr [bp + {span}]
    5:  mov ax, [esp + 32]
        add [esp + 32 + 24], ax
        popad
        add esi, [bp + {down}]
        add eax, [bp + {down} + 4]
        add ecx, [esp + 20]
        adc edi, [esp + 8]
        add edx, [bp + {right_fraction}]
        adc ebx, [esp + 12]
        inc word ptr [esp + 26]
        jnz 2b
        mov ds, [bp + {segments} + 2]
        add sp, 32
        pop si
        mov [si + {column}], ecx
        mov [si + {column} + 4], edi
        pop si
        mov [si + {column}], edx
        mov [si + {column} + 4], ebx
        popad
        ret
    6:  call .Lshaded_long
        jmp 5b
    7:  xor edi, edi
        test ebx, ebx
        jg 3b
        jmp 5b
        ",
        values = const offset_of!(Job<u32>, values),
        across = const offset_of!(Job<u32>, across),
        down = const offset_of!(Job<u32>, down),
        right_fraction = const offset_of!(Job<u32>, right_fraction),
        span = const offset_of!(Job<u32>, span),
        longest = const offset_of!(Job<u32>, longest),
        segments = const offset_of!(Job<u32>, segments),
    )
}
