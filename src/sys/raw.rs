//! Ports, interrupts and hooks, for drivers that the library lacks.
//!
//! Everything that is hooked here is undone on every way out of the program, like the library's
//! own devices. On the host no hardware answers: ports read FFh, an interrupt changes nothing, and
//! of the hooks only the tick ever runs.
//!
//! A handler runs with interrupts off, on a stack of 1 KiB. It must leave them off, must not panic
//! or allocate, and must not call DOS, the BIOS or this library, but for the ports. Share data with
//! it through atomics.
//!
//! ```
//! use blit13::raw;
//!
//! /// Whether the printer on the usual port is busy.
//! fn is_printing() -> bool {
//!     // SAFETY: reading the port's status disturbs no device.
//!     let status = unsafe { raw::read_port(0x379) };
//!     status & 0x80 == 0
//! }
//! # assert!(!is_printing());
//! ```

use super::unchecked;

/// The registers that a software interrupt takes and returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
#[expect(missing_docs, reason = "the names are the processor's")]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub di: u16,
    pub bp: u16,
    pub es: u16,
    pub si: u16,
    pub ds: u16,
    /// Only returned.
    pub flags: u16,
}

impl Registers {
    /// Whether the carry flag came back set, which is how DOS reports an error.
    pub fn carry(&self) -> bool {
        self.flags & 1 != 0
    }

    /// Whether the zero flag came back set.
    pub fn zero(&self) -> bool {
        self.flags & 0x40 != 0
    }
}

/// What follows a handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Nothing: it has served the interrupt, and told the controller if it was an IRQ.
    Done,
    /// The handler that was there before.
    ToOldHandler,
}

/// Undoes a hook when it is dropped. If it never is, the end of the program does.
#[derive(Debug)]
#[must_use = "dropping it undoes the hook at once"]
pub struct Hook {
    _undo: unchecked::Hook,
}

/// Reads an I/O port.
///
/// # Safety
/// Reading some ports changes the state of a device that the library or DOS relies on.
pub unsafe fn read_port(port: u16) -> u8 {
    // SAFETY: passed on to the caller.
    unsafe { unchecked::read_port(port) }
}

/// Writes an I/O port.
///
/// # Safety
/// A device can write to any memory, or stop the machine.
pub unsafe fn write_port(port: u16, value: u8) {
    // SAFETY: passed on to the caller.
    unsafe { unchecked::write_port(port, value) }
}

/// The segment and offset of something that Rust points at, to hand to an interrupt or a device.
pub fn address_of<T: ?Sized>(pointer: *const T) -> (u16, u16) {
    (unchecked::near_segment(), pointer.cast::<u8>().expose_provenance() as u16)
}

/// Raises a software interrupt.
///
/// # Safety
/// The service must exist, and touch no memory that Rust owns but what the registers lend it.
pub unsafe fn interrupt<const NUMBER: u8>(registers: &mut Registers) {
    // SAFETY: passed on to the caller.
    unsafe { unchecked::interrupt::<NUMBER>(registers) }
}

/// Puts a handler on a vector. Up to eight can be hooked at once, the library's included. Drop the
/// hooks on one vector in the reverse of their order.
///
/// # Safety
/// The handler must keep the rules in the [module's notes](self), and be fit for that interrupt.
pub unsafe fn hook_vector(number: u8, handler: fn() -> Pass) -> Hook {
    // SAFETY: passed on to the caller.
    Hook { _undo: unsafe { unchecked::hook_vector(number, handler) } }
}

/// Calls a handler on each tick of a running [`Clock`](crate::pc::Clock), with the counts of the
/// 1,193,182 Hz timer since the last. There is room for four, the speaker and the AdLib included.
///
/// # Safety
/// The handler must keep the rules in the [module's notes](self).
pub unsafe fn hook_tick(handler: fn(u16)) -> Hook {
    Hook { _undo: unchecked::hook_tick(handler) }
}

/// Runs an action that puts a device back, when the hook is dropped or however the program ends.
///
/// # Safety
/// After a fault or a panic it may run while any other code is half done, so it must rely on no
/// data that could be.
pub unsafe fn on_exit(action: fn()) -> Hook {
    Hook { _undo: unchecked::on_exit(action) }
}
