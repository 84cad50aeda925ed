//! Counts of frames and of game steps, by which [`Keys`](super::Keys) knows when one starts.

use crate::sys::{self, shared};

shared!(static WITHOUT_RETRACE: u32 = 0);
shared!(static STEPS: u32 = 0);
shared!(static IS_STEP_PENDING: bool = false);

#[inline(never)]
pub fn count() -> u32 {
    WITHOUT_RETRACE.update(|frames| *frames).wrapping_add(sys::video::retraces())
}

pub fn count_with_steps() -> u32 {
    STEPS.update(|steps| *steps).wrapping_add(count())
}

/// Ends a frame that waited for no retrace.
#[inline(never)]
pub fn end_now() {
    WITHOUT_RETRACE.update(|frames| *frames = frames.wrapping_add(1));
}

#[inline(never)]
pub fn start_step() {
    STEPS.update(|steps| *steps = steps.wrapping_add(1));
}

/// Records whether a [`Pace`](super::Pace) has had no step to give, and returns what was recorded before.
#[inline(never)]
pub fn set_step_pending(is_pending: bool) -> bool {
    IS_STEP_PENDING.update(|was| core::mem::replace(was, is_pending))
}
