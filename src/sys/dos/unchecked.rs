//! The DOS side of [`crate::raw`].

pub use super::handlers::{Hook, hook};
pub use super::interrupt::near_segment;
pub use super::port::{read as read_port, write as write_port};
use crate::sys::Registers;

/// # Safety
/// As for [`crate::raw::interrupt`].
pub unsafe fn interrupt<const NUMBER: u8>(registers: &mut Registers) {
    // SAFETY: passed on to the caller.
    unsafe { registers.call::<NUMBER>() }
}

pub fn on_exit(action: fn()) -> super::undo::Ticket {
    unsafe fn run(action: u32, _: u8) {
        // SAFETY: it was a `fn()` when it was recorded.
        unsafe { core::mem::transmute::<usize, fn()>(action as usize)() }
    }
    super::undo::record(run, action as usize as u32, 0)
}

pub type ExitAction = super::undo::Ticket;
