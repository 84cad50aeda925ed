//! Runs DOS programs. A [`Run`] says what to do, whichever [`Emulator`] does it.

mod batch;
mod bochs;
mod dosbox;
mod drives;
mod failure;
mod hardware;
mod play;
mod run;

use std::collections::BTreeMap;

use anyhow::Result;
pub use blit13::simulator::Script;
pub use blit13_formats::memory::Peak;
pub use image::RgbImage;

pub(crate) use batch::{code_page_437, command_tail};
pub use bochs::{Bochs, Boot, Watched};
pub use dosbox::DosBox;
pub(crate) use dosbox::{launcher, web_launcher};
pub use hardware::{Blaster, Core, Cpu, Hardware, Machine, Speed};
pub use run::Run;

pub use crate::sys::has_display;

/// An emulated PC that runs programs with no window.
pub trait Emulator {
    /// Carries out `run`. Runs share nothing, so any number may go on at once.
    ///
    /// # Errors
    /// When the emulator fails or the time limit passes; the error holds the output so far.
    /// A program that fails is no error: see [`Outcome::exit_code`].
    fn run_headless(&self, run: &Run) -> Result<Outcome>;
}

/// How a program in a window ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Its exit code.
    pub exit_code: u8,
    /// The most memory that it used.
    pub peak: Option<Peak>,
}

/// What a program did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Its standard output, in UTF-8 with LF line ends.
    pub output: String,
    /// Its exit code.
    pub exit_code: u8,
    /// The most memory that it used.
    pub peak: Option<Peak>,
    /// The files that its temporary folder held at the end, by upper-case name.
    /// Empty after [`Run::in_folder`].
    pub files: BTreeMap<String, Vec<u8>>,
    /// Its screen, if [`Run::screenshot_after`] asked for that and it opened one.
    pub screenshot: Option<RgbImage>,
    /// The frames that [`Run::pictures`] asked for, as the same BMP files that the simulator gives.
    pub pictures: BTreeMap<u32, Vec<u8>>,
}
