//! The ports and the memory of Mode X.

use core::arch::asm;

use super::{Target, port, retrace};
use crate::sys::vga::{ADDRESSES, ATTRIBUTES, Register};

const MISCELLANEOUS_OUTPUT: u16 = 0x3C2;
/// Without this bit, choosing an attribute blanks the screen.
const KEEP_SHOWING: u8 = 0x20;

/// All of video memory, under the map mask.
pub fn memory(pitch: u16) -> Target<'static> {
    Target::new(0xA000, ADDRESSES, pitch)
}

fn choose_attribute(index: u8) {
    // That makes the port take an index next, and not a value.
    retrace::status();
    // SAFETY: the VGA's registers reach no memory but its own.
    unsafe { port::write(ATTRIBUTES, index | KEEP_SHOWING) };
}

#[inline(always)]
pub(in crate::sys) fn set(Register(port, index): Register, value: u8) {
    // SAFETY: the VGA's registers reach no memory but its own. A word sets an index and its value.
    unsafe {
        if port == ATTRIBUTES {
            choose_attribute(index);
            return port::write(port, value);
        }
        let both = u16::from_le_bytes([index, value]);
        asm!("out dx, ax", in("dx") port, in("ax") both, options(nostack, preserves_flags));
    }
}

pub(in crate::sys) fn get(Register(port, index): Register) -> u8 {
    // SAFETY: it only chooses a register and reads it.
    unsafe {
        if port == ATTRIBUTES {
            choose_attribute(index)
        } else {
            port::write(port, index)
        }
        port::read(port + 1)
    }
}

pub(in crate::sys) fn set_sync(value: u8) {
    // SAFETY: it changes only the VGA's clock and syncs.
    unsafe { port::write(MISCELLANEOUS_OUTPUT, value) };
}
