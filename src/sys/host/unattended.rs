//! The pictures that a test asked the simulator for.

use super::{Far, state};
use crate::sys::Moment;

/// The simulator files it under its frame when it is closed.
pub(super) const PICTURE: &str = "?.BMP";

/// Where to save a picture of the screen, if one is due.
pub fn picture_due(moment: Moment) -> Option<Far<'static>> {
    let is_wanted = state::with(|state| state.pictured_frames.contains(&state.frames));
    (is_wanted && moment == Moment::Frame).then(|| Far::near(PICTURE.as_bytes()))
}
