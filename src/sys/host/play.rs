//! Virtual time. It passes only as the program waits, and brings the interrupts and the script's
//! events that fall due.

use std::thread;

use super::process::{self, Ended};
use super::{blaster, state, timer};
use crate::sys::inputs::{self, Event, Inputs};
use crate::sys::{COUNTS_A_FRAME, COUNTS_A_LOOK};

const FRAME: u64 = COUNTS_A_FRAME as u64;

pub fn with_inputs<T>(action: impl FnOnce(&mut Inputs) -> T) -> T {
    state::with(|state| action(&mut state.inputs))
}

pub fn start() {
    deliver(|event| !event.is_key());
}

/// Lets a little time pass, so that a program which spins on a clock or a key gets somewhere.
pub fn look() {
    advance_to(state::with(|state| state.time) + u64::from(COUNTS_A_LOOK));
}

pub fn sit_out_frame() {
    advance_to((state::with(|state| state.time) / FRAME + 1) * FRAME);
}

fn advance_to(time: u64) {
    let frames = (time / FRAME) as u32;
    let (last_frame, budget) = state::with(|state| (state.last_frame, state.budget()));
    // What is dropped as a run stops may still wait.
    if !thread::panicking() {
        if last_frame.is_some_and(|last| frames > last) {
            process::leave(Ended::Stopped);
        } else if frames > budget {
            process::leave(Ended::OutOfFrames);
        }
    }
    timer::tick_until(time);
    blaster::play_until(time);
    state::with(|state| (state.time, state.frames) = (time, frames));
    deliver(|_| true);
}

/// Carries out the events that are due, as far as the first that is not wanted.
fn deliver(is_wanted: fn(Event) -> bool) {
    let next = || {
        state::with(|state| {
            let now = state.frames;
            let is_due = |&mut (frame, event): &mut _| frame <= now && is_wanted(event);
            Some((state.script.events.pop_front_if(is_due)?.1, (state.time >> 16) as u32))
        })
    };
    while let Some((event, tick)) = next() {
        inputs::apply(event, tick);
    }
}
