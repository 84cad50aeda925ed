//! Runs a whole program on the host.

use std::collections::BTreeMap;

use blit13_formats::cp437;

#[doc(hidden)]
pub use super::standalone::main;
use super::state::{self, State};
pub use super::vesa::Card;

/// A PC to set up, and then run a program on. Time passes only as the program shows frames or
/// waits, so a run is repeatable.
///
/// ```
/// use blit13::prelude::*;
/// use blit13::simulator::Simulator;
///
/// fn greet(pc: &mut Pc) -> Result<(), Error> {
///     blit13::println!("Hello, {}.", pc.args().iter().next().unwrap_or("world"));
///     Ok(())
/// }
///
/// let run = Simulator::new().args("Ada").run(|| blit13::pc::run(greet));
/// assert_eq!(run.output, "Hello, Ada.\n");
/// ```
#[derive(Default)]
#[must_use]
pub struct Simulator(pub(super) State);

/// What a program left behind.
#[derive(Debug)]
pub struct Run {
    /// What DOS would report as the error level.
    pub exit_code: u8,
    /// What it printed.
    pub output: String,
    /// The files on the disk, by upper-case name.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The frames that were asked for and shown, as BMP files.
    pub pictures: BTreeMap<u32, Vec<u8>>,
    /// How many frames passed, at 70 a second.
    pub frames: u32,
    /// The bytes of conventional memory that were free afterwards.
    pub free_memory: u32,
}

impl Simulator {
    /// A PC with a VGA, 448 KiB free, an empty disk, and a budget of a minute.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what follows the program's name on the command line.
    pub fn args(mut self, line: &str) -> Self {
        self.0.command_tail = line.chars().map(cp437::encode).collect();
        self
    }

    /// Puts a file on the disk.
    pub fn file(mut self, name: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.0.files.insert(name.to_uppercase(), contents.into());
        self
    }

    /// Limits the bytes that can be written to the disk.
    pub fn free_disk(mut self, bytes: usize) -> Self {
        self.0.free_disk = bytes;
        self
    }

    /// Sets the bytes of conventional memory that are free for pixels.
    pub fn free_memory(mut self, bytes: u32) -> Self {
        self.0.free_memory = bytes;
        self
    }

    /// Takes the VGA out.
    pub fn without_vga(mut self) -> Self {
        self.0.has_vga = false;
        self
    }

    /// Types a key once `frame` frames have passed. It is a BIOS scan code over a character.
    pub fn key(mut self, frame: u32, key: impl Into<u16>) -> Self {
        let place = self.0.keys.partition_point(|&(at, _)| at <= frame);
        self.0.keys.insert(place, (frame, key.into()));
        self
    }

    /// Keeps a picture of a frame. The first is 1. If the screen closes and the program ends
    /// before that frame, it is pictured as it closed.
    pub fn picture(mut self, frame: u32) -> Self {
        self.0.pictured_frames.push(frame);
        self
    }

    /// Sets how many frames may pass before the run panics.
    pub fn frame_budget(mut self, frames: u32) -> Self {
        self.0.frame_budget = frames;
        self
    }

    /// Runs a program, which returns its exit code.
    pub fn run(self, program: impl FnOnce() -> u8) -> Run {
        let before = state::with(|state| core::mem::replace(state, self.0));
        let exit_code = program();
        let mut after = state::with(|state| core::mem::replace(state, before));
        if let Some(picture) = after.closing_picture {
            let unreached =
                after.pictured_frames.iter().filter(|frame| !after.pictures.contains_key(frame));
            let unreached: Vec<_> = unreached.map(|&frame| (frame, picture.clone())).collect();
            after.pictures.extend(unreached);
        }
        let printed = after.output.iter().filter(|&&byte| byte != b'\r');
        Run {
            exit_code,
            output: printed.map(|&byte| cp437::decode(byte)).collect(),
            pictures: after.pictures,
            files: after.files,
            frames: after.frames,
            free_memory: after.free_memory,
        }
    }
}
