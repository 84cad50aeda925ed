//! Tiny DOS programs that stand beside the one under test.

/// Bytes that the BIOS leaves for programs to talk through.
pub const NOTEPAD: usize = 0x4F0;

/// Prints the interrupt table and the BIOS's data, and hooks nothing itself.
#[rustfmt::skip]
pub const DUMP: [u8; 16] = [
    0x31, 0xD2,       // xor dx, dx
    0x8E, 0xDA,       // mov ds, dx
    0xB9, 0x00, 0x05, // mov cx, 500h
    0xBB, 0x01, 0x00, // mov bx, 1
    0xB4, 0x40,       // mov ah, 40h
    0xCD, 0x21,       // int 21h
    0xCD, 0x20,       // int 20h
];

/// Stays resident on IRQ 4. It counts each on the notepad, and turns the port's requests off.
#[rustfmt::skip]
pub const SERIAL_DRIVER: [u8; 38] = [
    0xEB, 0x17,             //       jmp 119h
    0x1E, 0x52, 0x50,       // 102h: push ds; push dx; push ax
    0x31, 0xC0, 0x8E, 0xD8, //       xor ax, ax; mov ds, ax
    0xFE, 0x06, 0xF0, 0x04, //       inc byte [4F0h]
    0xBA, 0xF9, 0x03, 0xEE, //       mov dx, 3F9h; out dx, al
    0xB0, 0x20, 0xE6, 0x20, //       mov al, 20h; out 20h, al
    0x58, 0x5A, 0x1F, 0xCF, //       pop ax; pop dx; pop ds; iret
    0xBA, 0x02, 0x01,       // 119h: mov dx, 102h
    0xB8, 0x0C, 0x25,       //       mov ax, 250Ch
    0xCD, 0x21,             //       int 21h
    0xBA, 0x19, 0x01,       //       mov dx, 119h
    0xCD, 0x27,             //       int 27h
];

/// Stays resident on INT 21h. It notes the largest free block as a program exits, before DOS
/// takes back whatever the program leaked.
#[rustfmt::skip]
pub const MEMORY_GAUGE: [u8; 56] = [
    0xEB, 0x1C,                   //       jmp 11Eh
    0x80, 0xFC, 0x4C, 0x75, 0x12, // 102h: cmp ah, 4Ch; jne 119h
    0x50, 0x1E,                   //       push ax; push ds
    0xB4, 0x48, 0xBB, 0xFF, 0xFF, //       mov ah, 48h; mov bx, FFFFh
    0xCD, 0x21,                   //       int 21h
    0x6A, 0x00, 0x1F,             //       push 0; pop ds
    0x89, 0x1E, 0xF0, 0x04,       //       mov [4F0h], bx
    0x1F, 0x58,                   //       pop ds; pop ax
    0xEA, 0, 0, 0, 0,             // 119h: jmp far to DOS
    0xB8, 0x21, 0x35, 0xCD, 0x21, // 11Eh: mov ax, 3521h; int 21h
    0x89, 0x1E, 0x1A, 0x01,       //       mov [11Ah], bx
    0x8C, 0x06, 0x1C, 0x01,       //       mov [11Ch], es
    0xBA, 0x02, 0x01,             //       mov dx, 102h
    0xB8, 0x21, 0x25, 0xCD, 0x21, //       mov ax, 2521h; int 21h
    0xBA, 0x1E, 0x01, 0xCD, 0x27, //       mov dx, 11Eh; int 27h
];

/// Stays resident on INT 33h. Like the driver of a mouse on COM1, each reset puts a handler on vector
/// 0Ch. That is the one that it found there, which it keeps on INT 67h; until then there is an `iret`.
#[rustfmt::skip]
pub const SERIAL_MOUSE: [u8; 59] = [
    0xEB, 0x17,                         //       jmp 119h
    0x85, 0xC0, 0x75, 0x12,             // 102h: test ax, ax; jnz 118h
    0x1E, 0x8E, 0xD8,                   //       push ds; mov ds, ax
    0x66, 0xFF, 0x36, 0x9C, 0x01,       //       push dword [67h * 4]
    0x66, 0x8F, 0x06, 0x30, 0x00,       //       pop dword [0Ch * 4]
    0x1F, 0x48, 0x89, 0xC3,             //       pop ds; dec ax; mov bx, ax
    0x90, 0xCF,                         //       nop; 118h: iret
    0xBA, 0x02, 0x01,                   // 119h: mov dx, 102h
    0xB8, 0x33, 0x25, 0xCD, 0x21,       //       mov ax, 2533h; int 21h
    0x6A, 0x00, 0x1F,                   //       push 0; pop ds
    0x66, 0xA1, 0x30, 0x00,             //       mov eax, [0Ch * 4]
    0x66, 0xA3, 0x9C, 0x01,             //       mov [67h * 4], eax
    0xC7, 0x06, 0x30, 0x00, 0x18, 0x01, //       mov word [0Ch * 4], 118h
    0x8C, 0x0E, 0x32, 0x00,             //       mov [0Ch * 4 + 2], cs
    0xBA, 0x19, 0x01, 0xCD, 0x27,       //       mov dx, 119h; int 27h
];

/// Stays resident on INT 21h. As MS-DOS does with a Ctrl-C waiting, it raises INT 23h when the
/// program prints a `T`, and then goes on with the call.
#[rustfmt::skip]
pub const PENDING_CTRL_C: [u8; 53] = [
    0xEB, 0x19,                   //       jmp 11Bh
    0x80, 0xFC, 0x40, 0x75, 0x0F, // 102h: cmp ah, 40h; jne 116h
    0x87, 0xD6, 0x80, 0x3C, 0x54, //       xchg si, dx; cmp byte [si], 'T'
    0x87, 0xD6, 0x75, 0x06,       //       xchg si, dx; jne 116h
    0xCD, 0x23,                   //       int 23h
    0x90, 0x90, 0x90, 0x90,       //       nop
    0xEA, 0, 0, 0, 0,             // 116h: jmp far to DOS
    0xB8, 0x21, 0x35, 0xCD, 0x21, // 11Bh: mov ax, 3521h; int 21h
    0x89, 0x1E, 0x17, 0x01,       //       mov [117h], bx
    0x8C, 0x06, 0x19, 0x01,       //       mov [119h], es
    0xBA, 0x02, 0x01,             //       mov dx, 102h
    0xB8, 0x21, 0x25, 0xCD, 0x21, //       mov ax, 2521h; int 21h
    0xBA, 0x1B, 0x01, 0xCD, 0x27, //       mov dx, 11Bh; int 27h
];

/// Puts a handler on INT 23h that exits with code 0, as a shell's ends the program, and stays
/// resident. DOS takes the vector back from the prefix as it does, so it goes there.
#[rustfmt::skip]
pub const ABORT_ON_CTRL_C: [u8; 22] = [
    0xEB, 0x05,                         //       jmp 107h
    0xB8, 0x00, 0x4C, 0xCD, 0x21,       // 102h: mov ax, 4C00h; int 21h
    0xC7, 0x06, 0x0E, 0x00, 0x02, 0x01, // 107h: mov word [0Eh], 102h
    0x8C, 0x0E, 0x10, 0x00,             //       mov [10h], cs
    0xBA, 0x07, 0x01, 0xCD, 0x27,       //       mov dx, 107h; int 27h
];
