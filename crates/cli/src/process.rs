//! Waits for a process, and ends it at a time limit or a signal.

use std::io;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use wait_timeout::ChildExt;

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
        bail!("stopped by a signal");
    }
    Ok(child.wait_timeout(POLL)?)
}

fn end(child: &mut Child) -> io::Result<()> {
    // An emulator that quits flushes the program's output, which shows how far it got.
    sys::ask_to_quit(child)?;
    child.kill()?;
    child.wait().map(drop)
}
