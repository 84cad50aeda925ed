//! Blends a pixel at a time: by splitting the channels in hi-colour, and by a table in mode 13h.

/// Assembly for the rows of a hi-colour job. `$blend` reads a pixel at DS:SI and at ES:DI, and
/// leaves the result in AX. `$check` may jump to label 8 to leave the pixel out.
#[rustfmt::skip]
macro_rules! each_word {
    ($check:literal, $blend:expr) => {
        concat!(clip!(), rows!(2, 2, concat!(
            r"
        3:  ", $check, r"
            ", $blend, r"
            stosw
            add si, 2
            loop 3b
            jmp 7f
        8:  cmpsw
            dec cx
            jnz 3b
        7:
            "
        )))
    };
}

/// Assembly that gives each channel a byte, blue lowest, in EAX for the frame and in EBX for the
/// picture, runs `$combine`, and packs EAX again.
#[rustfmt::skip]
macro_rules! by_bytes {
    ($combine:literal) => {
        concat!(
            r"
            movzx eax, word ptr es:[di]
            shl eax, 5
            shr ax, 2
            shr al, 3
            movzx ebx, word ptr [si]
            shl ebx, 5
            shr bx, 2
            shr bl, 3
            ", $combine, r"
            shl al, 3
            shl ax, 2
            shr eax, 5
            "
        )
    };
}

/// Defines a blend, and the same with magenta left out.
macro_rules! blends {
    ($(#[$doc:meta])* $plain:ident, $keyed:ident = $blend:expr) => {
        routine! { $(#[$doc])* $plain = each_word!("", $blend) }
        routine! { $(#[$doc])* $keyed = each_word!("cmp word ptr [si], 0xF81F\n je 8f", $blend) }
    };
}

blends! {
    /// Adds, and clamps each channel.
    ADD, KEYED_ADD = by_bytes!(r"
        add eax, ebx
        cmp al, 32
        jb 4f
        mov al, 31
    4:  cmp ah, 64
        jb 4f
        mov ah, 63
    4:  test eax, 0x200000
        jz 4f
        or eax, 0x1F0000
    4:
    ")
}

blends! {
    /// Subtracts, and clamps each channel.
    SUBTRACT, KEYED_SUBTRACT = by_bytes!(r"
        sub al, bl
        jnc 4f
        xor al, al
    4:  sub ah, bh
        jnc 4f
        xor ah, ah
    4:  xor bx, bx
        sub eax, ebx
        jnc 4f
        movzx eax, ax
    4:
    ")
}

blends! {
    /// Halves the sum of each channel.
    AVERAGE, KEYED_AVERAGE = by_bytes!("add eax, ebx\n shr eax, 1\n and eax, 0x1F3F1F")
}

blends! {
    /// Weighs each channel by the first two `args`, a dword up to 32.
    ALPHA, KEYED_ALPHA = r"
        push dx
        xor dx, dx
        .irp channel, 0x001F, 0x07E0, 0xF800
        mov ax, [si]
        and eax, \channel
        mov bx, es:[di]
        and ebx, \channel
        sub eax, ebx
        imul eax, [bp + {args}]
        sar eax, 5
        add ax, bx
        and ax, \channel
        or dx, ax
        .endr
        mov ax, dx
        pop dx
    "
}

/// Assembly that looks each visible pixel up in the table in `work`. `$row` puts its row in BH.
#[rustfmt::skip]
macro_rules! through_table {
    ($row:literal) => {
        concat!(clip!(), "mov fs, [bp + {work}]", rows!(1, 1, concat!(
            r"
            xor bx, bx
        3:  lodsb
            test al, al
            jz 4f
            ", $row, r"
            mov bl, es:[di]
            mov al, fs:[bx]
            mov es:[di], al
        4:  inc di
            loop 3b
            "
        )))
    };
}

routine! {
    /// Mixes through a table with a row of 256 for each of the picture's colours.
    MIX = through_table!("mov bh, al")
}

routine! {
    /// Darkens through a table of one row.
    SHADE = through_table!("")
}
