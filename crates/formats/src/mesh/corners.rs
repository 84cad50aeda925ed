//! The normals or texture points at the corners of a face, and at those that cutting has made.

use super::shading::Style;
use super::triangles::{Figure, Triangle, area};
use super::words::{ONE, Plane, Vertex};
use super::workshop::Workshop;
use super::{Face, MAX_FACE_EDGES, plane};

/// A normal whose length is [`ONE`], or a texture point in 65536ths.
pub type Value = [i32; 3];

/// A figure with a value at each corner.
pub struct Patch {
    pub figure: Figure,
    pub values: [Value; MAX_FACE_EDGES],
}

impl Patch {
    pub const fn new(plane: Plane) -> Self {
        Self { figure: Figure::new(plane), values: [[0; 3]; _] }
    }

    /// The least and the greatest of one part of the values.
    #[inline(never)]
    pub const fn range(&self, part: usize) -> [i32; 2] {
        let [mut least, mut most] = [self.values[0][part]; 2];
        each!(corner in 1..self.figure.corner_count => {
            let value = self.values[corner][part];
            least = if value < least { value } else { least };
            most = if value > most { value } else { most };
        });
        [least, most]
    }

    /// How much each corner of a triangle counts at a point. They add up to twice its area.
    const fn weights(&self, [a, b, c]: Triangle, at: Vertex) -> [i32; 3] {
        let corners = &self.figure.corners;
        let (a, b, c) = (corners[a as usize], corners[b as usize], corners[c as usize]);
        [area(at, b, c), area(a, at, c), area(a, b, at)]
    }

    /// One part of the values, carried across the plane from a triangle's corners to a point.
    const fn spread(&self, triangle: Triangle, part: usize, at: Vertex) -> i64 {
        let mut values = [0; 3];
        each!(corner in 0..3 => { values[corner] = self.values[triangle[corner] as usize][part] });
        mean(values, self.weights(triangle, at))
    }

    /// The value at a point, from the triangle that it is deepest in.
    #[inline(never)]
    pub const fn value_at(&self, at: Vertex) -> Value {
        if let Some(corner) = self.figure.find(at) {
            return self.values[corner];
        }
        let (mut best, mut deepest, mut value) = ([0; 3], i64::MIN, [0; 3]);
        each!(number in 0..self.figure.triangle_count => {
            let triangle = self.figure.triangles[number];
            let [a, b, c] = self.weights(triangle, at);
            let least = if a < b { a } else { b };
            let least = if c < least { c } else { least } as i64;
            if a + b + c > 0 && (least << 24) / (a + b + c) as i64 > deepest {
                (best, deepest) = (triangle, (least << 24) / (a + b + c) as i64);
            }
        });
        each!(part in 0..3 => {
            let ([least, most], exact) = (self.range(part), self.spread(best, part, at));
            // A cut's vertex is rounded, so it may be just outside.
            let low = if exact < least as i64 { least as i64 } else { exact };
            value[part] = if low > most as i64 { most } else { low as i32 };
        });
        value
    }

    /// Whether the largest triangle gives the right place and texture point for every corner, to
    /// within the rounding of a vertex.
    #[inline(never)]
    pub const fn is_one_mapping(&self) -> bool {
        let (corners, triangle) = (&self.figure.corners, self.figure.triangles[0]);
        let mut heights = [0; 3];
        each!(corner in 0..3 => { heights[corner] = corners[triangle[corner] as usize][2] as i32 });
        each!(corner in 0..self.figure.corner_count => {
            let at @ [x, y, height] = corners[corner];
            if (mean(heights, self.weights(triangle, at)) - height as i64).abs() > 1 {
                return false;
            }
            each!(part in 0..2 => {
                let exact = self.spread(triangle, part, at);
                let slack = (self.spread(triangle, part, [x + 1, y, 0]) - exact).abs()
                    + (self.spread(triangle, part, [x, y + 1, 0]) - exact).abs();
                if (exact - self.values[corner][part] as i64).abs() > slack + 1 {
                    return false;
                }
            });
        });
        true
    }
}

