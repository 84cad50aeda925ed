//! The description of one run of a program.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use super::{Hardware, Script};
use crate::DataFile;

/// One run of a DOS program.
///
/// The program is `D:\NAME.EXE`. Its current folder is `C:\`, which is empty and temporary
/// unless [`in_folder`](Self::in_folder) names another.
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    pub(super) exe: PathBuf,
    pub(super) args: Vec<String>,
    pub(super) files: Vec<(String, Vec<u8>)>,
    pub(super) folder: Option<PathBuf>,
    pub(super) data: Vec<DataFile>,
    pub(super) variables: Vec<(String, String)>,
    pub(super) before: Vec<String>,
    pub(super) after: Vec<String>,
    pub(super) screenshot_frames: Option<u32>,
    pub(super) script: Option<Script>,
    pub(super) pictures: BTreeSet<u32>,
    pub(super) recording: Option<PathBuf>,
    pub(super) hardware: Hardware,
    pub(super) time_limit: Duration,
}

impl Run {
    /// The time limit of a run that sets none.
    pub const TIME_LIMIT: Duration = Duration::from_secs(120);

    /// A run of `exe` with no arguments, on the default [`Hardware`].
    pub fn new(exe: impl Into<PathBuf>) -> Self {
        Self {
            exe: exe.into(),
            args: Vec::new(),
            files: Vec::new(),
            folder: None,
            data: Vec::new(),
            variables: Vec::new(),
            before: Vec::new(),
            after: Vec::new(),
            screenshot_frames: None,
            script: None,
            pictures: BTreeSet::new(),
            recording: None,
            hardware: Hardware::default(),
            time_limit: Self::TIME_LIMIT,
        }
    }

    /// Adds arguments. One that DOS cannot pass on unchanged makes the run an error.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Puts a file, with an 8.3 name, in the temporary current folder.
    pub fn file(mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), contents.into()));
        self
    }

    /// Makes `folder` the current folder, in place of a temporary one and its
    /// [`file`](Self::file)s. Only the program writes to it.
    pub fn in_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// Puts copies of data files in the temporary current folder.
    pub fn data(mut self, files: Vec<DataFile>) -> Self {
        self.data = files;
        self
    }

    /// Sets a DOS environment variable.
    pub fn env(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// Adds a line of batch file, taken as it is, that runs before the program.
    /// To keep what it prints, redirect that to a file.
    pub fn before(mut self, line: impl Into<String>) -> Self {
        self.before.push(line.into());
        self
    }

    /// Like [`before`](Self::before), but runs once the program's exit code has been noted.
    pub fn after(mut self, line: impl Into<String>) -> Self {
        self.after.push(line.into());
        self
    }

    /// Has the program save its screen after `frames` frames and then stop, or save it on
    /// closing the screen if that comes first.
    pub fn screenshot_after(mut self, frames: u32) -> Self {
        self.screenshot_frames = Some(frames);
        self
    }

    /// Has the program follow a script. It must be built with
    /// [`Selection::scripted`](crate::Selection::scripted).
    ///
    /// A headless run stops at the frame of [`screenshot_after`](Self::screenshot_after), or else
    /// where the script ends. In a window, the player takes over there.
    pub fn script(mut self, script: Script) -> Self {
        self.script = Some(script);
        self
    }

    /// Keeps some frames of a headless run. It is a scripted one, even with no script.
    pub fn pictures(mut self, frames: impl IntoIterator<Item = u32>) -> Self {
        self.script.get_or_insert_default();
        self.pictures.extend(frames);
        self
    }

    /// Writes the play in a DOSBox window as a script, however it ends. That too is a scripted run.
    pub fn record(mut self, path: impl Into<PathBuf>) -> Self {
        self.script.get_or_insert_default();
        self.recording = Some(path.into());
        self
    }

    /// Chooses the emulated PC.
    pub fn hardware(mut self, hardware: Hardware) -> Self {
        self.hardware = hardware;
        self
    }

    /// Limits a headless run, by the host's clock.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit;
        self
    }
}
