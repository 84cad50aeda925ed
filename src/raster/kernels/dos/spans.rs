//! The spans between the edges of polygons, and the wide division that projects their ends.

use core::arch::asm;

/// `naked_asm!` in which the fields of an edge and of the state have names.
macro_rules! sweep_asm {
    ($code:expr $(, $($operands:tt)*)?) => {
        sweep_asm!(
            @ $code, [$($($operands)*)?],
            Edge {
                until = link.until, bottom = bottom, strays = strays, column = column, slope = slope
            }
            State {
                waiting = waiting, active = active, used = used, pitch = step, shift = clip.shift,
                columns = clip.columns, rows = clip.rows, pattern = ink.pattern, kept = ink.kept,
                spans = spans, segment = segment, corner = corner, offset = offset, count = count,
                long = long, end = end, end_offset = end_offset, reach = reach, edges = edges
            }
        )
    };
    (
        @ $code:expr, [$($operands:tt)*],
        $($type:ident { $($name:ident = $($field:ident).+),* })*
    ) => {
        core::arch::naked_asm!(
            $code,
            // Every operand must be used, if only in a comment.
            concat!("# {edge_bytes} {max_edges} {straight}", $($(" {", stringify!($name), "}",)*)*),
            $($($name = const core::mem::offset_of!($type, $($field).+),)*)*
            edge_bytes = const size_of::<Edge>(),
            max_edges = const MAX_EDGES,
            straight = const STRAIGHT,
            $($operands)*
        )
    };
}

mod edge;
mod shaded;
mod state;
mod sweep;

use state::{Edge, State};
pub use sweep::{Edges, Sweep};

pub use crate::raster::kernels::spans::{Clip, FINE, Ink, MAX_EDGES};

use super::Entry;

/// The longest span that straight code draws: a row of mode 13h.
const STRAIGHT: u16 = 320;

/// A way to fill between two edges through a slab, and move them down past it.
///
/// In: SI and BX = the edges, BP = the sweep's state, ES = the target. It keeps those and DS, but
/// swaps the edges whenever SI is right of BX.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Spans(Entry);

pub const BYTES: Spans = Spans(bytes);
pub const WORDS: Spans = Spans(cut_words);
/// Bytes, some of whose bits are kept.
pub const PLANES: Spans = Spans(cut_planes);
/// Pixels of Mode X, four to an address.
pub const PLANAR: Spans = Spans(cut_planar);
/// The ink must point at a job.
pub(super) const SHADED: Spans = Spans(shaded::rows);

/// Assembly that stores ECX bytes, not 0, from DI on, with no word at an odd address. The rotation
/// parks the count's two low bits at the top of ECX. It may leave by the label 8.
macro_rules! aligned_bytes {
    () => {
        r"
        test di, 1
        jz 5f
        stosb
        dec cx
    5:  ror ecx, 2
        rep stosd
        add ecx, ecx
        jnc 6f
        stosw
    6:  jz 8f
        stosb
        "
    };
}

/// Unless an edge strays, the low word of its column is from 0 to the window's width while it
/// lasts. So nothing is cut, and the high word is left alone.
///
/// BX and DI are the offsets of a span's ends, and ESI and EDX their fractions. A span is dwords
/// that end at DI, and then one at BX that may overlap them.
///
/// The frame, from BP up: 0 minus the rows left, 2 the shortest long span, 4 and 8 the slopes'
/// fractions, 12 and 14 their whole parts with the pitch, and 16 and 18 the edges.
#[unsafe(naked)]
unsafe extern "C" fn bytes() {
    sweep_asm!(
        concat!(
            r"
            mov ax, [si + {strays}]
            or ax, [bx + {strays}]
            jnz 9f
            push ebp
            push bx
            push si
            mov ax, [bp + {pitch}]
            mov dx, [bx + {slope} + 4]
            add dx, ax
            add ax, [si + {slope} + 4]
            push dx
            push ax
            push dword ptr [bx + {slope}]
            push dword ptr [si + {slope}]
            push dword ptr [bp + {count}]
            mov edx, [bx + {column}]
            mov di, [bx + {column} + 4]
            mov bx, [si + {column} + 4]
            mov esi, [si + {column}]
            add bx, [bp + {offset}]
            add di, [bp + {offset}]
            mov eax, [bp + {pattern}]
            mov ds, [bp + {segment}]
            mov bp, sp
        2:  lea ecx, [di]
            sub cx, bx
            cmp cx, [bp + 2]
            jae 3f
            jmp word ptr ss:[ecx + ecx + .Lspan_entries]

        7:  jz 8f
            xchg bx, di
            xchg esi, edx
            mov ecx, [bp + 4]
            xchg ecx, [bp + 8]
            mov [bp + 4], ecx
            rol dword ptr [bp + 12], 16
            rol dword ptr [bp + 16], 16
            jmp 2b

        3:  test cx, cx
            jle 7b
            mov di, bx
            ",
            aligned_bytes!(),
            r"
            jmp 8f
        .Lspan_3:
            mov [bx + 1], ax
        .Lspan_1:
            mov [bx], al
            jmp 8f
        .Lspan_2:
            mov [bx], ax
            jmp 8f

            .set .Lspan_back, {straight} - 4
            .rept {straight} / 4 - 1
            mov [di - .Lspan_back], eax
            .set .Lspan_back, .Lspan_back - 4
            .endr
        .Lspan_4:
            mov [bx], eax
        .Lspan_0:
        8:  add esi, [bp + 4]
            adc bx, [bp + 12]
            add edx, [bp + 8]
            adc di, [bp + 14]
            inc word ptr [bp]
            jnz 2b

            mov ax, ss
            mov ds, ax
            add sp, 16
            mov eax, esi
            pop si
            mov [si + {column}], eax
            mov ax, bx
            pop bx
            pop ebp
            sub ax, [bp + {end_offset}]
            sub di, [bp + {end_offset}]
            mov [si + {column} + 4], ax
            mov [bx + {column}], edx
            mov [bx + {column} + 4], di
            ret

        9:  cmp word ptr [bp + {long}], 0
            jne {cut}
            jmp {cut_aligned}

            # Where each length enters. A store takes 4 bytes, or 5 if it is over 128 from DI.
            .pushsection .rodata.span_entries, ", '"', "a", '"', r"
            .balign 2
        .Lspan_entries:
            .short .Lspan_0, .Lspan_1, .Lspan_2, .Lspan_3, .Lspan_4
            .set .Lspan_back, 0
            .set .Lspan_code, 0
            .rept {straight} / 4 - 1
            .set .Lspan_back, .Lspan_back + 4
            .set .Lspan_code, .Lspan_code + 4
            .if .Lspan_back > 128
            .set .Lspan_code, .Lspan_code + 1
            .endif
            .rept 4
            .short .Lspan_4 - .Lspan_code
            .endr
            .endr
            .popsection
            "
        ),
        cut = sym cut_bytes,
        cut_aligned = sym cut_aligned_bytes,
    )
}

