//! What differs from one host system to another.

use std::ffi::c_int;
use std::path::Path;
use std::process::Child;
use std::{env, io};

use signal_hook::consts::{SIGINT, SIGTERM};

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

/// The signals that ask this process to end, less any that it was started to ignore, as by `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn ending_signals() -> impl Iterator<Item = c_int> {
    [SIGTERM, SIGINT, signal_hook::consts::SIGHUP].into_iter().filter(|&signal| {
        // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    })
}

/// The signals that ask this process to end.
#[cfg(not(unix))]
pub fn ending_signals() -> impl Iterator<Item = c_int> {
    [SIGTERM, SIGINT].into_iter()
}

/// Makes `link` another name for `folder`. Removing the link's own folder leaves `folder` alone.
#[cfg(unix)]
pub fn link_folder(folder: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(folder, link)
}

/// Unlike a symbolic link, a junction needs no privilege.
#[cfg(windows)]
pub fn link_folder(folder: &Path, link: &Path) -> io::Result<()> {
    junction::create(folder, link)
}
