//! Printing to standard output.

use core::fmt::{self, Write};

use crate::sys::console::Console;

#[doc(hidden)]
#[inline(never)]
pub fn print(text: fmt::Arguments) {
    _ = Console.write_fmt(text);
}

/// Prints to standard output, like `std`'s, in code page 437.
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
