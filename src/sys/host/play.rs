//! Virtual time. It passes only as the program waits, and brings the interrupts and the script's
//! events that fall due.

use std::thread;

use super::process::{self, Ended};
use super::{blaster, state, timer};
use crate::sys::COUNTS_A_LOOK;
use crate::sys::inputs::{self, Event, Inputs};

pub fn with_inputs<T>(action: impl FnOnce(&mut Inputs) -> T) -> T {
    state::with(|state| action(&mut state.inputs))
}

pub fn start() {
    deliver(|event| !event.is_key());
}

/// Lets a little time pass, so that a program which spins on a clock or a key gets somewhere.
pub fn look() {
    let (time, end) = (state::with(|state| state.time) + u64::from(COUNTS_A_LOOK), frame_end());
    advance_to(time, (time >= end).then_some(end));
}

pub fn sit_out_frame() {
    // The mode may have changed since the frame began, to one whose frame is already over.
    let end = frame_end().max(state::with(|state| state.time));
    advance_to(end, Some(end));
}

fn frame_end() -> u64 {
    state::with(|state| state.frame_start + u64::from(state.refresh.counts))
}

/// A new frame may start on the way.
fn advance_to(time: u64, frame_start: Option<u64>) {
    let frames = state::with(|state| state.frames) + u32::from(frame_start.is_some());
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
    state::with(|state| {
        (state.time, state.frames) = (time, frames);
        state.frame_start = frame_start.unwrap_or(state.frame_start);
        if let Some(planes) = state.planes.as_mut().filter(|_| frame_start.is_some()) {
            state.bus_cycles.insert(frames, std::mem::take(&mut planes.bus_cycles));
        }
    });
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