/// To the nearest whole number. With no weight it is the first.
#[inline(never)]
const fn mean(values: [i32; 3], [a, b, c]: [i32; 3]) -> i64 {
    let (first, whole) = (values[0] as i64, (a + b + c) as i64);
    let sum = (values[1] as i64 - first) * b as i64 + (values[2] as i64 - first) * c as i64;
    if whole > 0 { first + (sum + whole / 2).div_euclid(whole) } else { first }
}

impl Workshop<'_> {
    /// Gives an empty patch the edges and the values of a face.
    #[inline(never)]
    pub(super) const fn trace(&self, face: &Face, style: Style, own: Plane, patch: &mut Patch) {
        let mut number = 0;
        each!(ring in 0..face.holes.len() + 1 => {
            let indices = face.ring(ring);
            let mut from = patch.figure.corner_at(self.scaled(indices[indices.len() - 1]));
            each!(place in 0..indices.len() => {
                let to = patch.figure.corner_at(self.scaled(indices[place]));
                patch.figure.toggle(from, to);
                patch.values[to as usize] = match style {
                    Style::Texture(_, points) => {
                        [points[number].u.to_bits(), points[number].v.to_bits(), 0]
                    }
                    Style::Normals(normals) => {
                        let [x, y, z] = normals[number].to_bits();
                        normal_or([x as i64, y as i64, z as i64], own)
                    }
                    Style::Group(group) => normal_or(self.sum_around(indices[place], group), own),
                };
                (from, number) = (to, number + 1);
            });
        });
    }

    /// The sum of the normals of a group's faces at a vertex.
    #[inline(never)]
    const fn sum_around(&self, index: u16, group: u16) -> [i64; 3] {
        let mut sum = [0; 3];
        each!(face in 0..self.mesh.faces.len() => {
            let face = &self.mesh.faces[face];
            each!(ring in 0..face.holes.len() + 1 => {
                let ring = face.ring(ring);
                each!(place in 0..ring.len() => {
                    if ring[place] == index
                        && let Some(shading) = self.mesh.shading_of(face)
                        && matches!(shading.style, Style::Group(other) if other == group)
                    {
                        let (normal, weight) = (self.normal_of(face), self.opening(ring, place));
                        each!(axis in 0..3 => { sum[axis] += (normal[axis] as i32 * weight) as i64 });
                    }
                });
            });
        });
        sum
    }

    const fn normal_of(&self, face: &Face) -> Vertex {
        let (mut normal, mut from) = ([0; 3], self.scaled(face.outline[face.outline.len() - 1]));
        each!(place in 0..face.outline.len() => {
            let to = self.scaled(face.outline[place]);
            plane::add_cross(&mut normal, from, to);
            from = to;
        });
        plane::unit(normal)
    }

    /// A weight that grows with the angle at a corner, so that a face counts about the same whether
    /// or not it has been divided into triangles.
    const fn opening(&self, ring: &[u16], place: usize) -> i32 {
        let (corner, mut sides) = (self.scaled(ring[place]), [[0; 3]; 2]);
        each!(side in 0..2 => {
            let end = self.scaled(ring[(place + ring.len() + 2 * side - 1) % ring.len()]);
            each!(axis in 0..3 => { sides[side][axis] = (end[axis] - corner[axis]) as i64 });
        });
        // The angle less a right angle is near to `-c - c^5 / 2` radians, where `c` is its cosine.
        let cosine = plane::dot(plane::unit(sides[0]), plane::unit(sides[1])) / ONE;
        let square = cosine * cosine / ONE;
        ONE * 11 / 7 - cosine - square * square / ONE * cosine / ONE / 2
    }
}

const fn normal_or(direction: [i64; 3], own: Plane) -> Value {
    let [x, y, z] = match plane::unit(direction) {
        [0, 0, 0] => plane::normal(own),
        normal => normal,
    };
    [x as i32, y as i32, z as i32]
}
