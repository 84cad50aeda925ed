//! Reading a picture from the disk.

routine! {
    /// Opens the file whose name is at `args[1]` in the near segment, passes `args[0]` bytes, and
    /// reads the job's picture with one call to DOS.
    LOAD = r"
        mov dx, [bp + {args} + 2]
        mov ax, 0x3D00
        int 0x21
        jc 2f
        mov bx, ax
        xor cx, cx
        mov dx, [bp + {args}]
        mov ax, 0x4200
        int 0x21
        mov ds, [bp + {pixels}]
        xor dx, dx
        mov cx, [bp + {pixels} + 2]
        mov ah, 0x3F
        int 0x21
        mov ah, 0x3E
        int 0x21
        # DOS need not keep the high half of ESP, which Rust relies on.
    2:  movzx esp, sp
    "
}
