//! Polygons.

/// The bytes that [`POLYGON`] needs in `work`: for each row of the frame, a count and 15 columns.
pub const CROSSINGS_BYTES: u16 = 200 * 32;

#[rustfmt::skip]
macro_rules! polygon_code {
    ($bytes:tt) => { concat!(r"
        mov [bp + {spare}], ax
        mov [bp + {spare} + 2], dx
    ", clip!(), r"
        push dx
        mov ax, [bp + {spare} + 2]
        add ax, [bp + {skip_y}]
        push ax
        mov fs, [bp + {pixels}]
        mov ds, [bp + {work}]
        imul si, [bp + {args} + 2], 4

        # An edge, from AX, BX down to CX, DI.
    2:  push si
        mov ax, fs:[si]
        mov bx, fs:[si + 2]
        mov cx, fs:[si - 4]
        mov di, fs:[si - 2]
        cmp bx, di
        je 8f
        jl 3f
        xchg ax, cx
        xchg bx, di
    3:  sub cx, ax
        sub di, bx
        add ax, [bp + {spare}]
        add bx, [bp + {spare} + 2]
        mov [bp + {spare} + 4], di
        push ax
        # In steps of 1 / (2 * height): the slope, then the first crossing. Both round down.
        mov ax, cx
        add ax, cx
        add cx, di
        dec cx
        add di, di
        mov [bp + {spare} + 6], di
        .irp part, slope, crossing
        cwd
        idiv di
        test dx, dx
        jns 3f
        dec ax
        add dx, di
    3:
        .ifc \part, slope
        mov [bp + {spare} + 8], ax
        mov [bp + {spare} + 10], dx
        mov ax, cx
        .endif
        .endr
        pop cx
        add ax, cx
        shl bx, 5

        # A row: AX = column, DX = error, BX = its place in the table.
    4:  cmp bx, 200 / ", $bytes, r" * 32
        jae 7f
        mov si, [bx]
        add word ptr [bx], 2
        test si, si
        jz 6f
    5:  mov cx, [bx + si]
        cmp cx, ax
        jle 6f
        mov [bx + si + 2], cx
        sub si, 2
        jnz 5b
    6:  mov [bx + si + 2], ax
    7:  add ax, [bp + {spare} + 8]
        add dx, [bp + {spare} + 10]
        cmp dx, [bp + {spare} + 6]
        jb 3f
        sub dx, [bp + {spare} + 6]
        inc ax
    3:  add bx, 32
        dec word ptr [bp + {spare} + 4]
        jnz 4b
    8:  pop si
        sub si, 4
        jnz 2b

        # The spans: BX = the row in the table, DX = its offset in the frame.
        pop bx
        pop word ptr [bp + {spare} + 4]
        imul dx, bx, 320
        shl bx, 5
        mov ax, [bp + {args}]
    2:  xor si, si
        xchg si, [bx]
        test si, si
        jz 6f
    3:  mov di, [bx + si - 2]
        mov cx, [bx + si]
        cmp di, [bp + {left}]
        jge 4f
        mov di, [bp + {left}]
    4:  cmp cx, [bp + {right}]
        jle 4f
        mov cx, [bp + {right}]
    4:  sub cx, di
        jle 5f
        add di, dx
        ", by_depth!($bytes, "rep stosb", "add di, di\n rep stosw"), r"
    5:  sub si, 4
        jnz 3b
    6:  add bx, 32
        add dx, 320
        dec word ptr [bp + {spare} + 4]
        jnz 2b
    ") };
}

routine! {
    /// Fills a polygon of up to 15 vertices in the colour in `args[0]`. It walks each edge into a
    /// table of sorted crossings, then fills between them and leaves the table empty.
    ///
    /// `pixels` holds `args[1]` vertices and then the first again. The job's size is their bounds.
    POLYGON = polygon_code!(1)
}

routine! {
    /// [`POLYGON`] in hi-colour.
    POLYGON_565 = polygon_code!(2)
}
