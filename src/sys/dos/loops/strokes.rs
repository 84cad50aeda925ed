//! Single pixels, lines and glyphs, in one colour.

use core::arch::{asm, naked_asm};
use core::ptr;

use blit13_formats::Depth;

use super::counted;
use crate::sys::dos::start::LOAD_SEGMENT;
use crate::sys::{Far, Stroke, Target};

/// Sets the pixel at an offset that lies within the target.
#[inline(always)]
pub fn pixel(target: &mut Target, offset: u16, colour: u16, depth: Depth) {
    macro_rules! store {
        ($instruction:literal) => {
            asm!(
                "mov fs, {segment:x}",
                $instruction,
                segment = in(reg) target.segment(),
                offset = in(reg) u32::from(offset),
                colour = in(reg_abcd) colour,
                options(nostack, preserves_flags),
            )
        };
    }
    // SAFETY: the caller has clipped the pixel.
    unsafe {
        match depth {
            Depth::Byte => store!("mov fs:[{offset:e}], {colour:l}"),
            Depth::Word => store!("mov fs:[{offset:e}], {colour:x}"),
        }
    }
}

/// Draws the pixels of a line.
#[inline(always)]
pub fn line(target: &mut Target, stroke: &Stroke, colour: u16, depth: Depth) {
    let start = counted(stroke.offset, stroke.pixels.into());
    let stroke = ptr::from_ref(stroke).expose_provenance() as u32;
    // SAFETY: every pixel of a stroke lies within the target.
    unsafe {
        match depth {
            Depth::Byte => call_loop!(line_of_bytes, colour, target, 0u32, stroke, start),
            Depth::Word => call_loop!(line_of_words, colour, target, 0u32, stroke, start),
        }
    }
}

/// In: `$colour`, DX = stroke, EDI = counted offset. ESI = error less the run, so that it carries;
/// EDX = rise; ECX = run; EBX = counting major step; BP = minor step.
#[rustfmt::skip]
macro_rules! line_loop {
    ($name:ident, $colour:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(concat!(
                r"
                mov ds, [bx]
                mov bp, dx
                mov esi, [bp]
                mov edx, [bp + 4]
                mov ecx, [bp + 8]
                sub esi, ecx
                mov ebx, 0x10000
                mov bx, [bp + 16]
                mov bp, [bp + 18]
            2:  mov [di], ", $colour, r"
                add esi, edx
                jc 3f
                add edi, ebx
                jnc 2b
                ret
            3:  sub esi, ecx
                add di, bp
                add edi, ebx
                jnc 2b
                ret
                "
            ))
        }
    };
}

line_loop!(line_of_bytes, "al");
line_loop!(line_of_words, "ax");

/// Draws the set bits of `rows` bytes that are also in `columns`. `origin` is where the top bit
/// of the first would go, and may have wrapped.
#[inline(always)]
pub fn glyph(
    target: &mut Target,
    origin: u16,
    (bits, rows): (Far, u16),
    columns: u8,
    colour: u16,
    depth: Depth,
) {
    let ink = u32::from(columns) << 16 | u32::from(colour);
    // SAFETY: the caller has clipped the rows, and taken the hidden columns out.
    unsafe {
        match depth {
            Depth::Byte => call_loop!(glyph_of_bytes, bits.address(), target, rows, ink, origin),
            Depth::Word => call_loop!(glyph_of_words, bits.address(), target, rows, ink, origin),
        }
    }
}

/// In: EAX = bits, CX = rows, EDX = columns and `$colour`, DI = origin. BL = columns; BP = pitch.
#[rustfmt::skip]
macro_rules! glyph_loop {
    ($name:ident, $colour:literal, $size:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                "mov es, [bx]",
                "mov bp, [bx + 4]",
                split_address!(),
                concat!(
                    r"
                    mov ds, ax
                    shld ebx, edx, 16
                2:  lodsb
                    and al, bl
                    jz 4f
                    .irp column, 0, 1, 2, 3, 4, 5, 6, 7
                    add al, al
                    jnc 3f
                    mov es:[di + \column * ", $size, "], ", $colour, r"
                    jz 4f
                3:
                    .endr
                4:  add di, bp
                    dec cx
                    jnz 2b
                    ret
                    "
                ),
                load_segment = sym LOAD_SEGMENT,
            )
        }
    };
}

glyph_loop!(glyph_of_bytes, "dl", "1");
glyph_loop!(glyph_of_words, "dx", "2");
