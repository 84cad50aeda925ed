//! Pixels, rectangles, lines and glyphs, in the colour in `args[0]`.

/// Assembly that jumps to a label unless the pixel in two registers is in the window.
#[rustfmt::skip]
macro_rules! unless_inside {
    ($x:literal, $y:literal, $label:literal) => {
        concat!(
            "cmp ", $x, ", [bp + {left}]\n jl ", $label, "\n",
            "cmp ", $x, ", [bp + {right}]\n jge ", $label, "\n",
            "cmp ", $y, ", [bp + {top}]\n jl ", $label, "\n",
            "cmp ", $y, ", [bp + {bottom}]\n jge ", $label, "\n",
        )
    };
}

#[rustfmt::skip]
macro_rules! set_pixel_code {
    ($bytes:tt) => { concat!(unless_inside!("ax", "dx", "9f"), r"
            imul di, dx, 320
            add di, ax
            mov ax, [bp + {args}]
            ", by_depth!($bytes, "stosb", "add di, di\n stosw"), r"
        ") };
}

routine! {
    /// Sets a pixel.
    SET_PIXEL = set_pixel_code!(1)
}

routine! {
    /// [`SET_PIXEL`] in hi-colour.
    SET_PIXEL_565 = set_pixel_code!(2)
}

#[rustfmt::skip]
macro_rules! get_pixel_code {
    ($bytes:tt) => { concat!(unless_inside!("ax", "dx", "9f"), r"
            imul di, dx, 320
            add di, ax
            ", by_depth!($bytes, "movzx ax, byte ptr es:[di]", "add di, di\n mov ax, es:[di]"), r"
        ") };
}

routine! {
    /// Returns a pixel that is in the window.
    GET_PIXEL = get_pixel_code!(1)
}

routine! {
    /// [`GET_PIXEL`] in hi-colour.
    GET_PIXEL_565 = get_pixel_code!(2)
}

#[rustfmt::skip]
macro_rules! fill_code {
    ($bytes:tt) => { concat!(clip!(), r"
            mov ax, [bp + {args}]
            mov si, [bp + {columns}]
            mov bx, 320
            sub bx, si
            ", by_depth!($bytes, "", "add di, di\n add bx, bx"), r"
        2:  mov cx, si
            ", by_depth!($bytes, "rep stosb", "rep stosw"), r"
            add di, bx
            dec dx
            jnz 2b
        ") };
}

routine! {
    /// Fills the job's rectangle.
    FILL = fill_code!(1)
}

routine! {
    /// [`FILL`] in hi-colour.
    FILL_565 = fill_code!(2)
}

#[rustfmt::skip]
macro_rules! column_code {
    ($bytes:tt) => { concat!(clip!(), r"
            mov ax, [bp + {args}]
            ", by_depth!($bytes, "", "add di, di"), r"
            mov cx, dx
        2:  ", by_depth!($bytes, "mov es:[di], al", "mov es:[di], ax"), r"
            add di, 320 * ", $bytes, r"
            loop 2b
        ") };
}

routine! {
    /// Fills the job's rectangle, which is one pixel wide.
    COLUMN = column_code!(1)
}

routine! {
    /// [`COLUMN`] in hi-colour.
    COLUMN_565 = column_code!(2)
}

routine! {
    /// [`CLEAR`] in hi-colour.
    CLEAR_565 = "mov ax, [bp + {args}]\n xor di, di\n mov cx, 32000\n rep stosw"
}

routine! {
    /// Fills the whole frame with one `rep stosw`.
    CLEAR = r"
        mov al, [bp + {args}]
        mov ah, al
        xor di, di
        mov cx, 32000
        rep stosw
    "
}

#[rustfmt::skip]
macro_rules! line_code {
    ($bytes:tt) => { concat!(r"
            mov bx, [bp + {args} + 2]
            mov cx, [bp + {args} + 4]
            mov byte ptr [bp + {gap}], 1
        ", unless_inside!("ax", "dx", "2f"), unless_inside!("bx", "cx", "2f"), r"
            mov byte ptr [bp + {gap}], 0

            # SI, DI = the steps in x and y, and BX, CX = how many there are of each.
        2:  mov si, 1
            mov di, si
            sub bx, ax
            jge 2f
            neg bx
            neg si
        2:  sub cx, dx
            jge 2f
            neg cx
            neg di

            # `spare` gets the major step's x and y, then the minor step's. BX = run, CX = rise.
        2:  mov dword ptr [bp + {spare}], 0
            mov dword ptr [bp + {spare} + 4], 0
            cmp bx, cx
            jl 3f
            test si, si
            jg 2f
            neg di
            mov ax, [bp + {args} + 2]
            mov dx, [bp + {args} + 4]
        2:  inc word ptr [bp + {spare}]
            mov [bp + {spare} + 6], di
            jmp 4f
        3:  xchg bx, cx
            test di, di
            jg 2f
            neg si
            mov ax, [bp + {args} + 2]
            mov dx, [bp + {args} + 4]
        2:  inc word ptr [bp + {spare} + 2]
            mov [bp + {spare} + 4], si

            # SI = the error less the run, CX = pixels left.
        4:  mov [bp + {spare} + 8], cx
            mov si, bx
            shr si, 1
            sub si, bx
            mov cx, bx
            inc cx
            cmp byte ptr [bp + {gap}], 0
            jne 5f

            imul di, dx, 320
            add di, ax
            imul dx, word ptr [bp + {spare} + 6], 320
            add dx, [bp + {spare} + 4]
            mov [bp + {gap}], dx
            imul dx, word ptr [bp + {spare} + 2], 320
            add dx, [bp + {spare}]
            mov ax, [bp + {args}]
            ", by_depth!($bytes, "", "add di, di\n add dx, dx\n shl word ptr [bp + {gap}], 1"), r"
        2:  ", by_depth!($bytes, "mov es:[di], al", "mov es:[di], ax"), r"
            add di, dx
            add si, [bp + {spare} + 8]
            js 3f
            sub si, bx
            add di, [bp + {gap}]
        3:  loop 2b
            ret

        5:  mov [bp + {gap}], bx
            mov bx, [bp + {args}]
        2:", unless_inside!("ax", "dx", "3f"), r"
            imul di, dx, 320
            add di, ax
            ", by_depth!($bytes, "mov es:[di], bl", "add di, di\n mov es:[di], bx"), r"
        3:  add ax, [bp + {spare}]
            add dx, [bp + {spare} + 2]
            add si, [bp + {spare} + 8]
            js 3f
            sub si, [bp + {gap}]
            add ax, [bp + {spare} + 4]
            add dx, [bp + {spare} + 6]
        3:  loop 2b
        ") };
}

routine! {
    /// Draws Bresenham's line to `args[1]`, `args[2]`. If an end is outside, it tests every pixel.
    LINE = line_code!(1)
}

routine! {
    /// [`LINE`] in hi-colour.
    LINE_565 = line_code!(2)
}

#[rustfmt::skip]
macro_rules! glyph_code {
    ($bytes:tt) => { concat!(clip!(), r"
            mov ds, [bp + {args} + 2]
            mov si, [bp + {args} + 6]
            imul si, [bp + {height}]
            add si, [bp + {args} + 4]
            add si, [bp + {skip_y}]
            mov bx, 320
            sub bx, [bp + {columns}]
            ", by_depth!($bytes, "", "add di, di\n add bx, bx"), r"
            mov [bp + {gap}], bx
            mov bx, [bp + {args}]
        2:  lodsb
            mov cl, [bp + {skip_x}]
            shl al, cl
            mov cx, [bp + {columns}]
        3:  shl al, 1
            jnc 4f
            ", by_depth!($bytes, "mov es:[di], bl", "mov es:[di], bx"), r"
        4:  ", by_depth!($bytes, "inc di", "add di, 2"), r"
            loop 3b
            add di, [bp + {gap}]
            dec dx
            jnz 2b
        ") };
}

routine! {
    /// Draws glyph `args[3]` of the font at `args[1]:args[2]`, a bit at a time.
    GLYPH = glyph_code!(1)
}

routine! {
    /// [`GLYPH`] in hi-colour.
    GLYPH_565 = glyph_code!(2)
}
