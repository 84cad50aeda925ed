//! Growing the BSP tree.
//!
//! Every node is visited for every frame, so depth costs nothing and only cuts do. Two things keep
//! them few. Pieces that cannot hide each other share a leaf. And a plane may run along edges where
//! it is no face's own, as one across the tube of a torus does.

use super::fault::Fault;
use super::plane::{self, ACROSS, AHEAD, BEHIND};
use super::words::Plane;
use super::workshop::{Chain, END, Node, Piece, Workshop};

/// How many pieces of a node are tried for their planes.
const FACES_TRIED: usize = 16;
/// How many are tried for the planes along their edges, when no valley gives one.
const SEAMS_TRIED: usize = 2;
/// A cut is worth avoiding as much as this many pieces are worth setting apart.
const CUT_COST: i32 = 6;

#[derive(Clone, Copy)]
struct Choice {
    plane: Plane,
    /// The piece whose plane it is, or `END`. It stays in the node even if it is warped.
    piece: usize,
    cost: i32,
}

impl Workshop<'_> {
    /// Divides each node in turn, the new ones included.
    pub(super) const fn grow(&mut self) -> Result<(), Fault> {
        let mut node = 0;
        while node < self.nodes.count {
            let pieces = self.nodes.items[node].pieces;
            if let Some(hollow) = self.hollow(pieces) {
                attempt!(self.divide(node, self.choose(pieces, hollow)));
            }
            node += 1;
        }
        Ok(())
    }

    /// The sides of a plane that a piece has a vertex on.
    #[inline(never)]
    const fn sides(&self, piece: usize, plane: Plane) -> u8 {
        let mut sides = 0;
        along!(edge in self.edges, self.pieces.items[piece].item.edges => {
            sides |= self.sides_of_edge(edge, plane);
        });
        sides
    }

    /// The first piece that has another ahead of it. With none, no piece can hide another.
    const fn hollow(&self, pieces: Chain) -> Option<usize> {
        along!(piece in self.pieces, pieces => {
            along!(other in self.pieces, pieces => {
                if other != piece && self.is_ahead(other, piece) {
                    return Some(piece);
                }
            });
        });
        None
    }

    const fn is_ahead(&self, piece: usize, of: usize) -> bool {
        self.sides(piece, self.pieces.items[of].item.plane) & AHEAD != 0
    }

    const fn choose(&self, pieces: Chain, hollow: usize) -> Choice {
        let (mut count, mut number) = (0, 0);
        let mut best = Choice { plane: [0; 4], piece: 0, cost: i32::MAX };
        along!(edge in self.edges, self.pieces.items[hollow].item.edges => {
            if self.is_valley(pieces, hollow, edge) {
                self.consider_seams(pieces, edge, &mut best);
            }
        });
        let needs_seams = best.cost == i32::MAX;
        along!(_ in self.pieces, pieces => { count += 1 });
        along!(piece in self.pieces, pieces => {
            if number * FACES_TRIED % count < FACES_TRIED {
                self.consider(pieces, self.pieces.items[piece].item.plane, piece, &mut best);
            }
            if needs_seams && number * SEAMS_TRIED % count < SEAMS_TRIED {
                along!(edge in self.edges, self.pieces.items[piece].item.edges => {
                    self.consider_seams(pieces, edge, &mut best);
                });
            }
            number += 1;
        });
        best
    }

    /// Whether the surface folds forwards at an edge of a piece. Some plane must run along it.
    const fn is_valley(&self, pieces: Chain, piece: usize, edge: usize) -> bool {
        let edge = self.edges.items[edge].item;
        along!(other in self.pieces, pieces => {
            along!(twin in self.edges, self.pieces.items[other].item.edges => {
                if self.edges.items[twin].item.joins(edge) && self.is_ahead(other, piece) {
                    return true;
                }
            });
        });
        false
    }

    /// Tries the plane through an edge and each edge that carries on from it.
    const fn consider_seams(&self, pieces: Chain, edge: usize, best: &mut Choice) {
        let edge = self.edges.items[edge].item;
        along!(piece in self.pieces, pieces => {
            along!(next in self.edges, self.pieces.items[piece].item.edges => {
                let next = self.edges.items[next].item;
                if next.from == edge.end() {
                    let corners = [edge.from, next.from, next.end(), edge.from];
                    let mut normal = [0; 3];
                    each!(side in 0..3 => {
                        let (from, to) = (self.vertex(corners[side]), self.vertex(corners[side + 1]));
                        plane::add_cross(&mut normal, from, to);
                    });
                    if let Some(plane) = plane::through(self.vertex(next.from), normal) {
                        self.consider(pieces, plane, END as usize, best);
                    }
                }
            });
        });
    }

    /// A plane that is no piece's own must cut nothing and have pieces on both sides. So every
    /// node makes progress.
    #[inline(never)]
    const fn consider(&self, pieces: Chain, plane: Plane, owner: usize, best: &mut Choice) {
        let (is_seam, mut counts) = (owner == END as usize, [0; 4]);
        along!(piece in self.pieces, pieces => {
            let sides = if piece == owner { 0 } else { self.sides(piece, plane) };
            if is_seam && sides == ACROSS {
                return;
            }
            counts[sides as usize] += 1;
        });
        let [within, behind, ahead, cut] = counts;
        let fewer = if behind < ahead { behind } else { ahead };
        let cost = cut * CUT_COST - fewer - within;
        if cost < best.cost && !(is_seam && fewer == 0) {
            *best = Choice { plane, piece: owner, cost };
        }
    }

    /// Keeps the pieces that lie in a plane, and hands the rest down, all in the order they had.
    const fn divide(&mut self, node: usize, choice: Choice) -> Result<(), Fault> {
        let mut sorted = [Chain::EMPTY; 3];
        along!(piece in self.pieces, self.nodes.items[node].pieces => {
            let mut sides = if piece == choice.piece { 0 } else { self.sides(piece, choice.plane) };
            if sides == ACROSS {
                let [behind, ahead] = attempt!(self.split(piece, choice.plane));
                let half = Piece { edges: ahead, ..self.pieces.items[piece].item };
                attempt!(self.pieces.push_to(&mut sorted[AHEAD as usize], half));
                (self.pieces.items[piece].item.edges, sides) = (behind, BEHIND);
            }
            self.pieces.move_to(&mut sorted[sides as usize], piece);
        });
        each!(sides in 0..3 => {
            let pieces = self.pieces.reversed(sorted[sides]);
            if sides == 0 {
                self.nodes.items[node] = Node { plane: choice.plane, pieces, ..self.nodes.items[node] };
            } else if pieces.first != END {
                let child = Node { parent: node as i16, pieces, ..Node::BLANK };
                self.nodes.items[node].children[sides - 1] = attempt!(self.nodes.push(child)) as i16;
            }
        });
        Ok(())
    }
}
