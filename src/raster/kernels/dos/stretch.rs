//! A picture at another size. It is drawn in strips, each with a table of its columns.

use core::arch::naked_asm;
use core::mem::offset_of;
use core::ptr;

use blit13_formats::rle::{HEADER, LAST, ROW_TABLE};

use super::super::stretch::Steps;
use super::super::{Part, Pen};
use super::shaded::map_segment;
use crate::sys::{LOAD_SEGMENT, Target};

/// The widest strip. One also ends at each 256th column of the picture, so that its table is of bytes.
const STRIP: usize = 320;

#[repr(C)]
struct Frame {
    /// Where the steps are.
    across: u16,
    down: u16,
    /// For runs, their width and 0. For pixels, 0 and their pitch.
    width: u16,
    pitch: u16,
    /// The target's pitch, with the sign of the rows' direction.
    row_step: i32,
    /// The offset of the strip's first edge, in its first row.
    offset: u32,
    /// The picture's next row, and what a row of the target adds to it.
    fraction: u32,
    step_fraction: u32,
    row: u16,
    step_row: u16,
    rows_left: u16,
    target: u16,
    /// What `next` is for a row that is not like the last. It starts with the routine for one row.
    fresh: [u16; 2],
    /// The routines for two rows that are alike, and for one that is like the last.
    twice: u16,
    copy: u16,
    /// Where the next row goes on to, and where it does if the one after is like it.
    next: [u16; 2],
    /// What those are for a row that is like the last.
    repeat: [u16; 2],
    /// In the table of columns: the strip's first edge and its right one. Then its width.
    from: u16,
    right: u16,
    count: u16,
    /// For pixels, the offset of their first, and of the strip's first in their top row.
    start: u16,
    first: u16,
    /// What is left of a long span.
    rest: u16,
    /// What a row of pixels has in place of a run's flags.
    last: u16,
    /// The low byte of the picture's column, for each of the strip's.
    columns: [u8; STRIP],
    /// For each column of runs and their right edge, its place in that table.
    edges: [u16; (Part::MOST_RUN_COLUMNS as usize + 1).next_multiple_of(256)],
}

/// The offset is that of the edge that the columns start at, in the first row. It uses up the columns.
#[inline]
pub fn draw(
    target: &mut Target,
    offset: u32,
    part: &Part,
    columns: &mut Steps,
    rows: &Steps,
    pen: Pen,
) {
    let (far, sizes, kind) = match *part {
        Part::Runs(piece, width) => (piece.far, width, 0),
        Part::Pixels(source) => (source.far, source.pitch << 16, if pen.is_keyed { 4 } else { 2 }),
    };
    let steps =
        ptr::from_ref(rows).expose_provenance() << 16 | ptr::from_mut(columns).expose_provenance();
    let pen = pen.map.map_or(kind, |_| u32::from(map_segment(pen.map)) << 16 | (kind + 1));
    // SAFETY: the area is within the target, and the frame has room for the runs' columns.
    unsafe { call_loop!(stretch with pen, far.address(), target, steps as u32, sizes, offset) }
}

/// Assembly that finds the place of the run at DX in the table of columns: its end in BP, and its length
/// in EAX. In a mirrored strip those are its start, and minus its length.
#[rustfmt::skip]
macro_rules! place_run {
    ($name:literal) => {
        concat!(
            r"
        .L", $name, r"_next:
            movzx ax, byte ptr [edx + 3]
            lea dx, [edx + eax * 4 + {header} + 4]
        .L", $name, r"_runs:
            mov si, [edx + 6]
            mov bp, [esp + esi * 2 + {edges}]
            mov si, [edx + 4]
            mov eax, ebp
            sub ax, [esp + esi * 2 + {edges}]
            "
        )
    };
}

/// Assembly that takes the pixels of row SI as one run, and goes on to `.L$name_span`.
#[rustfmt::skip]
macro_rules! place_pixels {
    ($name:literal) => {
        concat!(
            r"
        .L", $name, r"_pixels:
            imul si, [esp + {pitch}]
            add si, [esp + {first}]
            mov bp, [esp + {right}]
            movzx eax, word ptr [esp + {count}]
            lea dx, [esp + {last} - 2]
            jmp .L", $name, r"_span
            "
        )
    };
}

