//! The game port. A clock must be running.

use super::play::{IS_SCRIPTED, live};
use super::{port, timer};
use crate::sys::inputs::joystick as scripted;

const PORT: u16 = 0x201;

/// A bit for each axis that is still being timed, and from bit 4 one for each button that is up.
pub fn status() -> u8 {
    if IS_SCRIPTED {
        live::take_stick();
        return scripted::status();
    }
    read_port()
}

/// Starts timing the axes, and gives the timer's counts.
pub fn trigger() -> u32 {
    if IS_SCRIPTED { scripted::trigger() } else { trigger_port() }
}

/// The timer's counts.
pub fn counts() -> u32 {
    if IS_SCRIPTED { scripted::counts() } else { timer::counts() }
}

pub(super) fn read_port() -> u8 {
    // SAFETY: reading the port changes nothing.
    unsafe { port::read(PORT) }
}

pub(super) fn trigger_port() -> u32 {
    critical_section::with(|_| {
        // SAFETY: only starts the port's timers.
        unsafe { port::write(PORT, 0xFF) };
        timer::counts()
    })
}
