//! The record of what to put back, whichever way the program ends.

use core::arch::asm;

use blit13_formats::Bytes;
use spin::mutex::{SpinMutex, SpinMutexGuard};

use super::{Far, shutdown};
use crate::error::Error;
use crate::sys::exit_code;

/// A function that undoes a change to the machine, given the two values recorded with it.
pub type Undo = unsafe fn(u32, u8);

const CAPACITY: usize = 32;

#[derive(Clone, Copy)]
struct Entry {
    undo: Option<Undo>,
    value: u32,
    number: u8,
    /// Higher for a later change, and 0 in a free slot.
    order: u32,
}

const FREE: Entry = Entry { undo: None, value: 0, number: 0, order: 0 };

static RECORD: SpinMutex<[Entry; CAPACITY]> = SpinMutex::new([FREE; CAPACITY]);

#[inline(never)]
fn lock() -> SpinMutexGuard<'static, [Entry; CAPACITY]> {
    RECORD.lock()
}

/// The slot and the order of the latest change, or an order of 0 if there is none.
#[inline(never)]
fn latest() -> (usize, u32) {
    let mut latest = (0, 0);
    for (index, entry) in lock().iter().enumerate() {
        if entry.order > latest.1 {
            latest = (index, entry.order);
        }
    }
    latest
}

/// Undoes a change when it is dropped. If it never is, shutdown does.
#[derive(Debug)]
pub struct Ticket(usize);

/// Records how to undo a change. Make the change after this, so that no way out can miss it.
#[inline(never)]
pub(super) fn record(undo: Undo, value: u32, number: u8) -> Ticket {
    let order = latest().1 + 1;
    for (index, slot) in lock().iter_mut().enumerate() {
        if slot.order == 0 {
            *slot = Entry { undo: Some(undo), value, number, order };
            return Ticket(index);
        }
    }
    shutdown::fail(exit_code::ERROR, Error::new("More than 32 devices and hooks are in use."))
}

impl Drop for Ticket {
    #[inline(never)]
    fn drop(&mut self) {
        let entry = core::mem::replace(&mut lock()[self.0 % CAPACITY], FREE);
        if let Entry { undo: Some(undo), value, number, .. } = entry {
            // SAFETY: it was recorded with these values, to be run once.
            unsafe { undo(value, number) };
        }
    }
}

/// Undoes everything that is still recorded, latest first, for a program that will not run on.
#[inline(never)]
pub fn undo_all() {
    // SAFETY: whoever held the lock was cut short and will never resume.
    unsafe { RECORD.force_unlock() };
    // Two hooks on one vector come off only in this order.
    while let (slot, 1..) = latest() {
        drop(Ticket(slot));
    }
}

/// Points an interrupt at a handler in the code segment until the ticket is dropped.
///
/// # Safety
/// The handler must be a naked function that is fit to serve that interrupt.
pub unsafe fn hook(number: u8, handler: unsafe extern "C" fn()) -> Ticket {
    // SAFETY: passed on to the caller.
    unsafe { hook_offset(number, handler as usize) }
}

/// # Safety
/// As for [`hook`].
#[inline(never)]
pub unsafe fn hook_offset(number: u8, handler: usize) -> Ticket {
    let ticket = record(set_vector, vector(number), number);
    let code_segment: u16;
    // SAFETY: only reads CS. The caller vouches for the handler.
    unsafe {
        asm!("mov {:x}, cs", out(reg) code_segment, options(pure, nomem, nostack));
        set_vector(u32::from(code_segment) << 16 | handler as u32, number);
    }
    ticket
}

pub fn vector(number: u8) -> u32 {
    Far::absolute(0, u16::from(number) * 4).dword(0)
}

/// # Safety
/// The far pointer must be fit to serve the interrupt.
unsafe fn set_vector(handler: u32, number: u8) {
    // SAFETY: one store changes the whole vector, so no interrupt sees half of it.
    unsafe {
        asm!(
            "mov fs, {table:x}",
            "mov fs:[{number:e} * 4], {handler:e}",
            table = in(reg) 0,
            number = in(reg) u32::from(number),
            handler = in(reg) handler,
            options(nostack, preserves_flags),
        );
    }
}
