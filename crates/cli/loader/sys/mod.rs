//! The machine. The loader has one segment for all: code, then stack, then data.
//!
//! [`write`] and [`disk_service`] trust their addresses, as DOS trusts a program's.

#![allow(unsafe_code)]

mod boot_sector;
mod entry;

use core::arch::asm;

pub use entry::{Entry, Registers, spoil_registers, take_vectors};

/// Bytes from the start of memory.
pub type Address = u32;

/// Just above the BIOS's data. All of the loader then lies below the first DMA boundary.
const SEGMENT: u16 = 0x60;
/// Where the boot sector moves itself to, clear of the loader.
pub const BOOT_SECTOR: Address = 0xFE00;

pub fn address(segment: u16, offset: u16) -> Address {
    u32::from(segment) * 16 + u32::from(offset)
}

pub fn address_of<T: ?Sized>(pointer: *const T) -> Address {
    address(SEGMENT, pointer.cast::<u8>().expose_provenance() as u16)
}

pub fn first_free_segment() -> u32 {
    unsafe extern "C" {
        static __bss_end: u8;
    }
    address_of(&raw const __bss_end).div_ceil(16)
}

pub fn end_of_memory() -> u32 {
    u32::from(bios::<0x12>(0, 0, 0, 0).0) * 64
}

pub fn read(from: Address, buffer: &mut [u8]) {
    copy(from, address_of(buffer.as_mut_ptr()), buffer.len());
}

pub fn write(to: Address, bytes: &[u8]) {
    copy(address_of(bytes), to, bytes.len());
}

#[inline(never)]
fn copy(from: Address, to: Address, count: usize) {
    // SAFETY: SI and DI start under 16, and no buffer here is longer than a sector.
    unsafe {
        asm!(
            r"
            push esi
            mov si, ax
            mov di, dx
            and si, 15
            and di, 15
            shr eax, 4
            shr edx, 4
            mov ds, ax
            mov es, dx
            shr cx, 1
            rep movsw
            adc cx, cx
            rep movsb
            push cs
            pop ds
            push cs
            pop es
            pop esi
            ",
            inout("eax") from => _,
            inout("edx") to => _,
            inout("ecx") count => _,
            out("edi") _,
        );
    }
}

/// Calls the BIOS with AX, BX, CX and DX, and returns AX and the carry.
#[inline(always)]
fn bios<const NUMBER: u8>(mut ax: u32, mut bx: u32, cx: u32, dx: u32) -> (u16, bool) {
    // SAFETY: every register is saved whole or given up, since some services destroy top halves.
    unsafe {
        asm!(
            r"
            push ebp
            push esi
            int {number}
            setc bl
            movzx esp, sp
            pop esi
            pop ebp
            push cs
            pop es
            cld
            sti
            ",
            number = const NUMBER,
            inout("eax") ax,
            inout("ebx") bx,
            inout("ecx") cx => _,
            inout("edx") dx => _,
            out("edi") _,
        );
    }
    (ax as u16, bx as u8 != 0)
}

/// INT 13h. The error is its status.
#[inline(never)]
pub fn disk_service(ax: u32, buffer: &mut [u8], cx: u32, dx: u32) -> Result<(), u8> {
    let (ax, has_failed) = bios::<0x13>(ax, buffer.as_mut_ptr().expose_provenance() as u32, cx, dx);
    if has_failed { Err((ax >> 8) as u8) } else { Ok(()) }
}

/// Some BIOSes end a read at the last sector in their table of parameters, whatever the disk has.
pub fn set_track_length(sectors: u8) {
    const VECTOR: Address = 0x1E * 4;
    /// Where DOS keeps its copy.
    const COPY: Address = 0x522;
    let (mut vector, mut table) = ([0; 4], [0; 11]);
    read(VECTOR, &mut vector);
    read(crate::word(&vector, 2) * 16 + crate::word(&vector, 0), &mut table);
    table[4] = sectors;
    write(COPY, &table);
    write(VECTOR, &COPY.to_le_bytes());
}

#[inline(never)]
pub fn show(text: &[u8]) {
    text.iter().for_each(|&byte| _ = bios::<0x10>(0x0E00 | u32::from(byte), 7, 0, 0));
}

pub fn switch_bochs_off() {
    for &byte in b"Shutdown" {
        // SAFETY: only a headless run comes here, and Bochs listens on this port.
        unsafe { asm!("out dx, al", in("dx") 0x8900, in("al") byte) };
    }
}

/// Interrupts stay on, so the floppy's motor stops and Ctrl-Alt-Del works.
pub fn halt() -> ! {
    loop {
        // SAFETY: only waits.
        unsafe { asm!("sti", "hlt") };
    }
}
