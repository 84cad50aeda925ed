//! Drawing pictures, and saving what they cover.

routine! {
    /// Draws every pixel.
    OPAQUE = clip!(), rows!(1, 1, "rep movsb")
}

routine! {
    /// Draws every pixel but 0.
    KEYED = clip!(), rows!(1, 1, r"
    3:  lodsb
        and al, al
        jz 4f
        mov es:[di], al
    4:  inc di
        loop 3b
    ")
}

routine! {
    /// [`OPAQUE`] in hi-colour.
    OPAQUE_565 = clip!(), rows!(2, 2, "rep movsw")
}

routine! {
    /// Draws every hi-colour pixel but magenta.
    KEYED_565 = clip!(), rows!(2, 2, r"
    3:  lodsw
        cmp ax, 0xF81F
        je 4f
        mov es:[di], ax
    4:  add di, 2
        loop 3b
    ")
}

routine! {
    /// Draws a picture whose pixels are a byte to AND and a byte to OR.
    MASKED = clip!(), rows!(2, 1, r"
    3:  lodsw
        and al, es:[di]
        or al, ah
        stosb
        loop 3b
    ")
}

#[rustfmt::skip]
macro_rules! rle_code {
    ($bytes:tt) => { concat!(clip!(), r"
            imul bx, word ptr [bp + {skip_y}], 2
            mov ds, [bp + {work}]
            xor cx, cx
            ", by_depth!($bytes, "", "add di, di"), r"
            mov ax, [bp + {columns}]
            cmp ax, [bp + {width}]
            jne 20f

            # Whole rows. AX = columns, BX = the end of the row in the frame.
            mov si, [bx]
            ", by_depth!($bytes, "", "add ax, ax"), r"
            mov bp, ax
        2:  lea bx, [bp + di]
        3:  mov cl, [si]
            inc si
            shr cl, 1
            jc 4f
            ", each_byte!($bytes, "add di, cx"), r"
            cmp di, bx
            jne 3b
            jmp 5f
        4:  ", by_depth!($bytes, "rep movsb", "rep movsw"), r"
            cmp di, bx
            jne 3b
        5:  sub di, ax
            add di, 320 * ", $bytes, r"
            dec dx
            jnz 2b
            ret

            # Cut rows. BX = the row's entry; AX counts down the columns left of the window, then in it.
        20: mov si, [bx]
            push di
            mov ax, [bp + {skip_x}]
        2:  mov cl, [si]
            inc si
            shr cl, 1
            jc 3f
            sub ax, cx
            jae 2b
            mov cx, ax
            neg cx
            mov ax, [bp + {columns}]
            jmp 6f
        3:
            ", each_byte!($bytes, "add si, cx"), r"
            sub ax, cx
            jae 2b
            ", each_byte!($bytes, "add si, ax"), r"
            mov cx, ax
            neg cx
            mov ax, [bp + {columns}]
        4:  sub ax, cx
            jbe 7f
            ", by_depth!($bytes, "rep movsb", "rep movsw"), r"
        5:  mov cl, [si]
            inc si
            shr cl, 1
            jc 4b
        6:
            ", each_byte!($bytes, "add di, cx"), r"
            sub ax, cx
            ja 5b
            jmp 8f
        7:  add cx, ax
            ", by_depth!($bytes, "rep movsb", "rep movsw"), r"
        8:  pop di
            add di, 320 * ", $bytes, r"
            add bx, 2
            dec dx
            jnz 20b
        ") };
}

routine! {
    /// Draws the runs that [`ENCODE`](super::convert::ENCODE) has made.
    RLE = rle_code!(1)
}

routine! {
    /// [`RLE`] in hi-colour.
    RLE_565 = rle_code!(2)
}

routine! {
    /// Pushes what shows of the job's rectangle on a stack in `work`, whose top is `args[0]`.
    /// A record is the pixels, then their offset, columns and rows.
    SAVE = clip!(), r"
        push dx
        push di
        mov si, di
        mov di, [bp + {args}]
        mov ax, es
        mov ds, ax
        mov es, [bp + {work}]
        mov bx, [bp + {columns}]
        mov ax, 320
        sub ax, bx
    2:  mov cx, bx
        rep movsb
        add si, ax
        dec dx
        jnz 2b
        pop ax
        stosw
        mov ax, bx
        stosw
        pop ax
        stosw
        mov [bp + {args}], di
    "
}

routine! {
    /// Puts back all that [`SAVE`] has pushed.
    WIPE = r"
        xor si, si
        xchg si, [bp + {args}]
        mov ds, [bp + {work}]
    2:  test si, si
        jz 9f
        sub si, 6
        mov di, [si]
        mov bp, [si + 2]
        mov dx, [si + 4]
        mov ax, bp
        imul ax, dx
        sub si, ax
        mov bx, si
        mov ax, 320
        sub ax, bp
    3:  mov cx, bp
        rep movsb
        add di, ax
        dec dx
        jnz 3b
        mov si, bx
        jmp 2b
    "
}

routine! {
    /// Copies a picture of 320x200 with one `rep movsd`.
    COPY_FRAME = r"
        mov ds, [bp + {pixels}]
        xor si, si
        xor di, di
        mov cx, 16000
        rep movsd
    "
}

routine! {
    /// Returns 1 if the picture, drawn at the position, shares a pixel with the one in `work`.
    /// That one has rows of 320 bytes, and the window is its size.
    COLLIDES = "call 20f\n xor ax, ax\n ret\n 20: mov es, [bp + {work}]", clip!(), rows!(1, 1, r"
    3:  lodsb
        test al, al
        jz 4f
        cmp byte ptr es:[di], 0
        jne 5f
    4:  inc di
        loop 3b
    "), r"
        ret
        # A hit drops the way back to the code that returns 0.
    5:  pop eax
        mov ax, 1
    "
}
