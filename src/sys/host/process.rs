//! What the simulator gave the program, and the one claim on the devices.

use super::state;
use crate::error::Error;
use crate::sys::console::Console;
use crate::sys::{INTERRUPTED, LONGEST_COMMAND_TAIL, exit_code};

pub fn claim_devices() -> bool {
    !state::with(|state| core::mem::replace(&mut state.are_devices_claimed, true))
}

pub fn command_tail(index: u8) -> Option<u8> {
    state::with(|state| state.command_tail.get(usize::from(index)).copied())
        .filter(|_| index < LONGEST_COMMAND_TAIL)
}

/// Says why the program failed, and gives its exit code.
pub fn fail(code: u8, why: Error) -> u8 {
    Console::report(why);
    code
}

/// What unwinds a program that has been ended from outside, as far as the simulator.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ended {
    WithCode(u8),
    Stopped,
    OutOfFrames,
}

pub(super) fn leave(how: Ended) -> ! {
    std::panic::resume_unwind(Box::new(how))
}

pub(super) fn end(code: u8, why: &'static str) -> ! {
    leave(Ended::WithCode(fail(code, Error::new(why))))
}

pub fn interrupted() -> ! {
    end(exit_code::INTERRUPTED, INTERRUPTED)
}
