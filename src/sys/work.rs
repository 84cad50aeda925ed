//! What portable code hands to the loops: work that is already clipped.

use super::{Far, Target};

/// A rectangle of a target, not empty, that lies within its segment.
pub struct Area<'a, 'b> {
    pub target: &'a mut Target<'b>,
    /// The offset of its top left byte.
    pub offset: u16,
    /// Its width in bytes, at most the target's pitch unless there is only one row.
    pub bytes: u32,
    pub rows: u32,
}

/// An area and the pixels for it, which end within `REACH` bytes of `from`.
pub struct Blit<'a, 'b> {
    pub to: Area<'a, 'b>,
    pub from: Far<'a>,
    pub from_pitch: u32,
}

/// The visible part of a line. Each step moves by `major`, and adds `rise` to `error`; when that
/// reaches `run`, it takes `run` off again and moves by `minor` too.
#[repr(C)]
pub struct Stroke {
    pub error: u32,
    pub rise: u32,
    pub run: u32,
    pub offset: u16,
    pub pixels: u16,
    /// Always forwards: one pixel or one row.
    pub major: u16,
    /// Wraps to go backwards.
    pub minor: u16,
}

/// Which edges of an area to draw.
#[derive(Clone, Copy)]
pub struct Edges {
    pub left: bool,
    pub top: bool,
    pub right: bool,
    pub bottom: bool,
}
