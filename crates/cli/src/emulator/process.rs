//! Keeps an emulator's process to a time limit, and says how it failed.

use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Error, anyhow};
use wait_timeout::ChildExt;

use super::Run;
use super::drives::Drives;
use crate::sys;

/// Waits for `child`. Past `limit`, ends it and returns `None`.
pub fn wait_at_most(child: &mut Child, limit: Duration) -> io::Result<Option<ExitStatus>> {
    let status = child.wait_timeout(limit)?;
    if status.is_none() {
        // An emulator that quits flushes the program's output, which shows how far it got.
        sys::ask_to_quit(child)?;
        child.kill()?;
        child.wait()?;
    }
    Ok(status)
}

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
