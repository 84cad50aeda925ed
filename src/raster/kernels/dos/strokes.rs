//! Outlines and glyphs, in one colour.

use core::arch::{asm, naked_asm};

use blit13_formats::Depth;

use super::super::Canvas;
use super::mark::mark_cells;
use crate::colour::Pixel;
use crate::geometry::Rect;
use crate::sys::{Far, LOAD_SEGMENT, Target};

/// Draws some sides of what shows of a rectangle. Their bits are
/// left, top, right and bottom, from the lowest.
#[inline]
pub fn outline<P: Pixel>(canvas: &mut Canvas<P>, area: &Rect, colour: P, sides: u16) {
    let ink = u32::from(sides) << 16 | u32::from(colour.pattern() as u16);
    // SAFETY: the loop clips it.
    unsafe {
        if P::DEPTH == Depth::Byte {
            enter_rect!(canvas, area, outline_of_bytes, then restore_segments!(), in("eax") ink,)
        } else {
            enter_rect!(canvas, area, outline_of_words, then restore_segments!(), in("eax") ink,)
        }
    }
}

/// EAX = pattern, DL = sides, ESI = counted offset, EBP = counting step. BX = bytes, and then
/// the offset of a side in its row.
#[rustfmt::skip]
macro_rules! outline_loop {
    ($name:ident, $colour:literal, $size:literal, $odd_pixels:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(concat!(
                clip_rect!("6f"), mark!("[bx"), locate!("[bx"), r"
                shld edx, eax, 16
                push ax
                push ax
                pop eax
                mov es, [bx]
                mov ebp, [bx + 4]
                mov esi, edi
                mov bx, cx
                test dl, 2
                jz 2f
                ror ecx, 2
                rep stosd
                rol ecx, 3 - ", $size, r"
                ", $odd_pixels, r"
            2:  test dl, 8
                jz 3f
                shld edi, esi, 16
                not di
                imul di, bp
                add di, si
                mov cx, bx
                ror ecx, 2
                rep stosd
                rol ecx, 3 - ", $size, r"
                ", $odd_pixels, r"
            3:  sub bx, ", $size, r"
                and dl, 5
                jz 6f
                jpe 5f
                # One side only.
                shr dl, 1
                jc 4f
                add si, bx
            4:  mov es:[si], ", $colour, r"
                add esi, ebp
                jnc 4b
                ret
            5:  mov es:[si], ", $colour, r"
                mov es:[bx + si], ", $colour, r"
                add esi, ebp
                jnc 5b
            6:  ret
                "
            ), mark = sym mark_cells)
        }
    };
}

outline_loop!(outline_of_bytes, "al", "1", "rep stosb");
outline_loop!(outline_of_words, "ax", "2", "rep stosw");

/// The first line, and what follows its `\n` if it has one.
pub fn split_line(text: &str) -> (&str, Option<&str>) {
    let mut after = text.as_ptr().expose_provenance();
    // SAFETY: reads only the text, which is in the near segment. The `test` clears the zero flag
    // for text that is empty.
    unsafe {
        asm!(
            r"
            test al, al
            repne scasb
            je 2f
            xor di, di
        2:
            ",
            in("al") b'\n',
            inout("ecx") text.len() => _,
            inout("edi") after,
            options(readonly, nostack),
        );
    }
    let Some(next) = (after != 0).then(|| after - text.as_ptr().addr()) else {
        return (text, None);
    };
    // SAFETY: a newline is a whole character, so each side of it is a string.
    unsafe { (text.get_unchecked(..next - 1), Some(text.get_unchecked(next..))) }
}

/// Draws the set bits of `rows` bytes that are also in `columns`. `origin` is where the top bit
/// of the first would go, and may have wrapped.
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
