//! The rectangle around some vertices.

use crate::geometry::{Extent, Place, Window};

/// The least rectangle around some pixel corners.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    least: Place,
    most: Place,
}

impl Bounds {
    /// As far as an edge may reach.
    const LIMIT: i32 = 1 << 29;
    pub const EMPTY: Self = Self::within(-Self::LIMIT);
    pub const EVERYWHERE: Self = Self::within(Self::LIMIT);

    const fn within(reach: i32) -> Self {
        Self { least: Place { x: -reach, y: -reach }, most: Place { x: reach, y: reach } }
    }

    pub fn include(&mut self, Place { x, y }: Place) {
        let Self { least, most } = self;
        if x < least.x {
            least.x = x;
        }
        if y < least.y {
            least.y = y;
        }
        if x > most.x {
            most.x = x;
        }
        if y > most.y {
            most.y = y;
        }
    }

    pub fn area(&self, at: Place) -> Window {
        let Place { x, y } = self.most - self.least;
        Extent { width: x.max(0) as u32, height: y.max(0) as u32 }.at(self.least + at)
    }

    /// Whether a window has a pixel whose top left corner is within them.
    pub fn touches(&self, window: &Window, at: Place) -> bool {
        let Self { least, most } = self;
        least.x + at.x < window.right
            && most.x + at.x >= window.left
            && least.y + at.y < window.bottom
            && most.y + at.y >= window.top
    }
}
