//! Making one picture from another, in `work`.

#[rustfmt::skip]
macro_rules! encode_code {
    ($bytes:tt) => { concat!(r"
            # DS:SI = pixel, ES:DI = output, BX = the run's count, AH = whether it shows.
            mov es, [bp + {work}]
            mov ds, [bp + {pixels}]
            xor si, si
            imul di, word ptr [bp + {height}], 2
            mov [bp + {spare} + 2], di
            xor bx, bx
        2:  mov es:[bx], di
            push bx
            mov dx, [bp + {width}]
        3:  mov bx, di
            inc di
            ", by_depth!($bytes, "cmp byte ptr [si], 0", "cmp word ptr [si], 0xF81F"), r"
            setne ah
            mov es:[bx], ah
        4:  ", by_depth!($bytes, "mov al, [si]\n test al, al", "cmp word ptr [si], 0xF81F"), r"
            setne cl
            cmp cl, ah
            jne 3b
            cmp byte ptr es:[bx], 254
            jae 3b
            add byte ptr es:[bx], 2
            ", by_depth!($bytes, "test al, al", "test cl, cl"), r"
            jz 5f
            ", by_depth!($bytes, "stosb", "mov cx, [si]\n mov es:[di], cx\n add di, 2"), r"
        5:  ", by_depth!($bytes, "inc si", "add si, 2"), r"
            dec dx
            jnz 4b
            pop bx
            add bx, 2
            cmp bx, [bp + {spare} + 2]
            jb 2b
            mov ax, di
        ") };
}

routine! {
    /// Encodes runs: the offset of each row, then bytes of twice a count to skip, or of twice a
    /// count plus one and that many pixels. Returns how many bytes that took.
    ENCODE = encode_code!(1)
}

routine! {
    /// [`ENCODE`] in hi-colour.
    ENCODE_565 = encode_code!(2)
}

routine! {
    /// Mirrors the picture from left to right.
    FLIP_HORIZONTAL = r"
        mov es, [bp + {work}]
        mov ds, [bp + {pixels}]
        mov dx, [bp + {height}]
        xor si, si
    2:  mov cx, [bp + {width}]
        mov di, si
        add di, cx
    3:  lodsb
        dec di
        mov es:[di], al
        loop 3b
        dec dx
        jnz 2b
    "
}

routine! {
    /// Mirrors the picture from top to bottom.
    FLIP_VERTICAL = r"
        mov es, [bp + {work}]
        mov ds, [bp + {pixels}]
        mov bx, [bp + {width}]
        mov di, [bp + {height}]
        dec di
        imul di, bx
        xor si, si
        mov ax, bx
        add ax, ax
    2:  mov cx, bx
        rep movsb
        sub di, ax
        jae 2b
    "
}
