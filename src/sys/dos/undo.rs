//! The record of what to put back, whichever way the program ends.

use core::arch::asm;

use spin::mutex::SpinMutex;

use super::interrupt::Registers;

/// One change to the machine, as the step that undoes it.
#[derive(Clone, Copy)]
pub enum Undo {
    Vector { number: u8, handler: u32 },
    VideoMode(u8),
}

const CAPACITY: usize = 16;

static RECORD: SpinMutex<[Option<Undo>; CAPACITY]> = SpinMutex::new([None; CAPACITY]);

/// Undoes a change when it is dropped. If it never is, shutdown does.
#[derive(Debug)]
pub struct Ticket(usize);

impl Undo {
    /// Records the step. Make the change after this, so that no way out can miss it.
    #[inline(never)]
    pub fn record(self) -> Ticket {
        let mut record = RECORD.lock();
        let Some(slot) = record.iter().position(Option::is_none) else {
            panic!("more than 16 devices and hooks are in use at once");
        };
        record[slot] = Some(self);
        Ticket(slot)
    }

    fn apply(self) {
        match self {
            // SAFETY: this handler was there before ours.
            Self::Vector { number, handler } => unsafe { set_vector(number, handler) },
            Self::VideoMode(mode) => super::video::set_mode(mode),
        }
    }
}

impl Drop for Ticket {
    #[inline(never)]
    fn drop(&mut self) {
        let undo = RECORD.lock().get_mut(self.0).and_then(Option::take);
        if let Some(undo) = undo {
            undo.apply();
        }
    }
}

/// Undoes everything that is still recorded, for a program that will not run on.
pub fn undo_all() {
    // SAFETY: whoever held the lock was cut short and will never resume.
    unsafe { RECORD.force_unlock() };
    (0..CAPACITY).rev().for_each(|slot| drop(Ticket(slot)));
}

/// Points an interrupt at a handler in the code segment until the ticket is dropped.
///
/// # Safety
/// The handler must be a naked function that is fit to serve that interrupt.
#[inline(never)]
pub unsafe fn hook(number: u8, handler: unsafe extern "C" fn()) -> Ticket {
    let mut old = Registers::function(0x3500 | u16::from(number));
    // SAFETY: only reads the vector.
    unsafe { old.call::<0x21>() };
    let ticket =
        Undo::Vector { number, handler: u32::from(old.es) << 16 | u32::from(old.bx) }.record();
    let code_segment: u16;
    // SAFETY: only reads CS. The caller vouches for the handler.
    unsafe {
        asm!("mov {:x}, cs", out(reg) code_segment, options(pure, nomem, nostack));
        set_vector(number, u32::from(code_segment) << 16 | handler as usize as u32);
    }
    ticket
}

/// # Safety
/// The far pointer must be fit to serve the interrupt.
unsafe fn set_vector(number: u8, handler: u32) {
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
