//! I/O ports.

use core::arch::asm;

/// Reads a port.
///
/// # Safety
/// Reading some ports changes the state of a device.
#[inline(always)]
pub unsafe fn read(port: u16) -> u8 {
    let value: u8;
    // SAFETY: passed on to the caller.
    unsafe { asm!("in al, dx", in("dx") port, out("al") value, options(nostack, preserves_flags)) };
    value
}

/// Writes a port.
///
/// # Safety
/// A device can write to any memory, or stop the machine.
#[inline(always)]
pub unsafe fn write(port: u16, value: u8) {
    // SAFETY: passed on to the caller.
    unsafe { asm!("out dx, al", in("dx") port, in("al") value, options(nostack, preserves_flags)) };
}
