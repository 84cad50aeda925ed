//! The frame of the loops that work out each pixel.
//!
//! A rectangle is drawn in upright strips, so that a row needs no count. A strip is at most `$size`
//! bytes wide: 64, or less to save code. A row of it is straight code with a *slot* for each dword,
//! and a narrower strip enters that part way, after any odd bytes at its right. Dwords are written
//! in rising order, and each byte once. A strip of 32 bytes by 64 rows fits a 486's cache, so the
//! lines that it shares with the next are still there.
//!
//! While a strip is drawn:
//!
//! | | |
//! |---|---|
//! | DS:SI, ES:DI | the end of the row's dwords; a slot is named by its distance back from there |
//! | top of ESI | minus the rows left: DI can wrap at the last row, but SI stays under 10000h |
//! | EBP, DX | the steps of ESI and DI |
//! | `[esp]`, `[esp + 2]` | where a row starts, and its first slot |
//! | EAX, EBX, ECX | the loop's own |

/// Assembly for a whole loop, whose pixels take `$pixel` bytes. Its steps are assembler macros
/// that take a displacement: `$name_word`, `$name_byte` if pixels are bytes, and `$name_dword`,
/// which takes its slot too. `.L$name_dword_after_N` follows that of slot N.
///
/// `$prepare` runs before each strip, with the loop's number in the top of ECX, and zero in CH.
/// `$finish` runs after it.
#[rustfmt::skip]
macro_rules! unrolled_rows {
    ($name:literal, $size:literal, $pixel:literal, $prepare:expr $(, $finish:expr)?) => {
        concat!(
            "or ecx, [bx", at!(number), r"
            mov es, [bx]
            mov ebp, [bx + 4]
            xchg dx, bp
            mov esi, edi
            ",
            split_address!(),
            r"
            mov ds, ax
        .L", $name, r"_rest:
            cmp cx, ", $size, r"
            ja .L", $name, r"_wide
        .L", $name, r"_strip:
            .if ", $pixel, r" == 1
            lea bx, [ecx * 4]
            .else
            lea bx, [ecx + ecx]
            .endif
            push dword ptr ss:[bx + .L", $name, r"_entries]
            and cx, -4
            add si, cx
            add di, cx
            ", $prepare, r"
            jmp word ptr [esp]

        .L", $name, r"_wide:
            pushad
            mov cx, ", $size, r"
            call .L", $name, r"_strip
            popad
            add si, ", $size, r"
            add di, ", $size, r"
            sub cx, ", $size, r"
            jmp .L", $name, r"_rest

            .if ", $pixel, r" == 1
        .L", $name, r"_odd_1:
            ", $name, r"_byte 0
            jmp word ptr [esp + 2]
        .L", $name, r"_odd_3:
            ", $name, r"_byte 2
            .endif
        .L", $name, r"_odd_2:
            ", $name, r"_word 0
            jmp word ptr [esp + 2]
            ",
            each_slot!(concat!($name, "_dword"), $size),
            next_row!($($finish)?),
            entries!($name, $size, $pixel),
        )
    };
}

/// Assembly that uses the assembler macro `$step` for each slot N, with its displacement and N,
/// between the labels `.L$step_N` and `.L$step_after_N`. `.L$step_0` follows them all.
#[rustfmt::skip]
macro_rules! each_slot {
    ($step:expr, $size:literal) => {
        concat!(
            r"
            .irp slot, 64, 60, 56, 52, 48, 44, 40, 36, 32, 28, 24, 20, 16, 12, 8, 4
            .if \slot <= ", $size, r"
        .L", $step, r"_\slot:
            ", $step, r" (-\slot), \slot
        .L", $step, r"_after_\slot:
            .endif
            .endr
        .L", $step, r"_0:
            "
        )
    };
}

/// Assembly that ends a row.
#[rustfmt::skip]
macro_rules! next_row {
    ($($finish:expr)?) => {
        concat!(
            r"
            add di, dx
            add esi, ebp
            jc 2f
            jmp word ptr [esp]
        2:  pop eax
            ", $($finish,)? r"
            ret
            "
        )
    };
}

/// Assembly for the table of where a row starts and of its first slot, by its width in pixels.
#[rustfmt::skip]
macro_rules! entries {
    ($name:literal, $size:literal, $pixel:literal) => {
        concat!(
            r"
            .pushsection .rodata.", $name, r"_entries
            .balign 4
        .L", $name, r"_entries:
            .irp slot, 0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64
            .if \slot <= ", $size, r"
            .word .L", $name, r"_dword_\slot, .L", $name, r"_dword_\slot
            .endif
            .irp odd, 1, 2, 3
            .if (\slot < ", $size, r") && (\odd % ", $pixel, r" == 0)
            .word .L", $name, r"_odd_\odd, .L", $name, r"_dword_\slot
            .endif
            .endr
            .endr
            .popsection
            "
        )
    };
}
