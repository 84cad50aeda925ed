//! Runs at their own size: mirrored, in one colour, or through a map.

use core::arch::naked_asm;
use core::mem::offset_of;

use blit13_formats::rle::{HEADER, LAST, ROW_TABLE};

use super::super::source::Frame;
use super::super::{Canvas, Ink, Picture};
use super::Entry;
use super::prologue::Counted;
use super::rle::located_runs;
use super::shaded::map_segment;
use crate::colour::Index;
use crate::geometry::Place;

#[repr(C)]
struct Job {
    counted: Counted,
    span: Entry,
    header: u16,
    /// The map's segment, or the colour twice.
    ink: u16,
    flips: [bool; 2],
    is_plain: bool,
}

#[inline]
pub fn runs(
    canvas: &mut Canvas<Index>,
    picture: &Picture<Index>,
    at: Place,
    flips: [bool; 2],
    ink: Ink,
) {
    let Frame { bytes, rows, .. } = picture.frame();
    let counted = Counted::new(&Frame { right: bytes as i32, bottom: rows as i32, bytes, rows });
    let is_plain = matches!(ink, Ink::Own);
    let (spans, ink): ([Entry; 2], _) = match ink {
        Ink::Own => ([mirrored_span; 2], 0),
        Ink::Flat(colour) => ([flat_span, flat_mirrored_span], u16::from(colour.0) * 0x101),
        Ink::Mapped(map) => ([mapped_span, mapped_mirrored_span], map_segment(Some(map))),
    };
    let job = Job {
        counted,
        span: spans[usize::from(flips[0])],
        header: picture.segment(),
        ink,
        flips,
        is_plain,
    };
    // SAFETY: the canvas takes the picture. The encoder keeps each run within its frame.
    unsafe { Counted::enter(canvas, &job, at, restyled_rows) }
}

/// Assembly that turns the dword in EAX end for end. A 386 has no `bswap`.
macro_rules! reverse {
    () => {
        "\n rol ax, 8\n rol eax, 16\n rol ax, 8\n"
    };
}

