//! Run-length sprites as threaded code: each routine copies one run, then jumps through a table
//! to the routine for the next. See `blit13_formats::rle` for the data.
//!
//! A routine starts with DS:SI at the run's pixels, ES:DI at their place, and CH zero.

use core::arch::naked_asm;

use blit13_formats::rle::{END, LAST, ROW_TABLE};

use super::super::{Canvas, Picture, Piece};
use super::mark::mark_cells;
use crate::colour::Pixel;
use crate::geometry::Place;
use crate::sys::LOAD_SEGMENT;

/// Assembly for all the routines of the loop `$name`, and their table. Each ends in the
/// assembler macro `$name_next`, which takes the padding after the pixels and whether the run
/// was last in its row. `$aligns` says whether long runs start their bulk on an even address.
#[rustfmt::skip]
macro_rules! routines {
    ($name:literal, $aligns:literal) => {
        concat!(
            r"
            .macro ", $name, r"_odd_bytes count
                .if \count & 2
                movsw
                .endif
                .if \count & 1
                movsb
                .endif
            .endm

            .irp odd, 0, 1, 2, 3
            .irp last, 0, 1
            .if ", $aligns, r"
        2:  movsb
            .if \odd == 0
            dec cx
            .endif
            rep movsd
            ", $name, r"_odd_bytes (\odd+3)
            jmp 4f
        .L", $name, r"_5\odd\last:
            mov cl, [si - 5]
            test di, 1
            jnz 2b
            rep movsd
            jmp .L", $name, r"_0\odd\last
            .else
        .L", $name, r"_5\odd\last:
            .endif
        .L", $name, r"_4\odd\last:
            mov cl, [si - 5]
            rep movsd
            ", $name, r"_odd_bytes \odd
            ", $name, r"_next (4-\odd), \last
        .L", $name, r"_3\odd\last:
            movsd
        .L", $name, r"_2\odd\last:
            movsd
        .L", $name, r"_1\odd\last:
            movsd
        .L", $name, r"_0\odd\last:
            ", $name, r"_odd_bytes \odd
        4:  ", $name, r"_next (4-\odd), \last
            .endr
            .endr

            .pushsection .rodata.", $name, r"_routines
            .balign 2
        .L", $name, r"_routines:
            .irp method, 0, 1, 2, 3, 4, 5
            .irp odd, 0, 1, 2, 3
            .irp last, 0, 1
            .word .L", $name, r"_\method\odd\last
            .endr
            .endr
            .endr
            .popsection
            "
        )
    };
}

pub fn runs<P: Pixel>(canvas: &mut Canvas<P>, picture: &Picture<P>, at: Place) {
    // SAFETY: the canvas takes the picture. The encoder keeps each run within its frame.
    unsafe { enter!(canvas, at, clip_runs with picture) }
}

/// The canvas's edges must hide the rows that are not the piece's.
pub fn piece<P: Pixel>(canvas: &mut Canvas<P>, picture: &Picture<P>, piece: &Piece, at: Place) {
    let above = (piece.top << 16).wrapping_neg() | u32::from(piece.far.segment());
    // SAFETY: as above.
    unsafe {
        enter!(canvas, at, picture.segment(), ["call {}"] then restore_segments!(), sym clip_piece, in("eax") above,)
    }
}

/// In: CX = the header's segment, EAX = minus the rows above the piece, over its segment.
#[unsafe(naked)]
unsafe extern "C" fn clip_piece() {
    naked_asm!("mov fs, cx", "mov si, ax", "xor ax, ax", "jmp .Lruns_found /* in {} */", sym clip_runs)
}

/// In: FS = header, SI = the piece's segment, EAX = the hidden rows over the hidden bytes, CX = bytes,
/// EDI = counted offset.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn located_runs() {
    naked_asm!("jmp .Lruns_located /* in {} */", sym clip_runs)
}

