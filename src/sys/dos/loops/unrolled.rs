//! The frame of the loops that work out each pixel: rows of dwords, a group at a time.
//!
//! A group is `$size` bytes: 32 unless a loop with a long step asks for 16 or 8, to save code.

/// Assembly that readies DS:SI, ES:DI and a frame at BP for the rows of the loop `$name`.
///
/// A row is some groups of dwords, then up to three odd bytes. The first group may be
/// short: it is entered part way, through the words at `.L$name_slots`, with SI and DI set
/// back to suit. The frame holds, from BP up: that entry, four times the groups less the odd
/// bytes, the source and target steps from a row's last group to the next row's first, and minus
/// the rows left. It keeps the top of ECX, and leaves the source pitch in DX.
#[rustfmt::skip]
macro_rules! unrolled_setup {
    ($name:literal) => { unrolled_setup!($name, 32) };
    ($name:literal, $size:literal) => {
        concat!(
            "mov es, [bx]",
            split_address!(),
            r"
            push edi
            pop di
            mov bp, [bx + 4]
            mov bx, cx
            mov ds, ax
            mov ax, cx
            and ax, 3
            and bx, -4
            # CX = the bytes before the last group; BX = the bytes that the first lacks.
            lea cx, [bx - 1]
            and cx, -", $size, r"
            jns 2f
            xor cx, cx
        2:  sub bp, cx
            push bp
            mov bp, dx
            sub bp, cx
            push bp
            add cx, ", $size, r"
            neg bx
            add bx, cx
            sub si, bx
            sub di, bx
            shr cx, ", $size, r" / 16 + 1
            sub cx, ax
            push cx
            shr bx, 1
            push word ptr ss:[bx + .L", $name, r"_slots]
            mov bp, sp
            "
        )
    };
}

/// Assembly that adds the next instruction's address to the slots of the loop `$name`.
#[rustfmt::skip]
macro_rules! unrolled_slot {
    ($name:literal) => {
        concat!(
            r"
            .pushsection .rodata.", $name, r"_slots
            .ifndef .L", $name, r"_slots
            .balign 2
        .L", $name, r"_slots:
            .endif
            .word 9f
            .popsection
        9:
            "
        )
    };
}

/// Assembly that ends a group: on to the next at `.L$name$group`, or to the odd bytes, or
/// through the slots into the next row. `.L$name$row_end` labels that last step. With `@`, the
/// next group is reached through the label `$next`, where SI and DI must be moved on.
#[rustfmt::skip]
macro_rules! unrolled_group_end {
    ($name:literal, $group:literal, $row_end:literal) => {
        concat!(
            unrolled_group_end!(@ $name, "8f", $row_end),
            r"
        8:  add si, 32
            add di, 32
            jmp .L", $name, $group, r"
            "
        )
    };
    (@ $name:literal, $next:expr, $row_end:literal) => {
        concat!(
            r"
            sub cx, 4
            jg ", $next, r"
            jl .L", $name, r"_odd
        .L", $name, $row_end, r":
            add si, [bp + 4]
            add di, [bp + 6]
            mov cx, [bp + 2]
            inc word ptr [bp + 8]
            jz 7f
            jmp word ptr [bp]
        7:  add sp, 10
            ret
            "
        )
    };
}

/// Assembly for the odd bytes of a row, whose count is minus CX. It uses the assembler macros
/// `$name_word` and `$name_byte`, which take the displacement, and goes on at `.L$name_row_end`.
#[rustfmt::skip]
macro_rules! unrolled_odd_bytes {
    ($name:literal) => { unrolled_odd_bytes!($name, 32) };
    ($name:literal, $size:literal) => {
        concat!(
            r"
        .L", $name, r"_odd:
            inc cx
            jnz .L", $name, r"_odd_word
            ", $name, r"_byte ", $size, r"
            jmp .L", $name, r"_row_end
        .L", $name, r"_odd_word:
            ", $name, r"_word ", $size, r"
            inc cx
            jz .L", $name, r"_row_end
            ", $name, r"_byte (", $size, r"+2)
            jmp .L", $name, r"_row_end
            "
        )
    };
}

/// Assembly for a whole loop whose steps are the assembler macros `$name_dword`, `$name_word`
/// and `$name_byte`. They may use EAX, EBX and EDX; `$prepare` can load those once.
#[rustfmt::skip]
macro_rules! unrolled_rows {
    ($name:literal, $prepare:literal) => { unrolled_rows!($name, 32, $prepare) };
    ($name:literal, $size:literal, $prepare:literal) => {
        concat!(
            unrolled_setup!($name, $size),
            $prepare,
            r"
            jmp word ptr [bp]
        .L", $name, r"_group:
            add si, ", $size, r"
            add di, ", $size, r"
            .irp at, 0, 4, 8, 12, 16, 20, 24, 28
            .if \at < ", $size, r"
            ",
            unrolled_slot!($name),
            $name,
            r"_dword \at
            .endif
            .endr
            ",
            unrolled_slot!($name),
            unrolled_group_end!(@ $name, concat!(".L", $name, "_group"), "_row_end"),
            unrolled_odd_bytes!($name, $size),
        )
    };
}
