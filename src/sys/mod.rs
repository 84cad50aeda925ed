//! The machine: real mode on DOS, a simulation anywhere else.
//!
//! This is the only module with `unsafe` code or a platform `cfg`, and both platforms have the
//! same items. The drawing loops check nothing on DOS. They trust the rectangles that `geometry`
//! has clipped, and sprite data of the types here, which only an encoder can fill. On the host
//! they check every access against the same 16-bit limits.

#![allow(unsafe_code)]

mod code;
pub mod console;
#[cfg(target_os = "none")]
mod dos;
mod embedded;
pub mod error;
mod hints;
#[cfg(not(target_os = "none"))]
mod host;
mod marks;
pub mod raw;
mod runs;
mod spans;
mod stand_in_font;
mod text;
mod work;

pub use code::Code;
#[cfg(target_os = "none")]
pub use dos::*;
pub use embedded::Embedded;
pub use hints::{rarely, reread};
#[cfg(not(target_os = "none"))]
pub use host::*;
pub use marks::Marks;
pub use raw::{Pass, Registers};
pub use runs::{Piece, Runs};
pub use stand_in_font::STAND_IN_FONT;
pub use text::{TextBuffer, split_line};
pub use work::{Area, Blit, Edges, Hidden, Stroke};

/// The rate at which the timer chip counts.
pub const COUNTS_A_SECOND: u32 = 1_193_182;
/// Its counts in a frame of mode 13h, of which there are 70.086 a second.
pub const COUNTS_A_FRAME: u32 = 17_025;
/// How many functions can be on the tick at once.
pub const TICK_HOOKS: usize = 4;

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// The left one.
    Left,
    /// The right one.
    Right,
    /// The middle one, which many mice lack.
    Middle,
}

/// Keeps items only on the host.
macro_rules! on_host {
    ($($item:item)*) => { $(#[cfg(not(target_os = "none"))] $item)* };
}

pub(crate) use on_host;

/// Keeps items only on DOS.
#[doc(hidden)]
#[macro_export]
macro_rules! on_dos {
    ($($item:item)*) => { $(#[cfg(target_os = "none")] $item)* };
}

const INTERRUPTED: &str = "Stopped by Ctrl-C or Ctrl-Break.";

/// The extended DOS error code for a write that did not fit.
pub const DISK_FULL: u16 = 0x27;

/// When the screen could be pictured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// A frame is complete.
    Frame,
    /// The screen is about to close.
    Closing,
}

/// How a program that failed tells DOS.
pub mod exit_code {
    /// It returned an error.
    pub const ERROR: u8 = 1;
    /// The processor or a device faulted.
    pub const FAULT: u8 = 3;
    /// It panicked, with the code that Rust uses elsewhere.
    pub const PANIC: u8 = 101;
    /// Ctrl-C or Ctrl-Break was pressed, with the code that shells use elsewhere.
    pub const INTERRUPTED: u8 = 130;
}