/// Whole rows that stop before the last. In: FS = header, EBP = the first, DX = minus their count,
/// CX = bytes, DI = their offset. DS may be anywhere.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn counted_runs() {
    naked_asm!(
        concat!(
            r"
            mov es, ss:[bx", at!(segment), r"
            mov si, fs
            add si, fs:[0", at!(data), r"
            mov ds, si
            mov si, ds:[ebp + ebp + {row_table}]
            mov bp, ss:[bx", at!(step), r"
            sub bp, cx
            mov bh, 1
            jmp .Lruns_first /* in {runs} */
            "
        ),
        row_table = const ROW_TABLE,
        runs = sym clip_runs,
    )
}

/// In: CX = the picture's paragraph.
///
/// In rows that are whole, BP steps from one's right end to the next one's left, and BX indexes the
/// routines. With BH zero they go on to the piece's end. With 1, DX counts the rows up to zero; the
/// last makes BH 2, where every entry returns.
#[unsafe(naked)]
unsafe extern "C" fn clip_runs() {
    naked_asm!(
        r"
        .macro whole_next padding, last
            .if \last
            add di, bp
            .endif
            add di, [si + \padding]
            mov bl, [si + \padding + 2]
            add si, \padding + 8
            jmp word ptr ss:[bx + .Lwhole_routines]
        .endm
        .macro first_run
            xor cx, cx
            add di, [si + 4]
            mov bl, [si + 2]
            add si, 8
            jmp word ptr ss:[bx + .Lwhole_routines]
        .endm
        ",
        find_header!("fs"),
        concat!("add cx, fs:[0", at!(data)),
        "mov si, cx",
        "xor eax, eax",
        ".Lruns_found:",
        whole_or_cut!(
            "runs",
            "fs:[0",
            "[bx",
            "sub ax, dx",
            "shl edi, 16\n sub eax, edi",
            concat!(
                r"
                mov es, [bx]
                mov bp, [bx", at!(step), r"
                sub bp, fs:[0", at!(size x), r"
                mov ds, si
                mov si, [{row_table}]
                xor bx, bx
                first_run
                "
            )
        ),
        concat!(
            r"
        .Lruns_located:
            mov es, [bx]
            cmp cx, fs:[0", at!(size x), r"
            jne {clipped}
            mov bp, [bx", at!(step), r"
            sub bp, cx
            mov ds, si
            shr eax, 16
            mov si, [eax + eax + {row_table}]
            shld edx, edi, 16
            sub ax, dx
            cmp ax, fs:[0", at!(size y), r"
            setc bh
        .Lruns_first:
            first_run
        .Lwhole_counted:
            inc dx
            jz 2f
            jmp word ptr ss:[bx + .Lwhole_routines - 0x100]
        2:  inc bh
            jmp word ptr ss:[bx + .Lwhole_routines - 0x200]
            "
        ),
        routines!("whole", "1"),
        r"
        .pushsection .rodata.whole_routines
        .word .Lruns_hidden
        .org .Lwhole_routines + 0x100
        .irp method, 0, 1, 2, 3, 4, 5
        .irp odd, 0, 1, 2, 3
        .irp last, 0
        .word .Lwhole_\method\odd\last, .Lwhole_counted
        .endr
        .endr
        .endr
        .org .Lwhole_routines + 0x200
        .rept {end} / 2 + 1
        .word .Lruns_hidden
        .endr
        .popsection
        ",
        load_segment = sym LOAD_SEGMENT,
        mark = sym mark_cells,
        row_table = const ROW_TABLE,
        end = const END,
        clipped = sym clipped_rows,
    )
}

/// In: as for [`located_runs`], with ES loaded.
/// AX = left, DX = right or FFFFh, EBX = counted row table entry, BP = place of the row's
/// column 0. The stack holds the pitch and where a row starts. The top of ECX stays zero.
#[unsafe(naked)]
unsafe extern "C" fn clipped_rows() {
    naked_asm!(
        r"
        .macro clipped_run padding
            cmp [si + \padding + 6], dx
            ja .Lclipped_cut_\padding
            clipped_whole_run \padding
        .endm

        .macro clipped_whole_run padding, load=mov, into=cl
            mov di, [si + \padding + 4]
            add di, bp
            \load \into, byte ptr [si + \padding + 2]
            add si, \padding + 8
            jmp word ptr ss:[ecx + .Lclipped_routines]
        .endm

        .macro clipped_row_end
            add bp, [esp]
            add ebx, 0x10002
        .endm

        .macro clipped_next padding, last
            .if \last
            clipped_row_end
            jc .Lclipped_done
            jmp word ptr [esp + 2]
            .else
            .set .Lclipped_padding, \padding
            .irp bytes, 1, 2, 3, 4
            .if .Lclipped_padding == \bytes
            clipped_run \bytes
            .endif
            .endr
            .endif
        .endm

        # Copies CX bytes, and keeps the zero flag. The odd ones wait in the top of ECX.
        .macro clipped_copy
            ror ecx, 2
            rep movsd
            rol ecx, 2
            rep movsb
        .endm

        mov edx, eax
        mov bp, di
        mov di, offset .Lclipped_right_row
        test dx, dx
        jz 2f
        sub bp, dx
        add cx, dx
        mov di, offset .Lclipped_left_row_1
        ",
        concat!("cmp cx, fs:[0", at!(size x)),
        r"
        jb 2f
        mov di, offset .Lclipped_left_row_0
        or cx, -1
    2:  push di
        push word ptr [bx + 4]
        mov ds, si
        shr edx, 15
        mov ebx, edi
        lea bx, [edx + {row_table}]
        mov dx, cx
        xor ecx, ecx
        jmp word ptr [esp + 2]

        # Pass the runs that end before the left edge, with and without a right edge too.
        .irp both, 0, 1
    3:  test byte ptr [si + 2], {last}
        jnz 5f
        movzx cx, byte ptr [si + 3]
        lea si, [esi + ecx * 4 + 12]
        mov cx, [si + 6]
        sub cx, ax
        jbe 3b
        jmp 4f
    .Lclipped_left_row_\both:
        mov si, [bx]
        mov cx, [si + 6]
        sub cx, ax
        jbe 3b
    4:  mov di, ax
        sub di, [si + 4]
        jbe 7f
        .if \both
        cmp [si + 6], dx
        ja 6f
        .endif
        test byte ptr [si + 2], {last}
        lea si, [esi + edi + 8]
        lea di, [ebp + eax]
        clipped_copy
        jz 8f
    5:  clipped_row_end
        jnc .Lclipped_left_row_\both
        .if !\both
        pop eax
        ret
    7:  clipped_whole_run 0, movzx, cx
        .endif
        .endr
    .Lclipped_done:
        pop eax
        ret

        # Both edges cut this run.
    6:  mov cx, dx
        sub cx, ax
        lea si, [esi + edi + 8]
        lea di, [ebp + eax]
        jmp .Lclipped_last_copy

    7:  xor cx, cx
        clipped_run 0
    8:  or si, 3
        clipped_run 1

        # The right edge cuts or hides this run, and hides the rest of the row.
        .macro clipped_at_right
            mov cx, dx
            sub cx, di
            jbe .Lclipped_hidden
            add di, bp
        .endm

    .Lclipped_right_row:
        mov si, [bx]
        cmp [si + 6], dx
        ja 2f
        clipped_whole_run 0
    2:  mov di, [si + 4]
        clipped_at_right
        add si, 8
        clipped_copy
        clipped_row_end
        jnc .Lclipped_right_row
        pop eax
        ret

        .irp padding, 4, 3, 2, 1, 0
    .Lclipped_cut_\padding:
        mov di, [si + \padding + 4]
        add si, \padding + 8
        .if \padding
        jmp 2f
        .endif
        .endr
    2:  clipped_at_right
    .Lclipped_last_copy:
        clipped_copy
        clipped_next 0, 1
    .Lclipped_hidden:
        xor cx, cx
        clipped_next 0, 1
        ",
        routines!("clipped", "0"),
        last = const LAST,
        row_table = const ROW_TABLE,
    )
}
