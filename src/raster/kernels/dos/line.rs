//! Lines, which have the same pixels clipped as whole.

use core::arch::{asm, naked_asm};
use core::mem::offset_of;

use blit13_formats::Depth;

use super::super::{Band, Canvas};
use super::mark::mark_cells;
use super::rows::fill_rows;
use crate::colour::{Index, Pixel};
use crate::geometry::Point;

#[inline]
pub fn line<P: Pixel>(canvas: &mut Canvas<P>, start: Point, end: Point, colour: P) {
    macro_rules! enter_line {
        ($entry:ident) => {
            asm!(
                "pushad",
                "mov esi, {pattern:e}",
                "call {entry}",
                "popad",
                restore_segments!(),
                entry = sym $entry,
                pattern = in(reg) colour.pattern(),
                in("ebx") canvas,
                in("dx") start.x,
                in("di") start.y,
                in("cx") end.x,
                in("ax") end.y,
            )
        };
    }
    // SAFETY: the canvas is in reach, and the loop clips the line. Every register is put back.
    unsafe {
        match P::DEPTH {
            Depth::Byte => enter_line!(line_of_bytes),
            Depth::Word => enter_line!(line_of_words),
        }
    }
}

/// In: (DX, DI) and (CX, AX) = the ends, ESI = the pattern. A level line is a fill. For any other, those
/// become the first and last pixels of the rectangle around it, and BP is -1 if it climbs to the right.
///
/// It is drawn forwards along its longer, *major*, axis: `run` steps, and `rise` along the minor one. After
/// `i` steps it has risen `(i * rise + run / 2) / run`, which is solved for `i` where an edge cuts it.
///
/// In the loop SI = the pixels, and EDI = the error less the run, over the offset. Adding EBX takes a step,
/// and carries if EDX must be added too. The offset itself can only carry on such a step, or after the last.
#[rustfmt::skip]
macro_rules! line_loop {
    ($name:ident, $colour:literal, $size:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(concat!(
                r"
                xor bp, bp
                cmp di, ax
                jl 2f
                je 40f
                xchg di, ax
                not bp
            2:  cmp dx, cx
                jle 2f
                xchg dx, cx
                not bp
            2:  cmp dx, [bx + {window}]
                jl 30f
                cmp di, [bx + {window} + 4]
                jl 30f
                cmp cx, [bx + {window} + 8]
                jge 30f
                cmp ax, [bx + {window} + 12]
                jge 30f

                # It is whole. CX = run, AX = rise, and EBX and EDX = the bytes of their steps.
                sub cx, dx
                sub ax, di
                .if {size} == 1
                cmp word ptr [bx", at!(dirty), r", 0
                je 2f
                pushad
                inc cx
                lea bp, [eax + 1]
                call {mark}
                popad
                .else
                add dx, dx
                .endif
            2:  imul di, [bx", at!(step), r"
                add di, dx
                add di, [bx", at!(origin), r"
                movzx edx, word ptr [bx", at!(step), r"
                mov ds, [bx", at!(segment), r"
                mov ebx, {size}
                cmp cx, ax
                jae 2f
                xchg cx, ax
                xchg ebx, edx
            2:  and bp, ax
                jz 2f
                imul bp, dx
                add di, bp
                neg edx
            2:  shl eax, 16
                add ebx, eax
                mov ax, si
                lea si, [ecx + 1]
                shl ecx, 16
                neg ecx
                add edx, ecx
                sar ecx, 1
                mov cx, di
                mov edi, ecx

                # Eight pixels a turn, entered part way so that the count ends with a turn.
            20: mov cx, si
                and ecx, 7
                jmp word ptr ss:[ecx * 2 + 4f]
                .irp left, 8, 7, 6, 5, 4, 3, 2, 1
            2\left:
                mov [di], ", $colour, r"
                add edi, ebx
                jnc 3f
                add edi, edx
            3:
                .endr
                sub si, 8
                ja 28b
                ret
                .pushsection .rodata.", stringify!($name), r"
                .balign 2
            4:  .word 28b, 21b, 22b, 23b, 24b, 25b, 26b, 27b
                .popsection

                # It is cut. The whole rectangle goes on the stack, and the registers keep what shows.
                .set .Lline_top, 0
                .set .Lline_colour, 4
                .set .Lline_climbs, 8
                .set .Lline_left, 20
                .set .Lline_right, 24
                .set .Lline_bottom, 28
            30: pushad
                cmp dx, [bx + {window}]
                jge 2f
                mov dx, [bx + {window}]
            2:  cmp cx, [bx + {window} + 8]
                jl 2f
                mov cx, [bx + {window} + 8]
                dec cx
            2:  cmp cx, dx
                jl 39f
                cmp di, [bx + {window} + 4]
                jge 2f
                mov di, [bx + {window} + 4]
            2:  cmp ax, [bx + {window} + 12]
                jl 2f
                mov ax, [bx + {window} + 12]
                dec ax
            2:  cmp ax, di
                jl 39f
                .if {size} == 1
                cmp word ptr [bx", at!(dirty), r", 0
                je 2f
                pushad
                sub cx, dx
                inc cx
                sub ax, di
                lea bp, [eax + 1]
                call {mark}
                popad
                nop
                .endif
            2:  mov si, [esp + .Lline_left]
                mov bp, [esp + .Lline_top]
                sub dx, si
                sub cx, si
                sub di, bp
                sub ax, bp
                sub [esp + .Lline_right], si
                sub [esp + .Lline_bottom], bp
                imul bp, [bx", at!(step), r"
                add bp, [bx", at!(origin), r"
                lea bp, [ebp + esi * {size}]
                push bp

                # SI = run, BP = rise. DI to CX are the steps that may show, and DX to AX the rises. Under
                # the corner's offset go the bytes of a major step, and of a minor one.
                mov si, [esp + 2 + .Lline_right]
                mov bp, [esp + 2 + .Lline_bottom]
                push dword ptr [bx", at!(step), r"
                .if {size} == 2
                inc word ptr [esp + 2]
                .endif
                cmp si, bp
                jae 2f
                xchg si, bp
                xchg ax, cx
                rol dword ptr [esp], 16
                jmp 3f
            2:  xchg dx, di
            3:  mov ds, [bx", at!(segment), r"
                cmp word ptr [esp + 6 + .Lline_climbs], 0
                je 2f
                xchg ax, dx
                neg ax
                neg dx
                add ax, bp
                add dx, bp

                # The last step that has risen no more than k is (k * run + BX) / rise. With k under the
                # rise, that fits a word.
            2:  push dx
                lea bx, [esi - 1]
                shr bx, 1
                cmp ax, bp
                jae 2f
                mul si
                add ax, bx
                adc dx, 0
                div bp
                cmp ax, cx
                jae 2f
                mov cx, ax
            2:  pop ax
                sub ax, 1
                jb 2f
                mul si
                add ax, bx
                adc dx, 0
                div bp
                cmp ax, di
                jb 2f
                lea di, [eax + 1]
            2:  sub cx, di
                jb 38f

                # AX and DX = the rises and the error at the first step that shows.
                mov ax, di
                mul bp
                mov bx, si
                shr bx, 1
                add ax, bx
                adc dx, 0
                div si
                sub dx, si
                movzx ebx, word ptr [esp]
                cmp word ptr [esp + 6 + .Lline_climbs], 0
                je 2f
                sub ax, bp
                neg ebx
            2:  imul ax, bx
                imul di, [esp + 2]
                add ax, di
                add ax, [esp + 4]
                shrd edi, edx, 16
                mov di, ax
                shl esi, 16
                mov edx, ebx
                sub edx, esi
                shrd ebx, ebp, 16
                mov bx, [esp + 2]
                lea si, [ecx + 1]
                mov ax, [esp + 6 + .Lline_colour]
                add sp, 6 + 32
                jmp 20b
            38: add sp, 6
            39: add sp, 32
                ret

            40: cmp dx, cx
                jle 2f
                xchg dx, cx
            2:  movsx edx, dx
                movsx ecx, cx
                movsx edi, di
                inc ecx
                lea ebp, [edi + 1]
                .if {size} == 2
                add edx, edx
                add ecx, ecx
                .endif
                mov eax, esi
                jmp {fill}
                "
            ),
            size = const $size,
            window = const offset_of!(Band<Index>, window),
            mark = sym mark_cells,
            fill = sym fill_rows,
            )
        }
    };
}

line_loop!(line_of_bytes, "al", 1);
line_loop!(line_of_words, "ax", 2);
