//! The machine: real mode on DOS, a simulation anywhere else.
//!
//! Both platforms have the same items.

#![allow(unsafe_code)]

#[cfg(any(target_os = "none", test))]
mod blaster_setting;
mod bulk;
pub mod bus;
pub mod colour_watch;
pub mod console;
#[cfg(target_os = "none")]
mod dos;
pub mod dos_error;
mod embedded;
#[cfg(not(target_os = "none"))]
mod host;
mod inputs;
pub mod joy;
#[cfg(any(target_os = "none", test))]
mod opl;
pub mod raw;
mod refresh;
mod stand_in_font;
pub mod vga;

#[cfg(target_os = "none")]
pub use dos::*;
pub use embedded::{Embedded, FarStatic, ReadOnly};
#[cfg(not(target_os = "none"))]
pub use host::*;
pub use joy::Joy;
pub use raw::{Pass, Registers};
pub use refresh::Refresh;
pub use stand_in_font::STAND_IN_FONT;

/// The rate at which the timer chip counts.
pub const COUNTS_A_SECOND: u32 = 1_193_182;
/// The most characters that DOS passes after a program's name.
pub const LONGEST_COMMAND_TAIL: u8 = 126;
/// How many functions can be on the tick at once.
pub const TICK_HOOKS: usize = 4;
/// The mixer's blocks that a Sound Blaster has in hand. One plays while the others wait.
const RING_BLOCKS: u32 = 3;

/// An old mouse driver takes a VESA mode for text, and moves by whole cells of this many units.
pub const MOUSE_UNITS_A_PIXEL: u16 = 8;
/// What a look at a clock or a device takes, where time is simulated.
const COUNTS_A_LOOK: u32 = Refresh::USUAL.counts / 1000;

/// What has one owner at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "none"), expect(dead_code, reason = "the rest leave nothing to undo"))]
enum Device {
    Faults,
    Screen,
    ColourWatch,
    Timer,
    Keyboard,
    Mouse,
    Speaker,
    AdLib,
    Blaster,
    LiveKeyboard,
    Recording,
}

/// Takes a byte from the keyboard, and the BIOS tick at which it came.
pub type OnByte = fn(u8, u32);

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

impl Button {
    const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];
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

/// Takes the name of an entry in a folder, and its size unless it is a folder too.
pub type Visit<'a> = &'a mut dyn FnMut(&[u8], Option<u32>) -> Result<(), u16>;

/// Takes the next bytes of a file, and their count.
pub type Sink<'a> = &'a mut dyn FnMut(Far, u16) -> Result<(), u16>;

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
    /// The simulator stopped it at the end of its budget of frames, with the code of `timeout`.
    pub const OUT_OF_FRAMES: u8 = 124;
    /// It panicked, with the code that Rust uses elsewhere.
    pub const PANIC: u8 = 101;
    /// Ctrl-C or Ctrl-Break was pressed, with the code that shells use elsewhere.
    pub const INTERRUPTED: u8 = 130;
}

/// Hours, minutes, seconds and hundredths, some counts of simulated time after midnight.
fn time_of_day_at(counts: u64) -> [u8; 4] {
    let now = counts * 100 / u64::from(COUNTS_A_SECOND);
    [now / 360_000 % 24, now / 6000 % 60, now / 100 % 60, now % 100].map(|part| part as u8)
}
