//! What the simulator gave the program, and the one claim on the devices.

use std::fmt::{self, Write};

use super::state;
use crate::sys::console::Console;

pub fn claim_devices() -> bool {
    !state::with(|state| core::mem::replace(&mut state.are_devices_claimed, true))
}

pub fn command_tail(index: u8) -> Option<u8> {
    state::with(|state| state.command_tail.get(usize::from(index)).copied()).filter(|_| index < 126)
}

/// Says why the program failed, and gives its exit code.
pub fn report(code: u8, why: fmt::Arguments) -> u8 {
    _ = writeln!(Console, "{why}");
    code
}
