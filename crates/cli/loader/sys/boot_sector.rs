//! The boot sector, which the tool takes from the `.far` section. It has only 8086 opcodes.
//!
//! It reads the loader to `SEGMENT:0`, and enters it with the drive in DL and the offset of the
//! loader's data in SI. In the loop AX is the sector, DI the count left and ES:BX the place.

use super::{BOOT_SECTOR, SEGMENT};
use crate::layout::{BOOT_CODE, LOADER_PLACE};

core::arch::global_asm!(
    r#"
    .pushsection .far.boot, "aR"
    .code16
.Lboot:
    .org {code}
    cli
    xor ax, ax
    mov ss, ax
    mov sp, {home}
    mov ds, ax
    mov es, ax
    sti
    cld
    mov si, 0x7C00
    mov di, sp
    mov cx, 256
    rep movsw
    # jmp far 0:the copy
    .byte 0xEA
    .word {home} + .Lmoved - .Lboot, 0

.Lmoved:
    # FLAGS bits 12 to 15 stick at 1 on an 8086, and at 0 on a 286.
    pushf
    mov ah, 0x70
    push ax
    popf
    pushf
    pop ax
    popf
    mov si, offset .Lold_processor_at
    test ah, 0xF0
    jle .Lsay

    mov byte ptr [{home} + 0x24], dl
    mov ax, word ptr [{home} + {place}]
    mov di, word ptr [{home} + {place} + 2]
    mov bx, {segment} * 16
.Lnext:
    mov bp, 5
.Ltry:
    push ax
    div byte ptr [{home} + 0x18]
    mov cl, ah
    inc cx
    xor ah, ah
    div byte ptr [{home} + 0x1A]
    mov ch, al
    mov dh, ah
    mov dl, byte ptr [{home} + 0x24]
    mov ax, 0x0201
    int 0x13
    jnc .Lread
    xor ax, ax
    int 0x13
    pop ax
    dec bp
    jnz .Ltry
    mov si, offset .Lbad_disk_at
.Lsay:
    lodsb
    test al, al
    jz .Lstop
    mov ah, 0x0E
    mov bx, 7
    int 0x10
    jmp .Lsay
.Lstop:
    hlt
    jmp .Lstop

.Lread:
    pop ax
    inc ax
    add bh, 2
    dec di
    jnz .Lnext
    mov dl, byte ptr [{home} + 0x24]
    mov si, word ptr [{home} + {place} + 4]
    # jmp far to the loader
    .byte 0xEA
    .word 0, {segment}

.Lold_processor:
    .asciz "This program needs a 386 or later processor.\r\n"
.Lbad_disk:
    .asciz "The disk cannot be read: write the image to another.\r\n"
    .set .Lold_processor_at, {home} + .Lold_processor - .Lboot
    .set .Lbad_disk_at, {home} + .Lbad_disk - .Lboot
    .org {place}
    .popsection
    "#,
    code = const BOOT_CODE,
    place = const LOADER_PLACE,
    home = const BOOT_SECTOR,
    segment = const SEGMENT,
);
