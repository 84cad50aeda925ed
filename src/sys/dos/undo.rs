//! The record of what to put back, whichever way the program ends.

use spin::mutex::{SpinMutex, SpinMutexGuard};

use super::shutdown;
use crate::error::Error;
use crate::sys::{Device, exit_code};

/// A function that undoes a change to the machine, given the two values recorded with it.
pub type Undo = unsafe fn(u32, u8);

const CAPACITY: usize = 32;
/// Owners below this are [`Device`]s.
const FIRST_HOOK: u32 = 16;

#[derive(Clone, Copy)]
struct Entry {
    undo: Option<Undo>,
    value: u32,
    number: u8,
    owner: u32,
    /// Higher for a later change, and 0 in a free slot.
    order: u32,
}

const FREE: Entry = Entry { undo: None, value: 0, number: 0, owner: 0, order: 0 };

static RECORD: SpinMutex<[Entry; CAPACITY]> = SpinMutex::new([FREE; CAPACITY]);

#[inline(never)]
fn lock() -> SpinMutexGuard<'static, [Entry; CAPACITY]> {
    RECORD.lock()
}

/// The slot and the order of an owner's latest change, or of anyone's. The order is 0 for none.
#[inline(never)]
fn latest(owner: Option<u32>) -> (usize, u32) {
    let mut latest = (0, 0);
    for (index, entry) in lock().iter().enumerate() {
        if entry.order > latest.1 && owner.is_none_or(|owner| owner == entry.owner) {
            latest = (index, entry.order);
        }
    }
    latest
}

/// Latest first, since two hooks on one vector come off only in that order.
#[inline(never)]
fn undo(owner: Option<u32>) {
    while let (slot, 1..) = latest(owner) {
        let entry = core::mem::replace(&mut lock()[slot % CAPACITY], FREE);
        if let Entry { undo: Some(undo), value, number, .. } = entry {
            // SAFETY: it was recorded with these values, to be run once.
            unsafe { undo(value, number) };
        }
    }
}

/// Undoes everything that is still recorded, for a program that will not run on.
pub fn undo_all() {
    // SAFETY: whoever held the lock was cut short and will never resume.
    unsafe { RECORD.force_unlock() };
    undo(None);
}

/// Owns some changes, and undoes them when it is dropped. If it never is, shutdown does.
#[derive(Debug)]
pub struct Claim(u32);

impl Claim {
    /// Takes a device. Safe code may have forgotten an earlier claim on it, so that ends first.
    pub(super) fn on(device: Device) -> Self {
        undo(Some(device as u32));
        Self(device as u32)
    }

    /// For a hook of the program's own. It is named after the change that it records next.
    pub(super) fn for_hook() -> Self {
        Self(FIRST_HOOK + latest(None).1)
    }

    /// Records how to undo a change. Make the change after this, so that no way out can miss it.
    #[inline(never)]
    pub(super) fn record(&self, undo: Undo, value: u32, number: u8) {
        let order = latest(None).1 + 1;
        for slot in lock().iter_mut() {
            if slot.order == 0 {
                *slot = Entry { undo: Some(undo), value, number, owner: self.0, order };
                return;
            }
        }
        shutdown::fail(exit_code::ERROR, Error::new("More than 32 devices and hooks are in use."))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        undo(Some(self.0));
    }
}
