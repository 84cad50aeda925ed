//! The viewpoint and the light.

use super::{Object, Rotation, Vector};
use crate::geometry::Point;
use crate::math::Fixed;
use crate::raster::kernels::sweep::FINE;

/// Where the world is seen from, and how it is lit. Change what you need of a constant:
///
/// ```
/// use blit13::solid::{Camera, Vector};
///
/// const CAMERA: Camera = Camera {
///     position: Vector::new(0, 20, 300),
///     light: Vector::new(1, 4, 2).unit(),
///     ..Camera::MODE_13H
/// };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// Where the eye is.
    pub position: Vector,
    /// How it is turned from looking down the Z axis, towards negative Z, with Y up.
    pub rotation: Rotation,
    /// The pixel corner that it looks straight at.
    pub centre: Point,
    /// How many pixels wide a thing looks whose width equals its distance. Over 2048 counts as 2048.
    pub focal_length: u16,
    /// The width of a pixel over its height, from 0 to 2.
    pub pixel_aspect: Fixed,
    /// Faces are cut off where they come nearer than this, along the line of sight. It counts as
    /// no less than about 1/500 of a solid's largest coordinate.
    pub near: Fixed,
    /// The direction in the world towards the light, with a length of 1.
    pub light: Vector,
}

impl Camera {
    /// For 320x200 on a 4:3 monitor, whose pixels are tall. It is at the origin, sees 64 degrees from
    /// side to side, and has the light over its left shoulder.
    pub const MODE_13H: Self = Self {
        position: Vector::ZERO,
        rotation: Rotation::NONE,
        centre: Point::new(160, 100),
        focal_length: 256,
        pixel_aspect: Fixed::ratio(5, 6),
        near: Fixed::ONE,
        light: Vector::new(-2, 3, 4).unit(),
    };

    /// Sorts objects from the furthest to the nearest, by the depth of their origins. Objects whose
    /// depths overlap may hide each other wrongly: make those one mesh.
    #[inline(never)]
    pub fn sort(&self, objects: &mut [Object]) {
        let backwards = self.rotation.inverse().rows[2];
        let nearness = |object: &Object| backwards.dot(&self.offset_to(object));
        // An insertion sort is small, and quick on the order that the last frame left.
        for sorted in 1..objects.len() {
            for place in (0..sorted).rev() {
                match &mut objects[place..] {
                    [first, second, ..] if nearness(first) > nearness(second) => {
                        core::mem::swap(first, second);
                    }
                    _ => break,
                }
            }
        }
    }

    /// The focal length across and down, in fine steps.
    #[inline(never)]
    pub(super) fn zoom(&self) -> [i32; 2] {
        let across = i32::from(self.focal_length).min(2048);
        let aspect = self.pixel_aspect.to_bits().cast_unsigned().min(2 << 16) as i32;
        [across * FINE, (across * aspect) >> (16 - FINE.ilog2())]
    }

    /// A sixteenth of the way to an object, which cannot overflow however it is turned.
    #[inline(never)]
    pub(super) fn offset_to(&self, object: &Object) -> Vector {
        let (from, to) = (self.position, object.position);
        let part = |from: Fixed, to: Fixed| (to.to_bits() >> 4) - (from.to_bits() >> 4);
        Vector::from_bits([part(from.x, to.x), part(from.y, to.y), part(from.z, to.z)])
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::MODE_13H
    }
}
