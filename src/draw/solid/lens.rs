//! From a solid's own coordinates to the screen, for one object and one camera.
//!
//! The eye's space has a unit chosen for each object: as fine as keeps its origin within 30 bits.
//! So a product of a matrix and a vertex needs no shift, and near or far, large or small, an object
//! has the same precision on the screen.

use blit13_formats::mesh::words::ONE;

use super::{Camera, Object, Rotation, Vector};
use crate::geometry::Place;
use crate::math::Fixed;
use crate::raster::kernels::scale;

/// The least depth of the near plane, which keeps a projection within 29 bits.
const NEAREST: i32 = 8 * ONE;

/// Rightwards, upwards, and backwards: what the eye sees has a negative Z.
pub(super) type Seen = [i32; 3];

/// Three factors for a vertex or a normal, and a fourth number.
type Row = [i32; 4];

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Lens {
    /// The way from the eye to the solid's origin, in its space, then the factor for a plane's offset.
    sight: Row,
    /// Each ends with where the solid's origin is.
    rows: [Row; 3],
    /// The Z of the near plane.
    near: i32,
    /// The focal length across and down in fine steps, with the signs that the screen needs.
    zoom: [i32; 2],
    /// The light in the solid's space, with a length of `ONE`.
    light: Row,
    /// How many times the unit has been doubled from the finest.
    coarser: u32,
}

#[inline(always)]
fn dot(row: &Row, words: [i32; 3]) -> i32 {
    let term = |axis: usize| row[axis].wrapping_mul(words[axis]);
    term(0).wrapping_add(term(1)).wrapping_add(term(2))
}

/// Sets the factors of a row from a vector that is turned, and then shifted right.
#[inline(never)]
fn set_row(row: &mut Row, rotation: &Rotation, vector: &Vector, shift: u32) {
    for (factor, axis) in row.iter_mut().zip(&rotation.rows) {
        *factor = axis.dot(vector).to_bits() >> shift;
    }
}

impl Lens {
    pub const BLANK: Self =
        Self { rows: [[0; 4]; 3], near: 0, zoom: [0; 2], sight: [0; 4], light: [0; 4], coarser: 0 };

    #[inline(always)]
    pub fn aim(&mut self, object: &Object, shift: u32, camera: &Camera) {
        let mut offset = camera.offset_to(object).to_bits();
        // With every bit that it can gain, a step of a vertex would be `ONE`.
        let largest = offset.iter().fold(1, |all, part| all | part.unsigned_abs());
        let gained = (18 - shift).min(28 - largest.ilog2().min(28));
        offset.iter_mut().for_each(|part| *part <<= gained);
        let coarser = 18 - shift - gained;
        let near = (camera.near.to_bits().max(0) >> 4).min(i32::MAX >> gained) << gained;
        (self.near, self.coarser) = (-near.max(NEAREST), coarser);

        let (offset, to_solid) = (Vector::from_bits(offset), object.rotation.inverse());
        let to_eye = camera.rotation.inverse();
        for (row, axis) in self.rows.iter_mut().zip(&to_eye.rows) {
            row[3] = axis.dot(&offset).to_bits();
            set_row(row, &to_solid, axis, 2 + coarser);
        }
        self.sight[3] = -(ONE >> coarser);
        set_row(&mut self.sight, &to_solid, &offset, ONE.ilog2());
        set_row(&mut self.light, &to_solid, &camera.light, 2);

        let [across, down] = camera.zoom();
        self.zoom = [-across, down];
    }

    #[inline(always)]
    pub fn see(&self, vertex: [i32; 3], seen: &mut Seen) {
        let [x, y, z] = &self.rows;
        let along = |row: &Row| dot(row, vertex).wrapping_add(row[3]);
        *seen = [along(x), along(y), along(z)];
    }

    /// The same for a point that may be far outside the solid, if it is beyond the near plane. Also returns
    /// how many times it was halved to fit.
    pub fn see_any(&self, point: [i32; 3]) -> Option<(Seen, u32)> {
        let along = |row: &Row| {
            let terms =
                row.iter().zip(point).map(|(&factor, part)| i64::from(factor) * i64::from(part));
            terms.sum::<i64>() + i64::from(row[3])
        };
        let [x, y, z] = self.rows.each_ref().map(along);
        let halvings = (x.abs() | y.abs() | z.abs() | 1).ilog2().saturating_sub(30);
        let seen = [x, y, z].map(|part| (part >> halvings) as i32);
        (z <= self.near.into() && seen[2] <= -NEAREST).then_some((seen, halvings))
    }

    /// Minus a vertex's Z.
    #[inline(always)]
    pub fn depth(&self, vertex: [i32; 3]) -> u32 {
        dot(&self.rows[2], vertex).wrapping_add(self.rows[2][3]).wrapping_neg() as u32
    }

    /// A depth in the world's units, for a solid with some shift.
    pub fn distance(&self, depth: u32, shift: u32) -> Fixed {
        let bits = u64::from(depth) << (shift + self.coarser).min(32) >> ONE.ilog2();
        Fixed::from_bits(bits.min(i32::MAX as u64) as i32)
    }

    pub fn zoom(&self) -> [i32; 2] {
        self.zoom
    }

    #[inline(always)]
    pub fn is_beyond_near(&self, point: &Seen) -> bool {
        point[2] <= self.near
    }

    /// The fine place of a point that is beyond the near plane, from the centre.
    #[inline(always)]
    pub fn project(&self, &[x, y, z]: &Seen) -> Place {
        Place { x: scale(x, self.zoom[0], z), y: scale(y, self.zoom[1], z) }
    }

    /// Moves a point that is too near along the line to one that is not, as far as the near plane.
    #[inline(always)]
    pub fn cut(&self, near: &mut Seen, far: &Seen) {
        let (part, whole) = (self.near.wrapping_sub(far[2]), near[2].wrapping_sub(far[2]));
        for (near, far) in near.iter_mut().zip(far) {
            *near = far.wrapping_add(scale(near.wrapping_sub(*far), part, whole));
        }
        near[2] = self.near;
    }

    /// Whether the eye is ahead of the plane that starts a node or a face.
    #[inline(always)]
    pub fn is_ahead_of(&self, [x, y, z, offset]: [i32; 4]) -> bool {
        dot(&self.sight, [x, y, z]) < self.sight[3] * offset
    }

    /// How squarely a normal meets the light, up to `ONE` squared.
    #[inline(always)]
    pub fn light_on(&self, normal: [i32; 3]) -> i32 {
        dot(&self.light, normal)
    }
}
