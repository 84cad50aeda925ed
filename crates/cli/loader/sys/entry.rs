//! The ways into the loader: from the boot sector, and by interrupts.

use core::arch::{asm, naked_asm};
use core::slice;

use super::{SEGMENT, address, read, write};
use crate::dos::Dos;

const CARRY: u16 = 1;

// The code and the stack lie under this.
core::arch::global_asm!(".globl __data_start", ".set __data_start, 0x5000");

static mut DOS: Dos = Dos::NEW;

/// How to start a program.
pub struct Entry {
    /// CS over IP.
    pub code: u32,
    pub stack_segment: u32,
    pub stack_pointer: u32,
    pub prefix: u32,
}

#[derive(Default)]
#[repr(C)]
pub struct Register {
    pub low: u16,
    high: u16,
}

/// What INT 21h and its handler leave on the caller's stack.
#[derive(Default)]
#[repr(C)]
pub struct Registers {
    pub es: u16,
    pub ds: u16,
    pub di: Register,
    si_bp_and_sp: [Register; 3],
    pub bx: Register,
    pub dx: Register,
    pub cx: Register,
    pub ax: Register,
    return_address: [u16; 2],
    flags: u16,
}

impl Registers {
    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: it is all words, with no padding.
        unsafe { slice::from_raw_parts_mut((&raw mut *self).cast(), size_of::<Self>()) }
    }
}

/// Moves the data at SI to where it was linked, above the stack, and zeroes the rest.
#[unsafe(naked)]
#[unsafe(no_mangle)]
#[unsafe(link_section = ".text.start")]
unsafe extern "C" fn _start() -> ! {
    naked_asm!(
        r"
        mov ax, cs
        mov ds, ax
        mov es, ax
        mov di, offset __data_start
        mov cx, offset __data_end
        sub cx, di
        rep movsb
        mov ss, ax
        mov esp, offset __data_start
        mov cx, offset __bss_end
        sub cx, di
        xor ax, ax
        rep stosb
        movzx ecx, dl
        call {run}
        ",
        run = sym run,
    )
}

extern "fastcall" fn run(drive: u32) -> ! {
    let dos = &raw mut DOS;
    // SAFETY: nothing calls INT 21h until the program starts.
    let entry = crate::program::start(unsafe { &mut *dos }, drive);
    // SAFETY: the program is loaded, with this stack. Nothing comes back.
    unsafe {
        asm!(
            r"
            mov ss, bx
            mov sp, cx
            mov ds, dx
            mov es, dx
            push eax
            # retf
            .byte 0xCB
            ",
            in("eax") entry.code,
            in("ebx") entry.stack_segment,
            in("ecx") entry.stack_pointer,
            in("edx") entry.prefix,
            options(noreturn),
        )
    }
}

fn set_vector(number: u32, handler: unsafe extern "C" fn()) {
    let vector = u32::from(SEGMENT) << 16 | handler as usize as u32;
    write(number * 4, &vector.to_le_bytes());
}

/// Serves INT 21h. A null vector on INT 33h means that there is no mouse driver.
pub fn take_vectors() {
    set_vector(0x21, on_dos_call);
    write(0x33 * 4, &[0; 4]);
}

/// DI and ESI hold the caller's stack, and Rust keeps both.
#[unsafe(naked)]
unsafe extern "C" fn on_dos_call() {
    naked_asm!(
        r"
        pushad
        push ds
        push es
        mov di, ss
        mov esi, esp
        mov ax, cs
        mov ds, ax
        mov es, ax
        mov ss, ax
        mov esp, offset __data_start
        sti
        cld
        movzx ecx, di
        movzx edx, si
        call {serve}
        mov ss, di
        mov esp, esi
        pop es
        pop ds
        popad
        iret
        ",
        serve = sym serve,
    )
}

extern "fastcall" fn serve(segment: u32, offset: u32) {
    let (frame, mut registers) = (address(segment as u16, offset as u16), Registers::default());
    read(frame, registers.bytes());
    let dos = &raw mut DOS;
    // SAFETY: as with DOS, no interrupt handler may call while a call is under way.
    let result = unsafe { &mut *dos }.serve(&mut registers);
    (registers.ax.low, registers.flags) = match result {
        Ok(value) => (value as u16, registers.flags & !CARRY),
        Err(failure) => (failure, registers.flags | CARRY),
    };
    write(frame, registers.bytes());
}

static mut OLD_VECTORS: [[u8; 4]; 3] = [[0; 4]; 3];

/// Has the video, keyboard and DOS services destroy the top half of every register, as some do.
pub fn spoil_registers() {
    let handlers: [(u32, unsafe extern "C" fn()); 3] =
        [(0x10, call_and_spoil::<0>), (0x16, call_and_spoil::<4>), (0x21, call_and_spoil::<8>)];
    for (index, (number, handler)) in handlers.into_iter().enumerate() {
        let old = &raw mut OLD_VECTORS;
        // SAFETY: only the handler reads it, once it is hooked.
        read(number * 4, unsafe { &mut (*old)[index] });
        set_vector(number, handler);
    }
}

#[unsafe(naked)]
unsafe extern "C" fn call_and_spoil<const OLD_AT: usize>() {
    naked_asm!(
        r"
        pushf
        # call far cs:[the old vector]
        .byte 0x2E, 0xFF, 0x1E
        .word {old} + {old_at}
        pushf
        .irp register, eax, ebx, ecx, edx, esi, edi, ebp, esp
        or \register, 0x5A5A0000
        .endr
        popf
        sti
        # retf 2, which keeps the service's flags
        .byte 0xCA, 2, 0
        ",
        old = sym OLD_VECTORS,
        old_at = const OLD_AT,
    )
}
