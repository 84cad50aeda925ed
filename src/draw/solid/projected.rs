//! Where a view puts vertices and other points.

use super::{Vector, View};
use crate::geometry::{Place, Point};
use crate::math::Fixed;
use crate::raster::kernels::sweep::nearest_corner;

/// A point of an object, as a camera sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projected {
    /// Where it is in the solid.
    pub position: Vector,
    /// The nearest pixel corner.
    pub at: Point,
    /// Its distance along the line of sight, as far as a `Fixed` goes.
    pub depth: Fixed,
}

impl View<'_> {
    /// Each vertex of the solid, for a view that is drawn at `centre`. It is `None` if it is nearer than
    /// the near plane, or too far aside to be a `Point`.
    ///
    /// The order is the same in every view of a solid, but is not its mesh's: vertices at one place have
    /// become one, and cuts have added some. For a given vertex of the mesh, use
    /// [`project`](Self::project).
    pub fn vertices(&self, centre: Point) -> impl Iterator<Item = Option<Projected>> {
        self.parts.vertices().zip(0..).map(move |(vertex, number)| {
            let (steps, shift) = (self.parts.position(vertex), self.parts.shift);
            let position =
                Vector::from_bits([steps[0] << shift, steps[1] << shift, steps[2] << shift]);
            match self.place_and_depth(number) {
                Some((place, depth)) => {
                    Projected::new(position, place, self.lens.distance(depth, shift), centre)
                }
                None => self.project(position, centre),
            }
        })
    }

    /// The same for any point that moves with the object, such as the tip of a gun.
    #[inline(never)]
    pub fn project(&self, position: Vector, centre: Point) -> Option<Projected> {
        self.parts.words?;
        let shift = self.parts.shift;
        let steps = position.to_bits().map(|bits| bits.saturating_add(1 << shift >> 1) >> shift);
        let (seen, halvings) = self.lens.see_any(steps)?;
        let depth = self.lens.distance(seen[2].unsigned_abs(), shift + halvings);
        Projected::new(position, self.lens.project(&seen), depth, centre)
    }
}

impl Projected {
    fn new(position: Vector, fine: Place, depth: Fixed, centre: Point) -> Option<Self> {
        let Place { x, y } = nearest_corner(fine) + Place::new(centre);
        Some(Self { position, at: Point::new(x.try_into().ok()?, y.try_into().ok()?), depth })
    }
}
