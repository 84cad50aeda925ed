//! Ends an emulator's process at a time limit or a signal, and says how it failed.

use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};
use std::{fs, io};

use anyhow::{Error, Result, anyhow, bail};
use wait_timeout::ChildExt;

use super::Run;
use super::drives::Drives;
use crate::{signals, sys};

/// How often a wait looks for a signal.
const POLL: Duration = Duration::from_millis(50);

/// Waits for `child`. A signal to the tool ends it, and is an error.
pub fn wait(child: &mut Child) -> Result<ExitStatus> {
    loop {
        if let Some(status) = wait_briefly(child)? {
            return Ok(status);
        }
    }
}

/// Like [`wait`], but past `limit` ends `child` and returns `None`.
pub fn wait_at_most(child: &mut Child, limit: Duration) -> Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < limit {
        if let Some(status) = wait_briefly(child)? {
            return Ok(Some(status));
        }
    }
    end(child)?;
    Ok(None)
}

fn wait_briefly(child: &mut Child) -> Result<Option<ExitStatus>> {
    if signals::is_pending() {
        end(child)?;
        bail!("a signal stopped the run");
    }
    Ok(child.wait_timeout(POLL)?)
}

fn end(child: &mut Child) -> io::Result<()> {
    // An emulator that quits flushes the program's output, which shows how far it got.
    sys::ask_to_quit(child)?;
    child.kill()?;
    child.wait().map(drop)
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
