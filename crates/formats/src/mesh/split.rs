//! Cutting a piece in two along a plane. It may be concave and have holes, and so may its halves.

use super::fault::Fault;
use super::plane::{self, ACROSS, AHEAD, BEHIND};
use super::words::Plane;
use super::workshop::{Chain, Edge, Workshop};

impl Workshop<'_> {
    /// The sides of a plane that an edge has an end on.
    pub(super) const fn sides_of_edge(&self, edge: usize, plane: Plane) -> u8 {
        let edge = self.edges.items[edge].item;
        plane::side(plane, self.vertex(edge.from)) | plane::side(plane, self.vertex(edge.end()))
    }

    /// Returns the edges of the half behind the plane, and of the half ahead.
    pub(super) const fn split(&mut self, piece: usize, plane: Plane) -> Result<[Chain; 2], Fault> {
        let piece = self.pieces.items[piece].item;
        along!(edge in self.edges, piece.edges => {
            if self.sides_of_edge(edge, plane) == ACROSS {
                attempt!(self.break_edge(edge, plane));
            }
        });
        let mut halves = attempt!(self.close(piece.edges, piece.plane, plane));
        along!(edge in self.edges, piece.edges => {
            match self.sides_of_edge(edge, plane) {
                BEHIND => self.edges.move_to(&mut halves[0], edge),
                AHEAD => self.edges.move_to(&mut halves[1], edge),
                // Closing has replaced it.
                _ => {}
            }
        });
        Ok(halves)
    }

    /// Puts a vertex where an edge meets a plane, in every piece that has the edge. A neighbour
    /// without that vertex would round differently on the screen, and leave cracks.
    const fn break_edge(&mut self, edge: usize, plane: Plane) -> Result<(), Fault> {
        let broken = self.edges.items[edge].item;
        let middle = plane::crossing(plane, self.vertex(broken.from), self.vertex(broken.end()));
        let middle = attempt!(self.vertices.push(middle));
        each!(other in 0..self.edges.count => {
            let edge = self.edges.items[other].item;
            if edge.joins(broken) {
                let mut rest = Chain { first: self.edges.items[other].next };
                attempt!(self.edges.push_to(&mut rest, Edge { from: middle, ..edge }));
                self.edges.items[other].item = Edge::new(edge.from, middle, edge.is_cut());
                self.edges.items[other].next = rest.first;
            }
        });
        Ok(())
    }

    /// Makes the edges that close each half along the cut. It walks the vertices on the cut from
    /// end to end, and each edge that leaves one for a side opens or shuts the half on that side.
    const fn close(&mut self, edges: Chain, own: Plane, cut: Plane) -> Result<[Chain; 2], Fault> {
        let mut along_cut = [0; 3];
        plane::add_cross(&mut along_cut, plane::normal(own), plane::normal(cut));
        let along_cut = plane::unit(along_cut);
        let (mut halves, mut open, mut last) = ([Chain::EMPTY; 2], 0, i64::MIN);
        loop {
            // A rank is the distance along the cut, and then the vertex, in the low bits.
            let (mut nearest, mut toggled) = (i64::MAX, 0);
            along!(place in self.edges, edges => {
                let edge = self.edges.items[place].item;
                each!(end in 0..2 => {
                    let index = if end == 0 { edge.from } else { edge.end() };
                    let vertex = self.vertex(index);
                    let rank = (plane::dot(along_cut, vertex) as i64) << 32 | index as i64;
                    if plane::side(cut, vertex) == 0 && last < rank && rank <= nearest {
                        let before = if rank == nearest { toggled } else { 0 };
                        (nearest, toggled) = (rank, before ^ self.sides_of_edge(place, cut));
                    }
                });
            });
            if nearest == i64::MAX {
                return Ok(halves);
            }
            each!(half in 0..2 => {
                if open & BEHIND << half != 0 {
                    let edge = Edge::new(last as u16, nearest as u16, open == ACROSS);
                    attempt!(self.edges.push_to(&mut halves[half], edge));
                }
            });
            (open, last) = (open ^ toggled, nearest);
        }
    }
}
