//! Animations, from a picture's durations and tags.

use std::ops::RangeInclusive;

use crate::decode::Picture;
use crate::error::{Result, refuse};
use crate::sheet::{MAX_FRAMES, MAX_NAMES};

/// The most steps in all the tags of a file.
const MAX_STEPS: usize = 16 * MAX_FRAMES;

/// The order and timing of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// A frame's number and its milliseconds, for each step.
    pub steps: Vec<(u16, u16)>,
    /// Whether it starts again when it ends.
    pub repeats: bool,
}

/// A named animation in a file.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub name: String,
    /// The frames in the order that they play.
    pub frames: Vec<usize>,
    pub repeats: bool,
}

/// The way that a tag plays.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    is_reversed: bool,
    bounces: bool,
}

impl Direction {
    /// In the order that Aseprite numbers them, with its names for them.
    pub const ALL: [(&str, Self); 4] = [
        ("forward", Self { is_reversed: false, bounces: false }),
        ("reverse", Self { is_reversed: true, bounces: false }),
        ("pingpong", Self { is_reversed: false, bounces: true }),
        ("pingpong_reverse", Self { is_reversed: true, bounces: true }),
    ];
}

impl Tag {
    /// Adds to the tags of a file that has `count` frames. With no `passes` it plays for ever.
    pub fn add(
        tags: &mut Vec<Self>,
        name: String,
        range: RangeInclusive<usize>,
        direction: Direction,
        passes: u16,
        count: usize,
    ) -> Result<()> {
        // Aseprite keeps a tag whose last frames have gone.
        let mut pass = Vec::from_iter(range.take_while(|&frame| frame < count));
        if pass.is_empty() {
            refuse!("tag `{name}` has no frames. Delete it, or move it onto some.");
        }
        if direction.is_reversed {
            pass.reverse();
        }
        let (bounces, repeats) = (direction.bounces && pass.len() > 1, passes == 0);
        let mut frames = pass.clone();
        for _ in 1..if repeats { 1 + u16::from(bounces) } else { passes } {
            if bounces {
                pass.reverse();
            }
            frames.extend(&pass[usize::from(bounces)..]);
            if frames.len() > MAX_FRAMES {
                refuse!("tag `{name}` passes the limit of {MAX_FRAMES} steps. Repeat it less.");
            }
        }
        if bounces && repeats {
            frames.pop();
        }
        tags.push(Self { name, frames, repeats });
        if tags.len() > MAX_NAMES
            || tags.iter().map(|tag| tag.frames.len()).sum::<usize>() > MAX_STEPS
        {
            refuse!(
                "it passes the limit of {MAX_NAMES} tags, or {MAX_STEPS} steps in them. Split it."
            );
        }
        Ok(())
    }
}

/// All of a picture's frames, then each tag, with their names.
pub(crate) fn of(picture: &Picture) -> Vec<(String, Animation)> {
    if picture.durations.is_empty() {
        return Vec::new();
    }
    let frames = (0..picture.frames.len()).collect();
    let whole = Tag { name: "animation".into(), frames, repeats: true };
    let animation = |tag: &Tag| {
        let steps = tag.frames.iter().map(|&frame| (frame as u16, picture.durations[frame]));
        (tag.name.clone(), Animation { steps: steps.collect(), repeats: tag.repeats })
    };
    [&whole].into_iter().chain(&picture.tags).map(animation).collect()
}
