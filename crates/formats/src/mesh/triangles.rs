//! Dividing a face into triangles. It may be concave and have holes, and its edges have no order.

use super::MAX_FACE_EDGES;
use super::words::{Plane, Vertex};

/// A face whose edges do not cross has under two triangles for each.
const MOST_TRIANGLES: usize = 2 * MAX_FACE_EDGES;

/// The numbers of three corners.
pub type Triangle = [u8; 3];

/// A face, seen along the axis that is nearest to its normal.
pub struct Figure {
    axis: usize,
    /// Each is turned so that the axis comes last.
    pub corners: [Vertex; MAX_FACE_EDGES],
    pub corner_count: usize,
    /// Around what is still to be divided. Each triangle adds at most one.
    edges: [[u8; 2]; MAX_FACE_EDGES + MOST_TRIANGLES],
    edge_count: usize,
    /// The largest comes first.
    pub triangles: [Triangle; MOST_TRIANGLES],
    pub triangle_count: usize,
}

/// Twice the area of a triangle, which is negative if it runs clockwise.
#[inline(never)]
pub const fn area(a: Vertex, b: Vertex, c: Vertex) -> i32 {
    (b[0] - a[0]) as i32 * (c[1] - a[1]) as i32 - (b[1] - a[1]) as i32 * (c[0] - a[0]) as i32
}

impl Figure {
    pub const fn new(plane: Plane) -> Self {
        let mut axis = 0;
        each!(other in 1..3 => {
            if plane[other].abs() > plane[axis].abs() {
                axis = other;
            }
        });
        Self {
            axis,
            corners: [[0; 3]; _],
            corner_count: 0,
            edges: [[0; 2]; _],
            edge_count: 0,
            triangles: [[0; 3]; _],
            triangle_count: 0,
        }
    }

    /// The number of the corner at a vertex, which is added if it is new.
    #[inline(never)]
    pub const fn corner_at(&mut self, vertex: Vertex) -> u8 {
        let corner = [vertex[(self.axis + 1) % 3], vertex[(self.axis + 2) % 3], vertex[self.axis]];
        if let Some(known) = self.find(corner) {
            return known as u8;
        }
        if self.corner_count < MAX_FACE_EDGES {
            self.corners[self.corner_count] = corner;
            self.corner_count += 1;
        }
        self.corner_count as u8 - 1
    }

    /// The number of a corner that is in the same place as one of a figure in the same plane.
    pub const fn find(&self, corner: Vertex) -> Option<usize> {
        each!(known in 0..self.corner_count => {
            if self.corners[known][0] == corner[0] && self.corners[known][1] == corner[1] {
                return Some(known);
            }
        });
        None
    }

    /// Adds an edge, or removes it if it is there: by the even-odd rule, two cancel.
    #[inline(never)]
    pub const fn toggle(&mut self, from: u8, to: u8) {
        each!(place in 0..self.edge_count => {
            let [a, b] = self.edges[place];
            if (a == from && b == to) || (a == to && b == from) {
                self.edge_count -= 1;
                self.edges[place] = self.edges[self.edge_count];
                return;
            }
        });
        if from != to {
            self.edges[self.edge_count] = [from, to];
            self.edge_count += 1;
        }
    }

    const fn area(&self, a: u8, b: u8, c: u8) -> i32 {
        area(self.corners[a as usize], self.corners[b as usize], self.corners[c as usize])
    }

    /// Cuts a triangle from the leftmost corner until nothing is left.
    #[inline(never)]
    pub const fn divide(&mut self) {
        let mut largest = 0;
        while self.edge_count > 0 && self.triangle_count < MOST_TRIANGLES {
            let tip = self.leftmost();
            let first = self.lowest_neighbour(tip, tip);
            let mut second = self.lowest_neighbour(tip, first);
            each!(_ in 0..self.corner_count => {
                let Some(intruder) = self.intruder([tip, first, second]) else { break };
                second = intruder;
            });
            self.toggle(tip, first);
            self.toggle(tip, second);
            self.toggle(first, second);
            // One with no area stays, since on the screen its corners may not be in line.
            self.triangles[self.triangle_count] = [tip, first, second];
            if self.area(tip, first, second) > largest {
                largest = self.area(tip, first, second);
                self.triangles.swap(0, self.triangle_count);
            }
            self.triangle_count += 1;
        }
    }

    const fn leftmost(&self) -> u8 {
        let (ends, mut best) = (self.edges.as_flattened(), self.edges[0][0]);
        each!(end in 0..self.edge_count * 2 => {
            let (at, least) = (self.corners[ends[end] as usize], self.corners[best as usize]);
            if at[0] < least[0] || (at[0] == least[0] && at[1] < least[1]) {
                best = ends[end];
            }
        });
        best
    }

    /// The far end of the most clockwise edge from the leftmost corner, but for one.
    const fn lowest_neighbour(&self, tip: u8, but: u8) -> u8 {
        let (ends, mut best) = (self.edges.as_flattened(), but);
        each!(end in 0..self.edge_count * 2 => {
            let other = ends[end ^ 1];
            if ends[end] == tip && other != but && (best == but || self.area(tip, best, other) < 0) {
                best = other;
            }
        });
        best
    }

    /// Of the corners in a triangle, the furthest from its far side. No edge hides it from the tip.
    const fn intruder(&self, [tip, first, second]: Triangle) -> Option<u8> {
        let (ends, mut best, mut furthest) = (self.edges.as_flattened(), None, -1);
        each!(end in 0..self.edge_count * 2 => {
            let other = ends[end];
            if other != tip && other != first && other != second {
                let depth = self.area(first, second, other);
                let is_within = self.area(tip, first, other) > 0 && self.area(second, tip, other) >= 0;
                if is_within && depth > furthest {
                    (best, furthest) = (Some(other), depth);
                }
            }
        });
        best
    }
}
