//! Calls to DOS and the BIOS.

use blit13::raw::{self, Registers};

fn near_segment() -> u16 {
    raw::address_of(&()).0
}

/// The registers for a service, with DS and ES at the near segment.
pub(super) fn request(ax: u16, bx: u16) -> Registers {
    Registers { ax, bx, ds: near_segment(), es: near_segment(), ..Registers::default() }
}

/// Raises an interrupt, and returns the answer.
///
/// # Safety
/// As for [`raw::interrupt`].
#[inline(always)]
pub(super) unsafe fn raise<const NUMBER: u8>(mut registers: Registers) -> Registers {
    // SAFETY: passed on to the caller.
    unsafe { raw::interrupt::<NUMBER>(&mut registers) };
    registers
}
