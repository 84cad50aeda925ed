//! Running with nobody at the keyboard, for screenshots and tests.
//!
//! `BLIT13_SHOT=<frames> <path>` in the environment asks for a picture of that frame, or of the
//! screen as it closes if that comes first. Then Escape is pressed, and a program that ignores
//! it is ended.

use core::ffi::CStr;

use blit13_formats::Bytes;
use spin::mutex::SpinMutex;

use super::timer::bios_ticks;
use super::{process, shutdown};
use crate::sys::Moment;

/// The frames that a program gets to act on Escape.
const GRACE_FRAMES: u32 = 70;
const FRAMES_A_TICK: u32 = 4;

/// Zero frames means that somebody is there.
static mut FRAMES: u32 = 0;
static mut PATH: [u8; 80] = [0; 80];

struct Progress {
    frames_shown: u32,
    started_at: u32,
}

static PROGRESS: SpinMutex<Progress> = SpinMutex::new(Progress { frames_shown: 0, started_at: 0 });

pub(super) fn start() {
    let Some(mut value) = process::variable(b"BLIT13_SHOT=") else { return };
    let mut frames = 0u32;
    while value.byte(0).is_ascii_digit() {
        frames = frames.wrapping_mul(10).wrapping_add((value.byte(0) - b'0').into());
        value = value.skip(1);
    }
    // SAFETY: nothing has read these yet, and nothing writes them later. The last zero stays.
    unsafe {
        FRAMES = frames;
        for at in 0..79 {
            PATH[at] = value.byte(1 + at as u32);
        }
    }
    PROGRESS.lock().started_at = bios_ticks();
}

fn frames() -> u32 {
    // SAFETY: only `start` writes it.
    unsafe { FRAMES }
}

pub(super) fn is_on() -> bool {
    frames() != 0
}

/// Whether the frames have run out; or their time has, in a program that shows none.
pub(super) fn presses_escape() -> bool {
    is_on() && {
        let progress = PROGRESS.lock();
        let elapsed = bios_ticks().wrapping_sub(progress.started_at).saturating_mul(FRAMES_A_TICK);
        frames() <= if progress.frames_shown == 0 { elapsed } else { progress.frames_shown }
    }
}

/// Where to save a picture of the screen, if one is due.
pub fn picture_due(moment: Moment) -> Option<&'static CStr> {
    if !is_on() {
        return None;
    }
    let shown = {
        let mut progress = PROGRESS.lock();
        progress.frames_shown += u32::from(moment == Moment::Frame);
        progress.frames_shown
    };
    if shown > frames() + GRACE_FRAMES {
        shutdown::exit(0);
    }
    let is_due = if moment == Moment::Frame { shown == frames() } else { shown < frames() };
    // SAFETY: only `start` writes the path, and it ends in a zero.
    is_due.then(|| unsafe { CStr::from_ptr((&raw const PATH).cast()) })
}
