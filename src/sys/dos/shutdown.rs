//! The one way out, and the handlers that lead every other way to it.

use core::arch::naked_asm;
use core::fmt::Write;
use core::panic::PanicInfo;
use core::ptr::NonNull;
use core::{mem, slice};

use volatile::VolatilePtr;

use super::interrupt::service;
use super::start::{_start, GUARD_PATTERN};
use super::undo::{hook, undo_all};
use crate::error::{Error, ErrorKind, write_number};
use crate::sys::console::Console;
use crate::sys::exit_code;

/// Set by the critical-error handler: the device's error, as an extended DOS error code.
static mut CRITICAL_ERROR: u16 = 0;
/// DOS numbers the device errors from here in its extended codes.
const FIRST_DEVICE_ERROR: u16 = 0x13;

/// Why a handler gave up on the program.
const BREAK: u8 = 0;
const DIVIDE_FAULT: u8 = 1;
const DEVICE_FAILURE: u8 = 2;

pub fn catch_every_way_out() {
    // SAFETY: each handler is written for its interrupt. Shutdown unhooks them.
    unsafe {
        mem::forget(hook(0x00, on_divide_fault));
        mem::forget(hook(0x23, on_break));
        mem::forget(hook(0x24, on_critical_error));
    }
}

/// Puts the machine back and returns to DOS.
pub fn exit(code: u8) -> ! {
    check_stack();
    undo_all();
    terminate(code)
}

/// Puts the machine back, says why, and returns to DOS.
#[inline(never)]
pub fn fail(code: u8, why: Error) -> ! {
    undo_all();
    Console::report(why);
    terminate(code)
}

fn terminate(code: u8) -> ! {
    loop {
        // SAFETY: never returns.
        unsafe { service::<0x21>(0x4C00 | u16::from(code), 0) };
    }
}

/// Ends the program as Ctrl-C does.
pub fn interrupted() -> ! {
    fail(exit_code::INTERRUPTED, Error::new(crate::sys::INTERRUPTED))
}

/// Ends the program if the stack has run through the bottom of the segment into its top.
#[inline(never)]
pub fn check_stack() {
    const GUARDED_WORDS: usize = 32;
    let top = core::ptr::with_exposed_provenance::<u16>(0x1_0000 - GUARDED_WORDS * 2);
    // SAFETY: start-up filled the guard, and nothing else lives there.
    let guard = unsafe { slice::from_raw_parts(top, GUARDED_WORDS) };
    if guard.iter().any(|&word| word != GUARD_PATTERN) {
        fail(exit_code::FAULT, Error::new("Stack overflow: recurse less, or use smaller locals."));
    }
}

/// The device error behind the DOS call that just ended, if there was one.
pub fn take_critical_error() -> Option<u16> {
    // SAFETY: the static is only ever reached through volatile pointers and the handler.
    let shared = unsafe { VolatilePtr::new(NonNull::new_unchecked(&raw mut CRITICAL_ERROR)) };
    let code = shared.read();
    shared.write(0);
    (code != 0).then_some(code)
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    undo_all();
    _ = Console.write_str("Panic");
    if let Some(place) = info.location() {
        _ = Console.write_str(" at ");
        _ = Console.write_str(place.file());
        _ = Console.write_char(':');
        _ = write_number(&mut Console, place.line());
    }
    _ = writeln!(Console, ": {}", info.message());
    terminate(exit_code::PANIC)
}

#[unsafe(naked)]
unsafe extern "C" fn on_divide_fault() {
    naked_asm!("pop dx", "mov cl, {}", "jmp {}", const DIVIDE_FAULT, sym abandon)
}

#[unsafe(naked)]
unsafe extern "C" fn on_break() {
    naked_asm!("mov cl, {}", "jmp {}", const BREAK, sym abandon)
}

/// Has DOS fail the call, which makes the error a value. Where DOS forbids that (bit 3 of AH),
/// it would abort with our hooks in place, so the program ends here instead.
#[unsafe(naked)]
unsafe extern "C" fn on_critical_error() {
    naked_asm!(
        r"
        and di, 0xFF
        add di, {first}
        test ah, 8
        jz 2f
        push ds
        mov ds, word ptr cs:[{start}]
        mov word ptr [{error}], di
        pop ds
        mov al, 3
        iret
    2:  mov dx, di
        mov cl, {reason}
        jmp {abandon}
        ",
        first = const FIRST_DEVICE_ERROR,
        start = sym _start,
        error = sym CRITICAL_ERROR,
        reason = const DEVICE_FAILURE,
        abandon = sym abandon,
    )
}

/// Drops whatever was running and enters Rust afresh, with a reason in CL and a detail in DX.
#[unsafe(naked)]
unsafe extern "C" fn abandon() {
    naked_asm!(
        r"
        mov ax, word ptr cs:[{start}]
        mov ss, ax
        mov esp, offset __stack_top
        mov ds, ax
        mov es, ax
        cld
        sti
        movzx ecx, cl
        movzx edx, dx
        call {report}
        ",
        start = sym _start,
        report = sym report,
    )
}

extern "fastcall" fn report(reason: u8, detail: u16) -> ! {
    let text = match reason {
        BREAK => interrupted(),
        DIVIDE_FAULT => "Divide fault at code offset $.",
        _ => "A disk or device failed, with DOS error $.",
    };
    fail(exit_code::FAULT, Error::with(ErrorKind::Unsupported, text, detail.into()))
}