/// Assembly for the routines `.L$name_runs` and `.L$name_pixels`, which draw a row by some [`slots!`]. Those
/// keep the flags, of which zero says that another run follows, and carry that more of this one does.
#[rustfmt::skip]
macro_rules! row_routines {
    ($name:literal, $most:literal, $slots:expr) => {
        concat!(
            place_pixels!($name),
            r"
        .L", $name, r"_long:
            test ax, ax
            js 2f
            sub ax, ", $most, r"
            mov [esp + {rest}], ax
            stc
            jmp word ptr ss:[.L", $name, " + ", $most, r" * 2]
        2:  sub bp, ax
            neg ax
            jmp .L", $name, r"_span
            ",
            place_run!($name),
            r"
            lea si, [edx + {header}]
            sub si, [edx + 4]
        .L", $name, r"_span:
            cmp ax, ", $most, r"
            ja .L", $name, r"_long
            test byte ptr fs:[edx + 2], {last_run}
            jmp word ptr ss:[eax * 2 + .L", $name, "]",
            $slots,
            r"
            ja .Lstretch_row_end
            jz .L", $name, r"_next
            sub bp, ", $most, r"
            mov ax, [esp + {rest}]
            jmp .L", $name, r"_span
            "
        )
    };
}

/// The same for a pen that draws every pixel, and stores words. `$fetch` is an assembler macro that takes a
/// byte register and its distance from the span's end. `$rows` are the registers of the rows that it goes to.
#[rustfmt::skip]
macro_rules! opaque_routines {
    ($name:literal, $most:literal, $fetch:literal, $rows:literal) => {
        concat!(
            ".L", $name, r"_odd:
            .set .Lback, 1
            ", $fetch, r" bl, 1
            stretch_store bl, ", $rows, r"
            lea bp, [bp - 1]
            jmp word ptr ss:[eax * 2 + .L", $name, " - 2]",
            row_routines!($name, $most, slots!($name, 2 of $most, concat!(
                $fetch, " al, .Lback\n", $fetch, " ah, (.Lback-1)\n stretch_store ax, ", $rows
            )))
        )
    };
}

#[rustfmt::skip]
macro_rules! keyed_routines {
    ($name:literal, $map:literal) => {
        row_routines!($name, 32, slots!($name, 1 of 32,
            concat!("stretch_pixel cl, .Lback\n jcxz 1f\n", $map, "\n stretch_store cl, 1\n 1:")
        ))
    };
}

/// `naked_asm!` in which some fields of the frame have their own names.
macro_rules! with_frame {
    ($($code:expr),* ; $($field:ident),* ; $($operands:tt)*) => {
        naked_asm!($($code,)* $($field = const offset_of!(Frame, $field),)* $($operands)*)
    };
}

