//! A count of frames and game steps, by which [`Keys`](super::Keys) knows when one starts.

crate::sys::shared!(static STEPS: u32 = 0);

#[inline(never)]
pub fn count() -> u32 {
    STEPS.update(|steps| *steps).wrapping_add(crate::sys::video::retraces())
}

#[inline(never)]
pub fn advance() {
    STEPS.update(|steps| *steps = steps.wrapping_add(1));
}
