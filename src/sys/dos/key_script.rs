//! The keys of an unattended run. `BLIT13_KEYS=<path>` in the environment names a script for the
//! captured keyboard; see `Simulator::key_script`.

use super::unattended::{is_on, presses_escape};
use super::{files, process, shared, video};

/// Stands for the end of the script: a frame that never comes.
const NEVER: u32 = 0x00FF_FFFF;
const ESCAPE: u8 = 0x01;

/// The file of scripted keys, and its next record.
struct Script {
    handle: Option<u16>,
    next: u32,
    has_pressed_escape: bool,
}

shared!(static SCRIPT: Script = Script { handle: None, next: NEVER, has_pressed_escape: false });

#[inline(never)]
fn read_record(handle: Option<u16>) {
    let mut record = NEVER.to_le_bytes();
    _ = handle.map(|handle| files::read(handle, &mut record));
    SCRIPT.update(|script| (script.handle, script.next) = (handle, u32::from_le_bytes(record)));
}

/// Opens the script, the first time that the keyboard is captured. DOS closes it at the end.
pub fn open() {
    if SCRIPT.update(|script| script.handle.is_none()) {
        read_record(process::variable(b"BLIT13_KEYS=").and_then(|path| files::open(path).ok()));
    }
}

#[inline(always)]
pub fn next_scan_code() -> Option<u8> {
    if !is_on() {
        return None;
    }
    let (handle, next) = SCRIPT.update(|script| (script.handle, script.next));
    if next & NEVER <= video::retraces() {
        read_record(handle);
        return Some((next >> 24) as u8);
    }
    let is_first =
        || SCRIPT.update(|script| !core::mem::replace(&mut script.has_pressed_escape, true));
    (presses_escape() && is_first()).then_some(ESCAPE)
}
