//! The sphere around a solid, by which one that is out of sight is passed over.

use blit13_formats::mesh::words::HEADER;

use super::parts::Parts;
use super::{Camera, Object, Vector};
use crate::geometry::Rect;
use crate::math::Fixed;
use crate::raster::kernels::sweep::FINE;
use crate::sys::Embedded;

/// The pixels by which rounding may move a vertex on the screen, and a line's end may pass it.
const MARGIN: i32 = 2;
/// The bits that are dropped from a distance, so that its product with any edge fits a [`Fixed`].
const COARSER: u32 = 3;

/// A distance from a solid's origin that no vertex passes, in the unit of [`Camera::offset_to`].
#[derive(Clone, Copy)]
pub(super) struct Radius(i32);

const fn squared([x, y, z]: [i32; 3]) -> u32 {
    (x * x) as u32 + (y * y) as u32 + (z * z) as u32
}

impl Radius {
    /// From the greatest square of a vertex's distance. It allows for a rotation that rounding has stretched.
    const fn new(squared: u32, shift: u32) -> Self {
        let steps = squared.isqrt() + 1;
        Self((steps << shift >> 4) as i32 / 32 * 33 + 64)
    }

    pub fn of(parts: &Parts) -> Self {
        let squares = parts.vertices().map(|vertex| squared(parts.position(vertex)));
        Self::new(squares.fold(0, u32::max), parts.shift)
    }

    /// The same for the compiler, which alone can read the words of a solid that is built in.
    pub const fn embedded(words: &Embedded) -> Self {
        const fn word(words: &Embedded, index: usize) -> i32 {
            i16::from_le_bytes([words.byte(index * 2), words.byte(index * 2 + 1)]) as i32
        }
        let (mut most, mut at) = (0, HEADER);
        while at < HEADER + word(words, 1) as usize * 3 {
            let square = squared([word(words, at), word(words, at + 1), word(words, at + 2)]);
            (most, at) = (if square > most { square } else { most }, at + 3);
        }
        Self::new(most, word(words, 0) as u32)
    }
}

impl Camera {
    /// Whether any of an object may show in a window, going by the sphere around it. That takes far less time
    /// than a [`View`](super::View) takes to look. [`Surface::solid`](crate::surface::Surface::solid) asks it first.
    #[inline(never)]
    pub fn may_show(&self, object: &Object, window: Rect) -> bool {
        let seen = self.rotation.inverse().turn(&self.offset_to(object)).to_bits();
        let (Radius(radius), zoom) = (object.solid.radius, self.zoom());
        let (edges, centre): ([i16; 4], [i16; 2]) =
            (bytemuck::cast(window), bytemuck::cast(self.centre));
        // Each edge and the eye make a plane, which the sphere must not be wholly beyond.
        let reaches = |(side, &edge): (usize, &i16)| {
            let (axis, outwards) = (side % 2, (side & 2) as i32 - 1);
            let edge = ((i32::from(edge) - i32::from(centre[axis])) * outwards + MARGIN) * FINE;
            // At least the length of the plane's normal.
            let length = zoom[axis].max(edge.abs()) + (zoom[axis].min(edge.abs()) >> 1) + 1;
            // Rows count downwards.
            let aside = seen[axis] * outwards * (1 - 2 * axis as i32);
            let sphere =
                Vector::from_bits([aside >> COARSER, seen[2] >> COARSER, -radius >> COARSER]);
            sphere.dot(&Vector::from_bits([zoom[axis], edge, length])) <= Fixed::ZERO
        };
        seen[2] < radius && edges.iter().enumerate().all(reaches)
    }
}
