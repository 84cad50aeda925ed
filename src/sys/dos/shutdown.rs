//! The one way out.

use core::fmt::Write;
use core::panic::PanicInfo;
use core::slice;

use super::faults;
use super::interrupt::service;
use super::start::GUARD_PATTERN;
use super::undo::undo_all;
use crate::error::{Error, write_number};
use crate::sys::console::Console;
use crate::sys::exit_code;

/// Puts the machine back and returns to DOS.
pub fn exit(code: u8) -> ! {
    check_stack();
    put_back();
    terminate(code)
}

/// Puts the machine back, says why, and returns to DOS.
#[inline(never)]
pub fn fail(code: u8, why: Error) -> ! {
    put_back();
    Console::report(why);
    terminate(code)
}

#[inline(never)]
fn put_back() {
    faults::ignore_breaks();
    undo_all();
    faults::fail_every_critical_error();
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

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    put_back();
    _ = Console.write_str("Panic");
    if let Some(place) = info.location() {
        _ = Console.write_str(" at ");
        _ = Console.write_str(place.file());
        _ = Console.write_char(':');
        _ = write_number(&mut Console, place.line(), 10);
    }
    _ = writeln!(Console, ": {}", info.message());
    terminate(exit_code::PANIC)
}
