//! Runs a whole program on the host.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use blit13_formats::cp437;

#[doc(hidden)]
pub use {super::load_size::BuiltIn, inventory};

pub use super::blaster::Recording;
use super::process::Ended;
pub use super::script::{Script, ScriptError};
pub use super::sound::Sound;
#[doc(hidden)]
pub use super::standalone::main;
use super::state::{self, State};
pub use super::vesa::Card;
use crate::sys::exit_code::OUT_OF_FRAMES;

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
/// let run = Simulator::new().args("Ada").play(greet);
/// assert_eq!(run.output, "Hello, Ada.\n");
/// ```
#[must_use]
pub struct Simulator(pub(super) State);

impl Default for Simulator {
    fn default() -> Self {
        Self(State::default()).free_memory(*super::load_size::FREE_MEMORY)
    }
}

/// What a program left behind.
#[derive(Debug)]
pub struct Run {
    /// What DOS would report as the error level.
    pub exit_code: u8,
    /// What it printed.
    pub output: String,
    /// The files on the disk, each by the path that put it there, in upper case.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The folders on the disk, in the same way.
    pub folders: BTreeSet<String>,
    /// The frames that were asked for and shown, as BMP files.
    pub pictures: BTreeMap<u32, Vec<u8>>,
    /// What it told the speaker and the AdLib, each after so many milliseconds.
    pub sounds: Vec<(u32, Sound)>,
    /// What the Sound Blaster played.
    pub recording: Recording,
    /// How many frames passed, at 70 a second, or 60 while the screen was Mode X at 320x240.
    pub frames: u32,
    /// For each frame in Mode X, the 16-bit bus cycles to video memory that led up to it.
    pub bus_cycles: BTreeMap<u32, u32>,
    /// The bytes of conventional memory that were free afterwards.
    pub free_memory: u32,
    /// Whether it was still running at [`Simulator::stop_at`], or at its script's `end`.
    pub was_stopped: bool,
    overrun: Option<Overrun>,
}

/// Fails a test that never learns that its program ran out of frames.
#[derive(Debug)]
struct Overrun {
    message: String,
    is_known: AtomicBool,
}

impl Drop for Overrun {
    fn drop(&mut self) {
        assert!(*self.is_known.get_mut() || thread::panicking(), "{}", self.message);
    }
}

impl Run {
    /// Whether the program was still running at the end of its
    /// [`frame_budget`](Simulator::frame_budget). If so, and the test does not ask this, the test
    /// fails as the run is dropped.
    pub fn ran_out_of_frames(&self) -> bool {
        self.overrun.as_ref().inspect(|it| it.is_known.store(true, Ordering::Relaxed)).is_some()
    }
}

impl Simulator {
    /// A PC with a VGA, a mouse, an AdLib, a Sound Blaster, an empty disk, and a budget of a minute.
    /// It has the memory that the program would leave of 600 KiB, by its size when `cargo dos` last
    /// built it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what follows the program's name on the command line.
    pub fn args(mut self, line: &str) -> Self {
        self.0.command_tail = line.chars().map(cp437::encode).collect();
        self
    }

    /// Puts a file on the disk, and the folders on the way to it. The program starts in `C:\`.
    ///
    /// # Panics
    /// If DOS would not take the path as it is.
    pub fn file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.0.disk.put(path, Some(contents.into()));
        self
    }

    /// The same for a folder, or for another drive such as `A:\`.
    pub fn folder(mut self, path: &str) -> Self {
        self.0.disk.put(path, None);
        self
    }

    /// Starts with the files and folders that an earlier run left.
    pub fn disk_of(self, run: &Run) -> Self {
        let simulator = run.folders.iter().fold(self, |simulator, path| simulator.folder(path));
        run.files.iter().fold(simulator, |simulator, (path, bytes)| simulator.file(path, &**bytes))
    }

    /// Limits the bytes that can be written to the disk.
    pub fn free_disk(mut self, bytes: usize) -> Self {
        self.0.disk.free = bytes;
        self
    }

    /// Cuts the power once the program has made so many of DOS's calls on files and folders, as it
    /// makes the next. What it has written to a file that is still open is lost. The run ends with
    /// [`FAULT`](crate::pc::exit_code::FAULT).
    pub fn power_cut(mut self, calls: u32) -> Self {
        self.0.disk.calls_left = Some(calls);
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

    /// Takes the AdLib out.
    pub fn without_adlib(mut self) -> Self {
        self.0.has_adlib = false;
        self
    }

    /// Takes the Sound Blaster out.
    pub fn without_blaster(mut self) -> Self {
        self.0.blaster.is_missing = true;
        self
    }

    /// Keeps a picture of a frame. The first is 1. If the screen closes and the program ends
    /// before that frame, it is pictured as it closed.
    pub fn picture(mut self, frame: u32) -> Self {
        self.0.pictured_frames.push(frame);
        self
    }

    /// Keeps pictures of several frames.
    pub fn pictures(self, frames: impl IntoIterator<Item = u32>) -> Self {
        frames.into_iter().fold(self, Self::picture)
    }

    /// Stops a program that would go on past a frame, with an exit code of 0.
    pub fn stop_at(mut self, frame: u32) -> Self {
        self.0.last_frame = Some(frame);
        self
    }

    /// Sets how many frames may pass before the test fails. The [`Run`] is still given, with its
    /// pictures: see [`Run::ran_out_of_frames`].
    pub fn frame_budget(mut self, frames: u32) -> Self {
        self.0.frame_budget = Some(frames);
        self
    }

    /// Runs any code that returns an exit code. For a program, use [`play`](Self::play).
    pub fn run(self, program: impl FnOnce() -> u8) -> Run {
        let before = state::with(|state| core::mem::replace(state, self.0));
        super::play::start();
        let ending = panic::catch_unwind(AssertUnwindSafe(program));
        if let Some(action) = state::with(|state| state.after_the_end) {
            action();
        }
        let mut after = state::with(|state| core::mem::replace(state, before));
        let ending = ending.map(Ended::WithCode).unwrap_or_else(|cause| match cause.downcast() {
            Ok(ending) => *ending,
            Err(cause) => panic::resume_unwind(cause),
        });
        let overrun = (ending == Ended::OutOfFrames).then(|| {
            let message =
                format!("the program still runs after its budget of {} frames", after.budget());
            after.output.extend(format!("Stopped: {message}.\n").bytes());
            Overrun { message, is_known: false.into() }
        });
        let exit_code = match ending {
            Ended::WithCode(code) => code,
            Ended::Stopped => 0,
            Ended::OutOfFrames => OUT_OF_FRAMES,
        };
        if let Some(picture) = after.closing_picture {
            let unreached =
                after.pictured_frames.iter().filter(|frame| !after.pictures.contains_key(frame));
            let unreached: Vec<_> = unreached.map(|&frame| (frame, picture.clone())).collect();
            after.pictures.extend(unreached);
        }
        let printed = after.output.iter().filter(|&&byte| byte != b'\r');
        let (files, folders) = after.disk.into_contents();
        Run {
            exit_code,
            output: printed.map(|&byte| cp437::decode(byte)).collect(),
            pictures: after.pictures,
            files,
            folders,
            sounds: after.sounds,
            recording: after.blaster.recording,
            frames: after.frames,
            bus_cycles: after.bus_cycles,
            free_memory: after.free_memory,
            was_stopped: ending == Ended::Stopped,
            overrun,
        }
    }
}
