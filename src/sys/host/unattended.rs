//! The pictures that a test asked the simulator for.

use std::ffi::CString;

use super::state;
use crate::sys::Moment;

pub(super) fn picture_name(frame: u32) -> String {
    format!("{frame:08}.BMP")
}

/// Where to save a picture of the screen, if one is due.
pub fn picture_due(moment: Moment) -> Option<CString> {
    let (frame, is_wanted) =
        state::with(|state| (state.frames, state.pictured_frames.contains(&state.frames)));
    CString::new(picture_name(frame)).ok().filter(|_| is_wanted && moment == Moment::Frame)
}
