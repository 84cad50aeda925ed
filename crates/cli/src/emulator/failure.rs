//! Says how a run failed.

use std::fs;
use std::path::Path;
use std::process::ExitStatus;

use anyhow::{Error, anyhow};

use super::Run;
use super::drives::Drives;

/// The error for a run that passed its time limit.
pub fn overran(run: &Run, drives: &Drives) -> Error {
    anyhow!(
        "{} was still running at its time limit of {:?}: it hangs, waits for a key, \
         or needs a longer limit{}",
        run.exe.display(),
        run.time_limit,
        quoted("It printed", &drives.output())
    )
}

/// The error for an emulator that ended before the program did. Its `log` is on drive D.
pub fn stopped_early(emulator: &Path, status: ExitStatus, drives: &Drives, log: &str) -> Error {
    let log = fs::read(drives.d().join(log)).unwrap_or_default();
    anyhow!(
        "{} stopped before the program ended ({status}){}{}",
        emulator.display(),
        quoted("The program printed", &drives.output()),
        quoted("The emulator printed", &String::from_utf8_lossy(&log))
    )
}

fn quoted(heading: &str, text: &str) -> String {
    match text.trim_end() {
        "" => String::new(),
        text => format!("\n{heading}:\n{text}"),
    }
}
