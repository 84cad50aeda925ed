//! The BIOS keyboard buffer. A key is its scan code and its character, high and low.

use super::interrupt::{Registers, service};
use super::{shutdown, unattended};

const CTRL_C: u16 = 0x2E03;
/// What the BIOS leaves in the buffer for Ctrl-Break.
const CTRL_BREAK: u16 = 0;
const ESCAPE: u16 = 0x011B;

fn bios(ax: u16) -> Registers {
    // SAFETY: takes no pointer.
    unsafe { service::<0x16>(ax, 0) }
}

pub fn poll() -> Option<u16> {
    if unattended::presses_escape() {
        return Some(ESCAPE);
    }
    (!bios(0x0100).zero()).then(take)
}

pub fn wait() -> u16 {
    if unattended::is_on() { ESCAPE } else { take() }
}

fn take() -> u16 {
    match bios(0x0000).ax {
        CTRL_C | CTRL_BREAK => shutdown::interrupted(),
        key => key,
    }
}
