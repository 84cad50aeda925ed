//! Running with nobody at the keyboard, for screenshots and tests.
//!
//! `BLIT13_SHOT=<frames> <path>` in the environment asks for a picture of that frame, or of the
//! screen as it closes if that comes first. Then Escape is pressed, and a program that ignores
//! it is ended.

use blit13_formats::Bytes;

use super::timer::bios_ticks;
use super::{Far, files, play, process, shutdown};
use crate::sys::{Moment, Sink};

/// The frames that a program gets to act on Escape.
const GRACE_FRAMES: i32 = 70;
const FRAMES_A_TICK: u32 = 4;

struct Shot {
    /// `None` means that somebody is there.
    path: Option<Far<'static>>,
    frames_left: i32,
    /// The tick at which to press Escape in a program that shows no frames, counted from when it
    /// first looks at the keys. Until then it is 0.
    deadline: u32,
}

static mut SHOT: Shot = Shot { path: None, frames_left: 0, deadline: 0 };

#[inline(always)]
fn with_shot<T>(action: impl FnOnce(&mut Shot) -> T) -> T {
    let shot = &raw mut SHOT;
    // SAFETY: no interrupt handler comes here, and no action comes here again.
    action(unsafe { &mut *shot })
}

#[inline(always)]
pub(super) fn start() {
    let Some(mut value) = process::variable(b"BLIT13_SHOT=") else { return };
    let mut frames = 0u32;
    loop {
        let digit = value.byte(0).wrapping_sub(b'0');
        value = value.skip(1);
        if digit > 9 {
            break;
        }
        frames = frames.wrapping_mul(10).wrapping_add(digit.into());
    }
    with_shot(|shot| *shot = Shot { path: Some(value), frames_left: frames as i32, deadline: 0 });
}

pub(super) fn is_on() -> bool {
    with_shot(|shot| shot.path.is_some())
}

pub(super) fn presses_escape() -> bool {
    is_on()
        && with_shot(|shot| {
            let now = bios_ticks();
            if shot.deadline == 0 {
                shot.deadline = now + 1 + shot.frames_left as u32 / FRAMES_A_TICK;
            }
            shot.frames_left <= 0 || now > shot.deadline
        })
}

/// Saves a picture of the screen, if one is due. `write` hands over the bytes of the file.
pub fn offer_picture(moment: Moment, write: impl FnOnce(Sink) -> Result<(), u16>) {
    if play::IS_SCRIPTED {
        return play::offer_picture(moment, write);
    }
    // Whoever asked will miss a file that cannot be written; the program has done nothing wrong.
    if let Some(Ok(file)) = picture_due(moment).map(files::create) {
        _ = write(&mut |bytes, count| files::write(file, bytes, count));
        _ = files::close(file);
    }
}

fn picture_due(moment: Moment) -> Option<Far<'static>> {
    with_shot(|shot| {
        let path = shot.path?;
        if moment == Moment::Closing {
            return (shot.frames_left > 0).then_some(path);
        }
        shot.deadline = u32::MAX;
        shot.frames_left -= 1;
        if shot.frames_left < -GRACE_FRAMES {
            shutdown::exit(0);
        }
        (shot.frames_left == 0).then_some(path)
    })
}
