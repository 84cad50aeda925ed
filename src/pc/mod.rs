//! The PC that a program runs on: one owner of every device.

mod args;
mod files;
mod key;
mod keyboard;
mod screen;
mod screenshot;
mod timer;
pub mod vesa;
mod video;

use core::fmt::{self, Write};

pub use args::Args;
pub use files::{File, Files};
pub use key::Key;
pub use keyboard::{KeyPress, Keyboard};
pub use screen::{Frame, Screen};
pub use timer::{TimeOfDay, Timer};
pub use video::{DirectScreen, Video};

use crate::error::Error;
use crate::sys;
use crate::sys::console::Console;
pub use crate::sys::exit_code;

/// The devices. Each is a field, so that a program can borrow several at once.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pc {
    /// The VGA.
    pub video: Video,
    /// The keyboard.
    pub keyboard: Keyboard,
    /// The clocks.
    pub timer: Timer,
    /// The disks.
    pub files: Files,
}

impl Pc {
    /// What followed the program's name on the command line.
    pub fn args(&self) -> Args {
        Args::read()
    }

    /// The size in bytes of the largest block of conventional memory that is free.
    pub fn free_memory(&self) -> u32 {
        sys::free_memory()
    }
}

/// What a program may return: nothing, for an exit code of 0, or the exit code.
pub trait Success {
    /// The exit code.
    fn exit_code(self) -> u8;
}

impl Success for () {
    fn exit_code(self) -> u8 {
        0
    }
}

impl Success for u8 {
    fn exit_code(self) -> u8 {
        self
    }
}

/// Runs a program, prints its error if it returns one, and gives its exit code.
/// [`entry!`](crate::entry) calls this.
/// The devices have one owner, so a second call fails.
#[inline(always)]
pub fn run<T: Success>(program: impl FnOnce(&mut Pc) -> Result<T, Error>) -> u8 {
    let (video, keyboard) = (Video(()), Keyboard(()));
    let result = if sys::process::claim_devices() {
        program(&mut Pc { video, keyboard, timer: Timer(()), files: Files(()) })
    } else {
        Err(Error::new("The devices already have an owner."))
    };
    match result {
        Ok(success) => success.exit_code(),
        Err(error) => sys::process::fail(exit_code::ERROR, error),
    }
}

#[doc(hidden)]
#[inline(never)]
pub fn print(text: fmt::Arguments) {
    _ = Console.write_fmt(text);
}

/// Prints to standard output, like `std`'s.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { $crate::pc::print(::core::format_args!($($text)*)) };
}

/// Prints a line to standard output, like `std`'s.
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => {{
        $crate::print!($($text)*);
        $crate::print!("\n");
    }};
}
