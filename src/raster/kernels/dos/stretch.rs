//! A strip of a picture at another size, drawn by [lookups](super::lookup).

use core::arch::naked_asm;
use core::mem::offset_of;
use core::ptr;

use blit13_formats::rle::{HEADER, LAST, ROW_TABLE};

use super::super::stretch::Steps;
use super::super::{Part, Pen};
use super::shaded::map_segment;
use super::{Entry, lookup};
use crate::sys::Target;

#[repr(C)]
struct Job {
    columns: Steps,
    rows: Steps,
    span: Entry,
    /// What draws a row that is the same as the one before.
    again: Entry,
    /// For pixels, the offset of the first and their pitch. For runs, their width and 0.
    first_or_width: u16,
    pitch: u16,
    segment: u16,
    map: u16,
    last_row: u16,
}

pub fn strip(target: &mut Target, offset: u16, part: Part, [columns, rows]: [Steps; 2], pen: Pen) {
    let (far, first_or_width, pitch, pen) = match part {
        Part::Pixels(source) => (source.far, source.far.address() & 15, source.pitch as u16, pen),
        Part::Runs(piece, all) => (piece.far, all.size().width, 0, Pen { is_keyed: false, ..pen }),
    };
    let (span, segment, map) = (lookup::choose(pen), far.segment(), map_segment(pen.map));
    let (again, first_or_width) =
        (if pen.is_keyed { span } else { copy_row_before }, first_or_width as u16);
    let mut job =
        Job { columns, rows, span, again, first_or_width, pitch, segment, map, last_row: u16::MAX };
    // SAFETY: the strip is within the target, and the tables have room for it and for the runs' columns.
    unsafe {
        call_loop!(
            stretch_rows,
            ptr::from_mut(&mut job).expose_provenance() as u32,
            target,
            0u16,
            0u16,
            offset
        );
    }
}

/// Under a span routine's return address and SI, the frame starts with these.
const JOB: usize = 0;
const ROUTINE: usize = 2;
const PITCH: usize = 6;
/// The picture's column for each of the strip's.
const COLUMNS: usize = 8;
/// For each of the picture's columns and its right edge, the strip's columns that come before it.
const EDGES: usize = COLUMNS + Part::STRIP as usize * 2;
const FRAME: usize = EDGES + (Part::MOST_RUN_COLUMNS as usize + 2) * 2;