/// The rows are read from the top, and so are written upwards if they are mirrored. BP is the offset of
/// their column 0, and the frame has the first column that shows, the one after the last, the rows that
/// are left, the step to the next, and the span routine.
///
/// A span routine gets DS:SI = CX pixels, not 0, whose first column is AX. GS is the ink. It keeps BX, BP
/// and the top half of each register, which is zero in ECX, EDX and EDI.
#[unsafe(naked)]
unsafe extern "C" fn restyled_rows() {
    naked_asm!(
        concat!(
            r"
            mov es, [bx]
            mov bp, [bx", at!(step), r"
            mov fs, [si + {header}]
            cmp byte ptr [si + {flips} + 1], 0
            je 2f
            shld edx, edi, 16
            rol eax, 16
            sub ax, dx
            neg ax
            add ax, [si", at!(size y), r"
            rol eax, 16
            not dx
            imul dx, bp
            add di, dx
            neg bp
        2:  mov dx, fs
            add dx, fs:[0", at!(data), r"
            mov bx, [si + {flips}]
            test bl, bl
            jnz 3f
            cmp [si + {is_plain}], bl
            je 4f
            # The usual loops draw it, on what looks to them like a canvas.
            push bp
            push bp
            push es
            mov bx, sp
            mov si, dx
            call {runs}
            add sp, 6
            ret

        3:  add ax, cx
            neg ax
            add ax, [si", at!(size x), r"
        4:  push dword ptr [si + {span}]
            push bp
            shld ebp, edi, 16
            push bp
            add cx, ax
            push cx
            push ax
            mov bp, di
            sub bp, ax
            test bl, bl
            jz 5f
            lea bp, [edi + ecx]
        5:  mov gs, [si + {ink}]
            sub cx, ax
            xor cx, [si", at!(size x), r"
            shr eax, 16
            lea ebx, [eax * 2 + {row_table}]
            cmp byte ptr [si + {is_plain}], 1
            mov ds, dx
            movzx edi, di
            mov edx, 0
            jne .Lrestyle_row
            test cx, cx
            jz .Lmirror_whole

        .Lrestyle_row:
            mov si, [bx]
        2:  mov ax, [si + 4]
            mov cx, [si + 6]
            push si
            add si, {run_header}
            cmp cx, [esp + 4]
            jbe 3f
            mov cx, [esp + 4]
        3:  cmp ax, [esp + 2]
            jae 3f
            sub si, ax
            mov ax, [esp + 2]
            add si, ax
        3:  sub cx, ax
            jbe 3f
            call dword ptr [esp + 10]
        3:  pop si
            mov dl, [si + 3]
            test byte ptr [si + 2], {last}
            lea si, [esi + edx * 4 + {run_header} + 4]
            jz 2b
            add bx, 2
            add bp, [esp + 6]
            inc word ptr [esp + 4]
            jnz .Lrestyle_row
        .Lrestyle_done:
            add sp, 12
            ret
            "
        ),
        // Whole rows are threaded, as the usual ones are. A run's odd bytes come first. Then it jumps among
        // the dwords by their count in CL, and from there to what follows its routine in BL. DX counts rows.
        concat!(
            r"
            .macro mirror_next padding
                mov di, bp
                sub di, [si + \padding + 6]
                mov bl, [si + \padding + 2]
                mov cl, [si + \padding + 3]
                add si, \padding + 8
                jmp word ptr ss:[bx + .Lmirror_starts]
            .endm
        .Lmirror_whole:
            mov si, [bx]
            mov dx, [esp + 4]
            xor bx, bx
            mirror_next 0

            .irp odd, 0, 1, 2, 3
            .irp long, 0, 1
        .Lmirror_start_\odd\long:
            .if \odd & 1
            lodsb
            mov es:[edi + ecx * 4 + \odd - 1], al
            .endif
            .if \odd & 2
            lodsw
            rol ax, 8
            mov es:[edi + ecx * 4], ax
            .endif
            .if \long
            jmp .Lmirror_long
            .else
            jmp word ptr ss:[ecx * 2 + .Lmirror_dwords]
            .endif
            .endr
        .Lmirror_row_end_\odd:
            add bp, [esp + 6]
            inc dx
            jz .Lrestyle_done
        .Lmirror_run_end_\odd:
            mirror_next (4-\odd)
            .endr

        .Lmirror_long:
            lodsd
            ", reverse!(), r"
            mov es:[edi + ecx * 4 - 4], eax
            loop .Lmirror_long
            jmp .Lmirror_dwords_0
            .irp count, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1
        .Lmirror_dwords_\count:
            lodsd
            ", reverse!(), r"
            mov es:[di + \count * 4 - 4], eax
            .endr
        .Lmirror_dwords_0:
            jmp word ptr ss:[bx + .Lmirror_ends]

            .pushsection .rodata.mirror_routines
            .balign 2
        .Lmirror_dwords:
            .irp count, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
            .word .Lmirror_dwords_\count
            .endr
        .Lmirror_starts:
            .rept 5
            .irp start, 00, 10, 20, 30
            .word .Lmirror_start_\start, .Lmirror_start_\start
            .endr
            .endr
            .irp start, 01, 11, 21, 31
            .word .Lmirror_start_\start, .Lmirror_start_\start
            .endr
        .Lmirror_ends:
            .rept 6
            .irp odd, 0, 1, 2, 3
            .word .Lmirror_run_end_\odd, .Lmirror_row_end_\odd
            .endr
            .endr
            .popsection
            "
        ),
        span = const offset_of!(Job, span),
        header = const offset_of!(Job, header),
        ink = const offset_of!(Job, ink),
        flips = const offset_of!(Job, flips),
        is_plain = const offset_of!(Job, is_plain),
        runs = sym located_runs,
        row_table = const ROW_TABLE,
        run_header = const HEADER,
        last = const LAST,
    )
}

/// Defines a span routine, which starts with DI at the leftmost of its pixels.
macro_rules! span {
    ($name:ident, forwards, $assembly:expr) => {
        span!($name, "lea di, [ebp + eax]\n", $assembly);
    };
    ($name:ident, mirrored, $assembly:expr) => {
        span!($name, "mov di, bp\n sub di, ax\n sub di, cx\n", $assembly);
    };
    ($name:ident, $start:literal, $assembly:expr) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(concat!($start, $assembly, "\n ret"))
        }
    };
}

span!(
    mirrored_span,
    mirrored,
    concat!(
        r"
        test cl, 1
        jz 2f
        lodsb
        mov es:[edi + ecx - 1], al
    2:  shr cx, 2
        jnc 3f
        lodsw
        rol ax, 8
        mov es:[edi + ecx * 4], ax
    3:  jcxz 5f
    4:  lodsd",
        reverse!(),
        r"
        mov es:[edi + ecx * 4 - 4], eax
        loop 4b
    5:
        "
    )
);

macro_rules! flat {
    () => {
        "mov ax, gs\n shr cx, 1\n rep stosw\n jnc 2f\n stosb\n 2:"
    };
}

span!(flat_span, forwards, flat!());
span!(flat_mirrored_span, mirrored, flat!());

span!(
    mapped_span,
    forwards,
    r"
        shr cx, 1
        jnc 2f
        mov dl, [si]
        inc si
        mov al, gs:[edx]
        stosb
        jcxz 3f
    2:  lodsw
        mov dl, al
        mov al, gs:[edx]
        mov dl, ah
        mov ah, gs:[edx]
        stosw
        loop 2b
    3:
    "
);

span!(
    mapped_mirrored_span,
    mirrored,
    r"
        shr cx, 1
        jnc 2f
        mov dl, [si]
        inc si
        mov al, gs:[edx]
        mov es:[edi + ecx * 2], al
        jcxz 3f
    2:  mov dl, [si]
        mov ah, gs:[edx]
        mov dl, [si + 1]
        mov al, gs:[edx]
        add si, 2
        mov es:[edi + ecx * 2 - 2], ax
        loop 2b
    3:
    "
);