/// A loop that cuts each span to the window's columns. EDX is the counted offset. `$span` gets the
/// first column in DI and a count, not 0, in ECX.
#[rustfmt::skip]
macro_rules! cut_spans {
    ($name:ident, $span:expr) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            sweep_asm!(concat!(
                r"
                mov eax, [bp + {pattern}]
                mov edx, [bp + {offset}]
            3:  mov edi, [si + {column} + 4]
                mov ecx, [bx + {column} + 4]
                test edi, edi
                jns 4f
                xor edi, edi
            4:  cmp ecx, [bp + {columns}]
                jle 4f
                mov ecx, [bp + {columns}]
            4:  sub ecx, edi
                jle 9f
                ", $span, r"
            8:
                .irp edge, si, bx
                mov ecx, [\edge + {slope}]
                add [\edge + {column}], ecx
                mov ecx, [\edge + {slope} + 4]
                adc [\edge + {column} + 4], ecx
                .endr
                add edx, [bp + {pitch}]
                jnc 3b
                ret
            9:  mov ecx, [bx + {column} + 4]
                cmp ecx, [si + {column} + 4]
                jge 8b
                xchg si, bx
                jmp 3b
                "
            ))
        }
    };
}

cut_spans!(cut_aligned_bytes, concat!("add di, dx", aligned_bytes!()));

cut_spans!(
    cut_bytes,
    r"
        add di, dx
        ror ecx, 2
        rep stosd
        shr ecx, 30
        rep stosb
    "
);

cut_spans!(
    cut_words,
    r"
        add di, di
        add di, dx
        shr cx, 1
        rep stosd
        jnc 8f
        stosw
    "
);

cut_spans!(
    cut_planes,
    r"
        add di, dx
        push edx
        sub cx, 4
        jb 6f
    5:  mov edx, es:[di]
        and edx, [bp + {kept}]
        or edx, eax
        mov es:[di], edx
        add di, 4
        sub cx, 4
        jae 5b
    6:  and cx, 3
        jz 7f
    5:  mov dl, es:[di]
        and dl, [bp + {kept}]
        or dl, al
        mov es:[di], dl
        inc di
        dec cx
        jnz 5b
    7:  pop edx
    "
);

// DI is the first address, CX counts those after it, and BL and BH are the map masks of the two ends.
cut_spans!(
    cut_planar,
    r"
        push edx
        push bx
        add di, [bp + {kept}]
        add cx, di
        dec cx
        mov ax, cx
        mov bx, 0x0E0F
        and cl, 3
        shl bh, cl
        not bh
        mov cx, di
        and cl, 3
        shl bl, cl
        and bx, 0x0F0F
        shr di, 2
        shr ax, 2
        sub ax, di
        mov cx, ax
        add di, dx
        mov dx, 0x3C4
        .macro planar_mask mask
        mov al, 2
        mov ah, \mask
        out dx, ax
        mov eax, [bp + {pattern}]
        .endm
        jcxz 6f
        planar_mask bl
        stosb
        dec cx
        jz 7f
        planar_mask 15
        test di, 1
        jz 5f
        stosb
        dec cx
    5:  ror ecx, 2
        rep stosd
        add ecx, ecx
        jnc 5f
        stosw
    5:  jz 7f
        stosb
        jmp 7f
    6:  and bh, bl
    7:  planar_mask bh
        stosb
        pop bx
        pop edx
    "
);

/// `value * numerator / denominator`, rounded towards zero. It faults unless that fits 32 bits.
pub fn scale(mut value: i32, numerator: i32, denominator: i32) -> i32 {
    // SAFETY: touches only registers.
    unsafe {
        asm!(
            "imul edx",
            "idiv {denominator:e}",
            denominator = in(reg) denominator,
            inout("eax") value,
            inout("edx") numerator => _,
            options(nomem, nostack),
        );
    }
    value
}
