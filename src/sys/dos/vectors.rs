//! The interrupt table.

use core::arch::asm;

use blit13_formats::Bytes;

use super::Far;
use super::undo::Claim;

/// A segment over an offset.
pub type FarPointer = u32;

/// Where a handler in assembly is, from its address as Rust has it. The packer keeps such handlers
/// in one segment with all that reads CS, which should not take in this function's callers.
#[inline(never)]
pub fn far_pointer(function: usize) -> FarPointer {
    let code_segment: u16;
    // SAFETY: only reads CS.
    unsafe { asm!("mov {:x}, cs", out(reg) code_segment, options(pure, nomem, nostack)) };
    u32::from(code_segment) << 16 | function as u32
}

/// Points an interrupt at a handler until the claim is dropped.
///
/// # Safety
/// The handler must be fit to serve that interrupt.
#[inline(never)]
pub unsafe fn hook(claim: &Claim, number: u8, handler: FarPointer) {
    claim.record(set, get(number), number);
    // SAFETY: passed on to the caller.
    unsafe { set(handler, number) };
}

pub fn get(number: u8) -> FarPointer {
    read(u32::from(number) * 4)
}

/// # Safety
/// As for [`hook`].
pub unsafe fn set(handler: FarPointer, number: u8) {
    // SAFETY: passed on to the caller.
    unsafe { write(u32::from(number) * 4, handler) };
}

pub fn read(place: FarPointer) -> FarPointer {
    Far::absolute((place >> 16) as u16, place as u16).dword(0)
}

/// One store changes the whole pointer, so no interrupt sees half of it.
///
/// # Safety
/// The place must hold a far pointer, and the new one must be fit for it.
pub unsafe fn write(place: FarPointer, pointer: FarPointer) {
    // SAFETY: passed on to the caller.
    unsafe {
        asm!(
            "mov fs, {segment:x}",
            "mov fs:[{offset:e}], {pointer:e}",
            segment = in(reg) place >> 16,
            offset = in(reg) place & 0xFFFF,
            pointer = in(reg) pointer,
            options(nostack, preserves_flags),
        );
    }
}
