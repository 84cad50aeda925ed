//! Animations, from a picture's durations and tags.

use crate::decode::{Picture, Tag};
use crate::set::constant_name;

/// The order and timing of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// A frame's number and its milliseconds, for each step.
    pub steps: Vec<(u16, u16)>,
    /// Whether it starts again when it ends.
    pub repeats: bool,
}

/// All of a picture's frames, then each tag, with what their names add to the picture's.
pub(crate) fn of(picture: &Picture) -> Vec<(String, Animation)> {
    if picture.durations.is_empty() {
        return Vec::new();
    }
    let frames = (0..picture.frames.len()).collect();
    let whole = Tag { name: "animation".into(), frames, repeats: true };
    let mut animations: Vec<(String, Animation)> = Vec::new();
    for tag in [&whole].into_iter().chain(&picture.tags) {
        // Aseprite lets tags share a name.
        let stem = format!("_{}", constant_name(&tag.name));
        let mut names = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}_{n}")));
        let name = names.find(|name| animations.iter().all(|(taken, _)| taken != name));
        let steps = tag.frames.iter().map(|&frame| (frame as u16, picture.durations[frame]));
        let animation = Animation { steps: steps.collect(), repeats: tag.repeats };
        animations.push((name.unwrap_or(stem), animation));
    }
    animations
}
