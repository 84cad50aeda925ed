//! I/O ports.

use core::arch::asm;

/// The first interrupt controller.
pub const PIC_COMMAND: u16 = 0x20;
pub const SECOND_PIC_COMMAND: u16 = 0xA0;
// Their commands.
pub const END_OF_INTERRUPT: u8 = 0x20;
pub const READ_REQUESTS: u8 = 0x0A;
pub const READ_IN_SERVICE: u8 = 0x0B;
/// The timer chip. Its other channels follow the first.
pub const PIT_CHANNEL_0: u16 = 0x40;
pub const PIT_COMMAND: u16 = 0x43;
/// Has the speaker's gates, and the keyboard's acknowledgement.
pub const SYSTEM_CONTROL: u16 = 0x61;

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

/// Gives the timer chip a command, and a divisor for the channel in the command's top two bits.
///
/// # Safety
/// Channel 0 paces IRQ 0, and channel 1 the refresh of memory.
#[inline(never)]
pub unsafe fn program_timer(divisor: u32, command: u8) {
    // SAFETY: passed on to the caller.
    critical_section::with(|_| unsafe {
        let channel = PIT_CHANNEL_0 + u16::from(command >> 6);
        write(PIT_COMMAND, command);
        write(channel, divisor as u8);
        write(channel, (divisor >> 8) as u8);
    });
}
