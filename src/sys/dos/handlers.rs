//! Interrupt handlers written in Rust.
//!
//! An interrupt may arrive on any stack, with any segments, and with rubbish in the top of ESP. So
//! each goes through a stub that saves everything and moves to a stack in the near segment.

use core::arch::{asm, naked_asm};
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use super::port::{self, END_OF_INTERRUPT, PIC_COMMAND, SECOND_PIC_COMMAND};
use super::start::_start;
use super::undo::Claim;
use super::vectors::{self, far_pointer};
use super::{shared, shutdown};
use crate::error::Error;
use crate::sys::{Pass, exit_code};

const SLOTS: usize = 8;
const STUB_BYTES: usize = 8;
pub const STACK_BYTES: usize = 1024;

/// Each handler, and the vector that it replaced.
type Slot = Option<(fn() -> Pass, u32)>;

shared!(static HANDLERS: [Slot; SLOTS] = [None; _]);
/// Interrupts stay off in a handler, so they can all share it.
pub static mut STACK: [u32; STACK_BYTES / 4] = [0; _];
/// It stays set if a handler ends the program, and then no other runs.
static IS_IN_HANDLER: AtomicBool = AtomicBool::new(false);

/// Puts a Rust function on a vector, until the claim is dropped.
///
/// # Safety
/// The handler must be fit to serve that interrupt, and leave interrupts off.
#[inline(never)]
pub unsafe fn hook(claim: &Claim, number: u8, handler: fn() -> Pass) {
    fn free(slot: u32, _: u8) {
        HANDLERS.update(|slots| slots[slot as usize % SLOTS] = None);
    }
    let slot = HANDLERS.update(|slots| {
        let (index, slot) = slots.iter_mut().enumerate().find(|(_, slot)| slot.is_none())?;
        *slot = Some((handler, vectors::get(number)));
        Some(index)
    });
    let Some(slot) = slot else {
        shutdown::fail(exit_code::ERROR, Error::new("More than 8 interrupts are hooked."));
    };
    claim.record(free, slot as u32, 0);
    let stub = far_pointer(stubs as *const () as usize) + (slot * STUB_BYTES) as u32;
    // SAFETY: the stub makes it safe to run Rust, and the caller vouches for the handler.
    unsafe { vectors::hook(claim, number, stub) };
}

/// Tells the first interrupt controller that its interrupt has been served.
#[inline(always)]
pub fn end_interrupt() {
    // SAFETY: only lets further interrupts in.
    unsafe { port::write(PIC_COMMAND, END_OF_INTERRUPT) };
}

/// If it is a handler that ends the program, ends its interrupt too: DOS and the BIOS need theirs.
pub fn leave_any_handler() {
    if IS_IN_HANDLER.load(Relaxed) {
        // SAFETY: only lets further interrupts in, and those now go straight to their old handlers.
        unsafe {
            port::write(SECOND_PIC_COMMAND, END_OF_INTERRUPT);
            end_interrupt();
            asm!("sti");
        }
    }
}

/// Returns the vector to go on to, or 0.
extern "fastcall" fn dispatch(slot: usize) -> u32 {
    let Some((handler, old)) = HANDLERS.update(|slots| slots[slot % SLOTS]) else { return 0 };
    if IS_IN_HANDLER.load(Relaxed) {
        return old;
    }
    IS_IN_HANDLER.store(true, Relaxed);
    let pass = handler();
    IS_IN_HANDLER.store(false, Relaxed);
    if pass == Pass::ToOldHandler { old } else { 0 }
}

/// Each stub pushes its slot as a dword, which later holds the vector to go on to. BP points at
/// what is saved; SI and EDI hold the old stack, and Rust keeps all three.
#[unsafe(naked)]
unsafe extern "C" fn stubs() {
    naked_asm!(
        r"
        .set .Lslot, 0
        .rept {slots}
        # push dword slot; jmp near 2f; two bytes of padding
        .byte 0x66, 0x6A, .Lslot, 0xE9
        .word 2f - . - 2
        nop
        nop
        .set .Lslot, .Lslot + 1
        .endr
    2:  pushad
        push ds
        push es
        push fs
        push gs
        mov bp, sp
        mov ecx, [bp + 40]
        mov ax, word ptr cs:[{start}]
        mov ds, ax
        mov es, ax
        mov si, ss
        mov edi, esp
        mov ss, ax
        mov esp, offset {stack} + {stack_bytes}
        cld
        call {dispatch}
        mov ss, si
        mov esp, edi
        mov [bp + 40], eax
        test eax, eax
        pop gs
        pop fs
        pop es
        pop ds
        popad
        jz 3f
        # retf, to the old handler
        .byte 0xCB
    3:  add sp, 4
        iret
        ",
        slots = const SLOTS,
        start = sym _start,
        stack = sym STACK,
        stack_bytes = const STACK_BYTES,
        dispatch = sym dispatch,
    )
}
