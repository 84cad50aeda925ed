//! The game port. A clock must be running.

use super::{port, timer};

const PORT: u16 = 0x201;

/// A bit for each axis that is still being timed, and from bit 4 one for each button that is up.
pub fn status() -> u8 {
    // SAFETY: reading the port changes nothing.
    unsafe { port::read(PORT) }
}

/// Starts timing the axes, and gives the timer's counts.
pub fn trigger() -> u32 {
    critical_section::with(|_| {
        // SAFETY: only starts the port's timers.
        unsafe { port::write(PORT, 0xFF) };
        counts()
    })
}

/// The timer's counts.
pub fn counts() -> u32 {
    timer::counts()
}