/// In: EAX = the part's address, ECX = the steps, EDX = the width and the pitch, EDI = the offset, and ESI = any
/// map's segment over the row of `.Lstretch_pens`.
///
/// While a row is drawn, BP is the end of a span in the table of columns, and EDI what makes that its offset in
/// the target. ECX is the same for the upper of two rows, and is otherwise zero. FS:DX is the run, DS:SI its
/// column 0, and BH the high byte of the strip's columns. Every edge lies within the strip, whatever the
/// columns' steps are.
#[unsafe(naked)]
unsafe extern "C" fn stretch() {
    with_frame!(
        r"
        .macro stretch_pixel to, back
            mov bl, [bp - \back]
            mov \to, [bx + si]
        .endm
        .macro stretch_mapped to, back
            stretch_pixel cl, \back
            mov \to, gs:[ecx]
        .endm
        .macro stretch_store from, rows
            .if \rows == 2
            mov es:[ebp + ecx - .Lback], \from
            .endif
            mov es:[bp + di - .Lback], \from
        .endm

        sub sp, {frame}
        mov [esp + {offset}], edi
        mov [esp + {across}], ecx
        mov [esp + {width}], edx
        shld edx, esi, 16
        mov gs, dx
        lea si, [esi * 8 + .Lstretch_pens]
        lea di, [esp + {fresh}]
        movsd
        movsd
        ",
        split_address!(),
        r"
        mov [esp + {start}], si
        mov si, ax
        mov di, [esp + {down}]
        mov ax, [bx]
        mov [esp + {target}], ax
        movzx eax, word ptr [bx + 4]
        imul eax, [di + {direction}]
        mov [esp + {row_step}], eax
        # Video memory is not read.
        mov eax, dword ptr [.Lstretch_copies]
        cmp word ptr [bx + 2], 0
        je 2f
        mov eax, [esp + {fresh}]
    2:  mov [esp + {repeat}], eax
        mov ds, si
        mov fs, si

        # Rounding a fraction up makes the rows exact.
        .macro stretch_divide dividend, whole, fraction
            mov eax, ss:[di + \dividend]
            xor edx, edx
            div dword ptr ss:[di + {run}]
            mov [esp + \whole], ax
            xor eax, eax
            div dword ptr ss:[di + {run}]
            inc eax
            mov [esp + \fraction], eax
        .endm
        stretch_divide {rise}, {step_row}, {step_fraction}

    .Lstretch_strip:
        stretch_divide {at}, {row}, {fraction}
        mov ax, ss:[di + {first_pixel}]
        add [esp + {row}], ax
        mov ax, ss:[di + {steps}]
        mov [esp + {rows_left}], ax
        mov eax, [esp + {fresh}]
        mov [esp + {next}], eax

        # BX = the picture's column, and DX what is left of it, which a column of the strip takes AX from and
        # one of the picture adds SI to. EDI is -1 if the strip is mirrored, and otherwise 0.
        mov di, [esp + {across}]
        mov eax, ss:[di + {at}]
        mov esi, ss:[di + {run}]
        xor edx, edx
        div esi
        not dx
        add dx, si
        add ax, ss:[di + {first_pixel}]
        movzx ebx, ax
        cmp word ptr [esp + {pitch}], 0
        je 2f
        add bx, [esp + {start}]
        mov [esp + {first}], bx
        mov word ptr [esp + {last}], {last_run}
        xor bx, bx
        push ss
        pop fs
    2:  cmp bx, [esp + {width}]
        ja .Lstretch_done
        lea ebp, [esp + {columns}]
        cmp word ptr ss:[di + {direction}], 0
        jg 2f
        add bp, {strip}
    2:  mov [esp + {from}], bp
        mov ax, bp
        lea di, [esp + {edges}]
        lea cx, [bx + 1]
        rep stosw
        mov di, [esp + {across}]
        mov ax, ss:[di + {rise}]
        mov cx, ss:[di + {steps}]
        mov edi, ss:[di + {direction}]
        sar edi, 1
        cmp cx, {strip}
        jbe 4f
        mov cx, {strip}
        jmp 4f
    2:  sub dx, ax
        jnc 4f
    3:  inc bl
        jz 5f
        mov [esp + ebx * 2 + {edges}], bp
        add dx, si
        jnc 3b
    4:  mov [bp + di], bl
        lea bp, [ebp + edi * 2 + 1]
        loop 2b
        inc bl
    5:  dec bl
        mov cx, [esp + {width}]
        sub cx, bx
        jbe 2f
        mov ax, bp
        lea di, [esp + ebx * 2 + {edges} + 2]
        rep stosw

    2:  movzx ecx, word ptr [esp + {from}]
        mov edi, [esp + {offset}]
        sub edi, ecx
        mov [esp + {right}], bp
        lea eax, [edi + ebp]
        mov [esp + {offset}], eax
        sub bp, cx
        jnc 2f
        mov [esp + {right}], cx
        neg bp
    2:  mov [esp + {count}], bp
        mov es, [esp + {target}]
        xor ecx, ecx
        xor edx, edx
        xor esi, esi
        jmp 2f

    .Lstretch_row_end:
        add edi, [esp + {row_step}]
        dec word ptr [esp + {rows_left}]
        jz .Lstretch_strip_end
    2:  mov si, [esp + {row}]
        mov dx, [esi * 2 + {row_table}]
        mov bp, [esp + {step_row}]
        mov eax, [esp + {step_fraction}]
        add [esp + {fraction}], eax
        adc bp, 0
        jz 3f
        add [esp + {row}], bp
        jmp word ptr [esp + {next}]

        # The row after this is like it.
    3:  jmp word ptr [esp + {next} + 2]
    .Lstretch_pair:
        dec word ptr [esp + {rows_left}]
        jz 6f
        mov ecx, edi
        add edi, [esp + {row_step}]
        add [esp + {fraction}], eax
        jnc 4f
        inc word ptr [esp + {row}]
        jmp word ptr [esp + {twice}]
    4:  mov eax, [esp + {repeat}]
        mov [esp + {next}], eax
        jmp word ptr [esp + {twice}]
    .Lstretch_last_copy:
        mov eax, [esp + {fresh}]
        mov [esp + {next}], eax
    .Lstretch_another_copy:
        jmp word ptr [esp + {copy}]
    6:  inc word ptr [esp + {rows_left}]
    .Lstretch_single:
        mov eax, [esp + {repeat}]
        mov [esp + {next}], eax
        jmp word ptr [esp + {fresh}]

    .Lstretch_strip_end:
        movzx eax, word ptr [esp + {count}]
        mov di, [esp + {across}]
        sub ss:[di + {steps}], ax
        jz .Lstretch_done
        imul eax, ss:[di + {rise}]
        add ss:[di + {at}], eax
        mov di, [esp + {down}]
        push ss
        pop es
        jmp .Lstretch_strip
    .Lstretch_done:
        add sp, {frame}
        ret
        ",
        place_pixels!("stretch_copy"),
        place_run!("stretch_copy"),
        r"
        jnc .Lstretch_copy_span
        sub bp, ax
        neg ax
        # The count's two low bits wait at the top of ECX.
    .Lstretch_copy_span:
        mov ecx, eax
        add di, bp
        sub di, ax
        mov si, di
        sub si, [esp + {row_step}]
        ror ecx, 2
        .byte 0x26 # es:
        rep movsd
        rol ecx, 2
        .byte 0x26
        rep movsb
        sub di, bp
        test byte ptr fs:[edx + 2], {last_run}
        jz .Lstretch_copy_next
        jmp .Lstretch_row_end
        ",
        opaque_routines!("stretch_once", 64, "stretch_pixel", 1),
        opaque_routines!("stretch_twice", 64, "stretch_pixel", 2),
        opaque_routines!("stretch_mapped", 32, "stretch_mapped", 1),
        keyed_routines!("stretch_keyed", ""),
        keyed_routines!("stretch_both", "mov cl, gs:[ecx]"),
        r"
        .pushsection .rodata.stretch_pens
        .balign 4
    .Lstretch_pens:
        .irp kind, runs, pixels
        .word .Lstretch_once_\kind, .Lstretch_pair, .Lstretch_twice_\kind, .Lstretch_copy_\kind
        .word .Lstretch_mapped_\kind, .Lstretch_single, 0, .Lstretch_copy_\kind
        .endr
        .word .Lstretch_keyed_pixels, .Lstretch_single, 0, .Lstretch_keyed_pixels
        .word .Lstretch_both_pixels, .Lstretch_single, 0, .Lstretch_both_pixels
    .Lstretch_copies:
        .word .Lstretch_last_copy, .Lstretch_another_copy
        .popsection
        ";
        across, down, width, pitch, start, row_step, offset, fraction, step_fraction, row, step_row,
        rows_left, target, fresh, twice, copy, next, repeat, from, right, count, first, rest, last,
        columns, edges;
        first_pixel = const offset_of!(Steps, first),
        at = const offset_of!(Steps, at),
        rise = const offset_of!(Steps, rise),
        run = const offset_of!(Steps, run),
        steps = const offset_of!(Steps, count),
        direction = const offset_of!(Steps, direction),
        load_segment = sym LOAD_SEGMENT,
        frame = const size_of::<Frame>(),
        strip = const STRIP,
        row_table = const ROW_TABLE,
        header = const HEADER,
        last_run = const LAST,
    )
}
