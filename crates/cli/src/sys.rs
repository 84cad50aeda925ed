//! What differs from one host system to another.

use std::process::Child;
use std::{env, io};

/// Whether a window could be opened.
pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Gives a process a moment to end by itself.
#[cfg(unix)]
pub fn ask_to_quit(child: &mut Child) -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process};
    use wait_timeout::ChildExt;

    kill_process(Pid::from_child(child), Signal::TERM)?;
    child.wait_timeout(std::time::Duration::from_secs(2)).map(drop)
}

/// There is no signal to ask with.
#[cfg(not(unix))]
pub fn ask_to_quit(_: &mut Child) -> io::Result<()> {
    Ok(())
}
