//! The pictures that a test asked the simulator for.

use super::Far;
use super::state::{self, State};
use crate::sys::Moment;

/// Names that no program can give a file.
const FRAME: &str = "?FRAME";
const CLOSING: &str = "?CLOSING";

/// Where to save a picture of the screen, if one is due.
pub fn picture_due(moment: Moment) -> Option<Far<'static>> {
    let name = state::with(|state| match moment {
        Moment::Frame => state.pictured_frames.contains(&state.frames).then_some(FRAME),
        Moment::Closing => (state.pictures.len() < state.pictured_frames.len()).then_some(CLOSING),
    });
    name.map(|name| Far::near(name.as_bytes()))
}

/// Takes a picture that has just been saved off the disk.
pub(super) fn collect(state: &mut State) {
    state.pictures.extend(state.files.remove(FRAME).map(|picture| (state.frames, picture)));
    state.closing_picture = state.files.remove(CLOSING).or(state.closing_picture.take());
}
