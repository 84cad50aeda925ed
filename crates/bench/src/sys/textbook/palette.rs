//! Palettes of 768 bytes, in `pixels`.

routine! {
    /// Sends the first palette to the card, cutting each byte to six bits.
    SET_PALETTE = r"
        mov ds, [bp + {pixels}]
        xor si, si
        mov dx, 0x3C8
        xor al, al
        out dx, al
        inc dx
        mov cx, 768
    2:  lodsb
        shr al, 2
        out dx, al
        loop 2b
    "
}

routine! {
    /// Writes to `work` the palette that is `args[0]` parts in 256 from the first to the second.
    MIX_PALETTES = r"
        mov ds, [bp + {pixels}]
        mov es, [bp + {work}]
        xor si, si
        xor di, di
        mov cx, 768
    2:  movzx ax, byte ptr [si + 768]
        movzx bx, byte ptr [si]
        inc si
        sub ax, bx
        imul ax, [bp + {args}]
        mov al, ah
        add al, bl
        stosb
        loop 2b
    "
}