/// In: AX = the job, DI = the offset of the strip's first row.
///
/// DX is the offset of a row, and DS:SI a run. In a mirrored strip the edges count from its right, less one.
/// They always lie within the strip, whatever the steps are.
#[unsafe(naked)]
unsafe extern "C" fn stretch_rows() {
    naked_asm!(
        r"
        sub sp, {frame}
        mov bp, ax
        mov [esp + {job}], ax
        mov es, [bx]
        mov ax, [bx + 4]
        imul ax, [bp + {rows} + {direction}]
        mov [esp + {row_pitch}], ax
        push di
        # Video memory is not read.
        cmp word ptr [bx + 2], 0
        je 2f
        mov eax, [bp + {span}]
        mov [bp + {again}], eax
    2:  mov ds, [bp + {segment}]
        mov gs, [bp + {map}]
        push ss
        pop fs

        # BX = a column of the strip, SI and EDX = the picture's, and DI = its next edge.
        mov ecx, [bp + {count}]
        mov edx, [bp + {fraction}]
        mov si, [bp + {whole}]
        xor ebx, ebx
        mov ax, [bp + {direction}]
        test ax, ax
        jns 2f
        lea bx, [ecx - 1]
    2:  xor edi, edi
        cmp [bp + {pitch}], di
        je 3f
        dec di
    3:  mov [esp + ebx * 2 + 2 + {columns}], si
        cmp di, si
        ja 5f
        cmp si, [bp + {first_or_width}]
        jae 5f
    4:  mov [esp + edi * 2 + 2 + {edges}], bx
        inc di
        cmp di, si
        jbe 4b
    5:  add edx, [bp + {step_fraction}]
        adc si, [bp + {step_whole}]
        add bx, ax
        loop 3b
        jmp 7f
    6:  mov [esp + edi * 2 + 2 + {edges}], bx
        inc di
    7:  cmp di, [bp + {first_or_width}]
        jbe 6b
        pop dx
        xor ebx, ebx

    .Lstretch_row:
        movzx eax, word ptr [bp + {rows} + {whole}]
        mov edi, [bp + {span}]
        cmp ax, [bp + {last_row}]
        jne 2f
        mov edi, [bp + {again}]
    2:  mov [bp + {last_row}], ax
        mov [esp + {routine}], edi
        mov edi, [bp + {rows} + {step_fraction}]
        add [bp + {rows} + {fraction}], edi
        mov di, [bp + {rows} + {step_whole}]
        adc [bp + {rows} + {whole}], di
        cmp word ptr [bp + {pitch}], 0
        jne .Lstretch_pixels
        mov si, [eax * 2 + {row_table}]

    .Lstretch_run:
        mov bx, [si + 6]
        mov bp, [esp + ebx * 2 + {edges}]
        mov bx, [si + 4]
        mov di, [esp + ebx * 2 + {edges}]
        mov cx, bp
        sub cx, di
        jle .Lstretch_mirrored
    2:  lea bp, [esp + ebp * 2 + {columns}]
        add di, dx
        neg bx
        lea bx, [bx + si + {header}]
        push si
        call dword ptr [esp + 2 + {routine}]
        pop si
    3:  mov al, [si + 3]
        test byte ptr [si + 2], {last}
        mov ah, 0
        lea si, [esi + eax * 4 + {header} + 4]
        jz .Lstretch_run
    4:  mov bp, [esp + {job}]
        add dx, [esp + {row_pitch}]
        dec word ptr [bp + {rows} + {count}]
        jnz .Lstretch_row
        add sp, {frame}
        ret

    .Lstretch_mirrored:
        jz 3b
        xchg di, bp
        inc di
        inc bp
        neg cx
        jmp 2b

    .Lstretch_pixels:
        imul ax, [bp + {pitch}]
        add ax, [bp + {first_or_width}]
        mov bx, ax
        mov di, dx
        mov cx, [bp + {count}]
        lea bp, [esp + ecx * 2 + {columns}]
        push si
        call dword ptr [esp + 2 + {routine}]
        pop si
        jmp 4b
        ",
        frame = const FRAME,
        job = const JOB,
        routine = const ROUTINE,
        row_pitch = const PITCH,
        columns = const COLUMNS,
        edges = const EDGES,
        fraction = const offset_of!(Steps, fraction),
        whole = const offset_of!(Steps, whole),
        step_fraction = const offset_of!(Steps, step_fraction),
        step_whole = const offset_of!(Steps, step_whole),
        count = const offset_of!(Steps, count),
        direction = const offset_of!(Steps, direction),
        rows = const offset_of!(Job, rows),
        span = const offset_of!(Job, span),
        again = const offset_of!(Job, again),
        first_or_width = const offset_of!(Job, first_or_width),
        pitch = const offset_of!(Job, pitch),
        segment = const offset_of!(Job, segment),
        map = const offset_of!(Job, map),
        last_row = const offset_of!(Job, last_row),
        row_table = const ROW_TABLE,
        header = const HEADER,
        last = const LAST,
    )
}

/// In place of a lookup. The count's two low bits wait at the top of ECX.
#[unsafe(naked)]
unsafe extern "C" fn copy_row_before() {
    naked_asm!(
        r"
        mov si, di
        sub si, [esp + 6 + {pitch}]
        ror ecx, 2
        .byte 0x26 # es:
        rep movsd
        rol ecx, 2
        .byte 0x26
        rep movsb
        ret
        ",
        pitch = const PITCH,
    )
}
