//! A count of frames and game steps, by which [`Keys`](super::Keys) knows when one starts.

crate::sys::shared!(static STEPS: u32 = 0);
crate::sys::shared!(static IS_STEP_PENDING: bool = false);

#[inline(never)]
pub fn count() -> u32 {
    STEPS.update(|steps| *steps).wrapping_add(crate::sys::video::retraces())
}

#[inline(never)]
pub fn advance() {
    STEPS.update(|steps| *steps = steps.wrapping_add(1));
}

/// Notes whether a [`Pace`](super::Pace) has had no step to give, and returns the note before.
#[inline(never)]
pub fn set_step_pending(is_pending: bool) -> bool {
    IS_STEP_PENDING.update(|note| core::mem::replace(note, is_pending))
}
