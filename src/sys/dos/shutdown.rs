//! The one way out.

use core::fmt::{self, Write};
use core::panic::PanicInfo;

use super::interrupt::service;
use super::undo::undo_all;
use super::{faults, handlers, peak};
use crate::error::{Error, write_number};
use crate::sys::console::Console;
use crate::sys::exit_code;

/// Puts the machine back and returns to DOS.
pub fn exit(code: u8) -> ! {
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

/// The same with a message of any form.
pub fn fail_with(code: u8, why: fmt::Arguments) -> ! {
    put_back();
    _ = writeln!(Console, "{why}");
    terminate(code)
}

#[inline(never)]
fn put_back() {
    faults::ignore_breaks();
    handlers::leave_any_handler();
    undo_all();
    faults::fail_every_critical_error();
    peak::save();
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
