//! The DOS side of [`crate::raw`].

pub use super::interrupt::near_segment;
pub use super::port::{read as read_port, write as write_port};
pub use super::undo::Claim as Hook;
use crate::sys::{Pass, Registers};

/// # Safety
/// As for [`crate::raw::interrupt`].
pub unsafe fn interrupt<const NUMBER: u8>(registers: &mut Registers) {
    // SAFETY: passed on to the caller.
    unsafe { registers.call::<NUMBER>() }
}

/// # Safety
/// As for [`crate::raw::hook_vector`].
pub unsafe fn hook_vector(number: u8, handler: fn() -> Pass) -> Hook {
    let claim = Hook::for_hook();
    // SAFETY: passed on to the caller.
    unsafe { super::handlers::hook(&claim, number, handler) };
    claim
}

pub fn hook_tick(handler: fn(u16)) -> Hook {
    let claim = Hook::for_hook();
    super::timer::hook_tick(&claim, handler);
    claim
}

pub fn on_exit(action: fn()) -> Hook {
    unsafe fn run(action: u32, _: u8) {
        // SAFETY: it was a `fn()` when it was recorded.
        unsafe { core::mem::transmute::<usize, fn()>(action as usize)() }
    }
    let claim = Hook::for_hook();
    claim.record(run, action as usize as u32, 0);
    claim
}
