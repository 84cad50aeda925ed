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

/// The rows above what shows of a sprite, over the bytes left of it, to share a register.
#[derive(Clone, Copy)]
pub struct Hidden(pub(super) u32);

impl Hidden {
    pub const NOTHING: Self = Self(0);

    #[inline(always)]
    pub fn and(self, bytes: u32, rows: u32) -> Self {
        Self(self.0 + bytes + (rows << 16))
    }
}

/// The visible part of a line. Each step moves by `major`, and adds `rise` to `error`; when that
/// reaches `run`, it takes `run` off again and moves by `minor` too.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub error: u32,
    pub rise: u32,
    /// From 1 to 65535.
    pub run: u32,
    pub offset: u16,
    pub pixels: u32,
    /// Always forwards: one pixel or one row.
    pub major: u32,
    pub minor: i32,
}

impl Stroke {
    /// A whole line, from the count and the bytes of its steps along each axis.
    #[inline(always)]
    pub fn new(offset: u16, (run, major): (i32, i32), (rise, minor): (i32, i32)) -> Self {
        let (run, rise, major) = (run as u32, rise as u32, major as u32);
        Self { error: run / 2, rise, run, offset, pixels: run + 1, major, minor }
    }
}

/// Which edges of an area to draw.
#[derive(Clone, Copy)]
pub struct Edges {
    pub left: bool,
    pub top: bool,
    pub right: bool,
    pub bottom: bool,
}
