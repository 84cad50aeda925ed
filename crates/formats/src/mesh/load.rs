//! Checking a mesh, and turning its faces into pieces.

use super::fault::{Fault, Problem};
use super::words::Vertex;
use super::workshop::{Chain, Edge, Piece, Workshop};
use super::{Face, MAX_COORDINATE, MAX_FACE_EDGES, MAX_FACES, Mesh, plane};

impl Face<'_> {
    /// The outline, then each hole.
    pub(super) const fn ring(&self, number: usize) -> &[u16] {
        if number == 0 { self.outline } else { self.holes[number - 1] }
    }
}

impl Mesh<'_> {
    /// Checks every face. Returns the least shift that fits every coordinate in 14 bits.
    pub(super) const fn check(&self) -> Result<u32, Fault> {
        if self.faces.len() > MAX_FACES {
            return Err(Problem::TooComplex.at(self.faces.len()));
        }
        let mut shift = 0;
        each!(number in 0..self.faces.len() => {
            let (face, mut edges) = (&self.faces[number], 0);
            each!(ring in 0..face.holes.len() + 1 => {
                let ring = face.ring(ring);
                edges += ring.len();
                if ring.len() < 3 {
                    return Err(Problem::TooFewVertices.at(number));
                } else if edges > MAX_FACE_EDGES {
                    return Err(Problem::TooManyEdges.at(number));
                }
                each!(corner in 0..ring.len() => {
                    if ring[corner] as usize >= self.vertices.len() {
                        return Err(Problem::BadIndex.at(number));
                    }
                    let bits = self.vertices[ring[corner] as usize].to_bits();
                    each!(axis in 0..3 => {
                        while bits[axis].unsigned_abs() > (MAX_COORDINATE as u32) << shift {
                            if shift == 16 {
                                return Err(Problem::TooFar.at(number));
                            }
                            shift += 1;
                        }
                    });
                });
            });
        });
        Ok(shift)
    }
}

impl Workshop<'_> {
    /// Makes a piece of each face that has any area, in their order.
    pub(super) const fn load(&mut self) -> Result<Chain, Fault> {
        let mut pieces = Chain::EMPTY;
        each!(number in 0..self.mesh.faces.len() => {
            let (face, mut edges) = (&self.mesh.faces[number], Chain::EMPTY);
            let (mut normal, mut corner) = ([0; 3], [0; 3]);
            each!(ring in 0..face.holes.len() + 1 => {
                let indices = face.ring(ring);
                let mut from = attempt!(self.weld(indices[indices.len() - 1]));
                each!(place in 0..indices.len() => {
                    let to = attempt!(self.weld(indices[place]));
                    if ring == 0 {
                        corner = self.vertex(to);
                        plane::add_cross(&mut normal, self.vertex(from), corner);
                    }
                    attempt!(self.edges.push_to(&mut edges, Edge::new(from, to, false)));
                    from = to;
                });
            });
            if let Some(plane) = plane::through(corner, normal) {
                let piece = Piece { plane, face: number as u16, edges };
                attempt!(self.pieces.push_to(&mut pieces, piece));
            }
        });
        Ok(self.pieces.reversed(pieces))
    }

    /// A vertex of the mesh, in 14 bits.
    pub(super) const fn scaled(&self, index: u16) -> Vertex {
        let (bits, mut vertex) = (self.mesh.vertices[index as usize].to_bits(), [0; 3]);
        let half = 1 << self.shift >> 1;
        each!(axis in 0..3 => { vertex[axis] = ((bits[axis] + half) >> self.shift) as i16 });
        vertex
    }

    /// The scaled copy of a vertex of the mesh. Those at one place become one, so that faces which
    /// share an edge are known to.
    #[inline(never)]
    const fn weld(&mut self, index: u16) -> Result<u16, Fault> {
        let vertex = self.scaled(index);
        each!(known in 0..self.vertices.count => {
            let [x, y, z] = self.vertices.items[known];
            if x == vertex[0] && y == vertex[1] && z == vertex[2] {
                return Ok(known as u16);
            }
        });
        self.vertices.push(vertex)
    }
}
