//! The BIOS tick and the DOS clock.

use blit13_formats::Bytes;

use super::Far;
use super::interrupt::service;

/// Ticks since midnight. Asking the BIOS instead would eat the flag that moves the date on.
#[inline(never)]
pub fn bios_ticks() -> u32 {
    Far::absolute(0x40, 0x6C).dword(0)
}

/// Hours, minutes, seconds and hundredths.
pub fn time_of_day() -> [u8; 4] {
    // SAFETY: takes no pointer.
    let registers = unsafe { service::<0x21>(0x2C00, 0) };
    (u32::from(registers.cx) << 16 | u32::from(registers.dx)).to_be_bytes()
}
