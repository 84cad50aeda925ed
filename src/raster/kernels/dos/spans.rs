//! The spans between the edges of polygons, and the wide division that finds those edges.

use core::arch::{asm, naked_asm};
use core::ptr;

pub use crate::raster::kernels::spans::{Chain, Edge, Ink, List, Slab};

use super::{Entry, counted};
use crate::sys::Target;

/// A way to fill a slab.
///
/// In: EAX = pattern, CX = ink, DX = first edge, EDI = counted offset. An edge has its fraction at
/// 0, its whole column at 4, the same two parts of its slope at 8 and 12, and the next edge at 16.
#[derive(Clone, Copy)]
pub struct Spans(Entry);

/// Bytes, between edges that never leave the ink's columns.
pub const UNCUT_BYTES: Spans = Spans(uncut_bytes);
pub const BYTES: Spans = Spans(bytes);
pub const WORDS: Spans = Spans(words);
/// Bytes, some of whose bits are kept.
pub const PLANES: Spans = Spans(planes);

impl Spans {
    #[inline(always)]
    pub fn run(self, target: &mut Target, ink: &Ink, Slab { edges, offset, rows }: Slab) {
        let edges = ptr::from_ref(edges).expose_provenance() as u32;
        let (pattern, ink) = (ink.pattern, ptr::from_ref(ink).expose_provenance() as u32);
        // SAFETY: the rows and the ink's columns lie within the target, and edges change in cells.
        unsafe { call_loop!(*self.0, pattern, target, ink, edges, counted(offset, rows)) }
    }
}

/// BX and DX are the offsets of a span's ends, and ESI and EBP their fractions. Each column is from
/// 0 to 32767 while its edge lasts, so only its low word changes. Video memory needs `bytes`.
///
/// The frame, from ESP up: 0 minus the rows left, 4 and 8 the slopes' fractions, 12 and 14 their
/// whole parts with the pitch, 16 and 18 the two edges, 20 the counted offset, 24 the pitch, and
/// 26 the offset after the last row.
#[unsafe(naked)]
unsafe extern "C" fn uncut_bytes() {
    naked_asm!(
        r"
        cmp byte ptr [bx + 2], 0
        jne {aligned}
        mov es, [bx]
        mov si, dx
        shld ecx, edi, 16
        mov bp, [bx + 4]
        imul cx, bp
        mov dx, di
        sub dx, cx
        push dx
        push bp
        push edi
    2:  mov bx, [si + 16]
        test bx, bx
        jz 6f
        push bx
        push si
        mov di, sp
        mov cx, [di + 8]
        mov dx, [bx + 12]
        add dx, cx
        push dx
        add cx, [si + 12]
        push cx
        push dword ptr [bx + 8]
        push dword ptr [si + 8]
        push dword ptr [di + 6]
        mov ebp, [bx]
        mov dx, [bx + 4]
        mov bx, [si + 4]
        mov esi, [si]
        add bx, [di + 4]
        add dx, [di + 4]
    3:  mov di, bx
        mov cx, dx
        sub cx, bx
        shr cx, 1
        jnc 4f
        stosb
    4:  shr cx, 1
        jnc 5f
        stosw
    5:  rep stosd
        add esi, [esp + 4]
        adc bx, [esp + 12]
        add ebp, [esp + 8]
        adc dx, [esp + 14]
        inc word ptr [esp]
        jnz 3b
        add sp, 16
        pop di
        sub bx, [esp + 8]
        mov [di], esi
        mov [di + 4], bx
        pop di
        sub dx, [esp + 6]
        mov [di], ebp
        mov [di + 4], dx
        mov si, [di + 16]
        test si, si
        jnz 2b
    6:  add sp, 8
        ret
        ",
        aligned = sym bytes,
    )
}

/// A loop that cuts each span to the ink's columns. SI and BX are the two edges, BP the ink and
/// EDX the counted offset. `$span` gets the first column in DI and a count, not 0, in ECX.
#[rustfmt::skip]
macro_rules! cut_spans {
    ($name:ident, $span:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(concat!(
                r"
                mov es, [bx]
                mov si, dx
                mov bp, cx
                push edi
                push dword ptr [bx + 4]
            2:  mov bx, [si + 16]
                test bx, bx
                jz 9f
                mov edx, [esp + 4]
            3:  mov edi, [si + 4]
                mov ecx, [bx + 4]
                cmp edi, [bp + 8]
                jge 4f
                mov edi, [bp + 8]
            4:  cmp ecx, [bp + 12]
                jle 4f
                mov ecx, [bp + 12]
            4:  sub ecx, edi
                jle 8f
                ", $span, r"
            8:
                .irp edge, si, bx
                mov ecx, [\edge + 8]
                add [\edge], ecx
                mov ecx, [\edge + 12]
                adc [\edge + 4], ecx
                .endr
                # Column 0 may have wrapped, so the offset must not carry into the count.
                add dx, [esp]
                add edx, 0x10000
                jnc 3b
                mov si, [bx + 16]
                test si, si
                jnz 2b
            9:  add sp, 8
                ret
                "
            ))
        }
    };
}

// The rotation parks the count's two low bits at the top of ECX.
cut_spans!(
    bytes,
    r"
        add di, dx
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
);

cut_spans!(
    words,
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
    planes,
    r"
        add di, dx
        push edx
        sub cx, 4
        jb 6f
    5:  mov edx, es:[di]
        and edx, [bp + 4]
        or edx, eax
        mov es:[di], edx
        add di, 4
        sub cx, 4
        jae 5b
    6:  and cx, 3
        jz 7f
    5:  mov dl, es:[di]
        and dl, [bp + 4]
        or dl, al
        mov es:[di], dl
        inc di
        dec cx
        jnz 5b
    7:  pop edx
    "
);

/// The quotient and remainder of a division whose quotient fits 32 bits. Any other faults.
#[inline(always)]
pub fn divide(dividend: u64, divisor: u32) -> (u32, u32) {
    let (quotient, remainder);
    // SAFETY: touches only registers.
    unsafe {
        asm!(
            "div {divisor:e}",
            divisor = in(reg) divisor,
            inout("eax") dividend as u32 => quotient,
            inout("edx") (dividend >> 32) as u32 => remainder,
            options(nomem, nostack),
        );
    }
    (quotient, remainder)
}

/// `value * numerator / denominator`, rounded towards zero. It faults unless that fits 32 bits.
#[inline(always)]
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
