//! Virtual time. It passes only as the program waits, and brings the interrupts that fall due.

use super::{blaster, keyboard, mouse, state, timer};
use crate::sys::{COUNTS_A_FRAME, LOOKS_A_FRAME};

const FRAME: u64 = COUNTS_A_FRAME as u64;

/// Lets a little time pass, so that a program which spins on a clock or a key gets somewhere.
pub fn poll() {
    advance_to(state::with(|state| state.time) + FRAME / u64::from(LOOKS_A_FRAME));
}

pub fn finish_frame() {
    advance_to((state::with(|state| state.time) / FRAME + 1) * FRAME);
}

fn advance_to(time: u64) {
    timer::tick_until(time);
    blaster::play_until(time);
    let (frames, budget) = state::with(|state| {
        (state.time, state.frames) = (time, (time / FRAME) as u32);
        (state.frames, state.frame_budget)
    });
    assert!(frames <= budget, "the program still runs after its budget of {budget} frames");
    keyboard::deliver();
    mouse::deliver();
}
