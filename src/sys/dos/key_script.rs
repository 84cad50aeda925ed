//! A scripted run. `BLIT13_KEYS=<path>` in the environment names a script for the captured
//! keyboard; see `Simulator::key_script`.
//!
//! Its time passes as the simulator's does, so that it plays the same at any speed: by a frame at
//! each retrace, and by a little at each look at the keys or the pace.

use super::unattended::{is_on, presses_escape, script_path};
use super::{files, retrace, shared};
use crate::sys::{COUNTS_A_FRAME, LOOKS_A_FRAME, OnByte};

/// Stands for the end of the script: a frame that never comes.
const NEVER: u32 = 0x00FF_FFFF;
const ESCAPE: u8 = 0x01;

/// The file of scripted keys, and its next record.
struct Script {
    handle: Option<u16>,
    next: u32,
    has_pressed_escape: bool,
}

#[derive(Clone, Copy)]
pub struct Time {
    frames: u32,
    looks: u32,
    /// Those that `frames` has counted.
    retraces: u32,
}

shared!(static SCRIPT: Script = Script { handle: None, next: NEVER, has_pressed_escape: false });
shared!(static TIME: Time = Time { frames: 0, looks: 0, retraces: 0 });

impl Time {
    pub fn counts(self) -> u32 {
        let within_frame = self.looks * (COUNTS_A_FRAME / LOOKS_A_FRAME);
        self.frames.wrapping_mul(COUNTS_A_FRAME).wrapping_add(within_frame)
    }

    pub fn bios_ticks(self) -> u32 {
        ticks_at(self.frames)
    }
}

fn ticks_at(frame: u32) -> u32 {
    ((u64::from(frame) * u64::from(COUNTS_A_FRAME)) >> 16) as u32
}

/// The time of a scripted run, after one more look. `None` in any other.
#[inline(never)]
pub fn look() -> Option<Time> {
    script_path()?;
    let retraces = retrace::retraces();
    Some(TIME.update(|time| {
        time.looks += 1;
        let frames = retraces - time.retraces + u32::from(time.looks == LOOKS_A_FRAME);
        if frames > 0 {
            *time = Time { frames: time.frames + frames, looks: 0, retraces };
        }
        *time
    }))
}

#[inline(never)]
fn read_record(handle: Option<u16>) {
    let mut record = NEVER.to_le_bytes();
    _ = handle.map(|handle| files::read(handle, &mut record));
    SCRIPT.update(|script| (script.handle, script.next) = (handle, u32::from_le_bytes(record)));
}

/// Opens the script, the first time that the keyboard is captured. DOS closes it at the end.
pub fn open() {
    if SCRIPT.update(|script| script.handle.is_none()) {
        read_record(script_path().and_then(|path| files::open(path).ok()));
    }
}

/// Hands over the bytes that are due, and the Escape that ends any unattended run.
pub fn deliver(on_byte: OnByte) {
    if !is_on() {
        return;
    }
    let now = look().map_or(0, |time| time.frames);
    while let (handle, next) = SCRIPT.update(|script| (script.handle, script.next))
        && next & NEVER <= now
    {
        read_record(handle);
        on_byte((next >> 24) as u8, ticks_at(next & NEVER));
    }
    if presses_escape()
        && !SCRIPT.update(|script| core::mem::replace(&mut script.has_pressed_escape, true))
    {
        on_byte(ESCAPE, super::timer::play_ticks());
    }
}
