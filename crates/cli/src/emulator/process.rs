//! Keeps an emulator's process to a time limit.

use std::io;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use wait_timeout::ChildExt;

/// Waits for `child`. Past `limit`, ends it and returns `None`.
pub fn wait_at_most(child: &mut Child, limit: Duration) -> io::Result<Option<ExitStatus>> {
    let status = child.wait_timeout(limit)?;
    if status.is_none() {
        #[cfg(unix)]
        ask_to_quit(child)?;
        child.kill()?;
        child.wait()?;
    }
    Ok(status)
}

/// An emulator that quits flushes the program's output, which shows how far it got.
#[cfg(unix)]
fn ask_to_quit(child: &mut Child) -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process};
    const GRACE: Duration = Duration::from_secs(2);

    kill_process(Pid::from_child(child), Signal::TERM)?;
    child.wait_timeout(GRACE).map(drop)
}
