//! A solid while it is being built, in memory that the caller lends.

use super::fault::{Fault, Problem};
use super::words::{self, HEADER, NO_NODE, Plane, Vertex};
use super::{MAX_FACE_EDGES, Mesh};

/// What follows the last item of a chain.
pub const END: u16 = u16::MAX;

/// Items of a pool, each of which names the next.
#[derive(Clone, Copy)]
pub struct Chain {
    pub first: u16,
}

#[derive(Clone, Copy)]
pub struct Linked<T> {
    pub item: T,
    pub next: u16,
}

pub struct Pool<'a, T> {
    pub items: &'a mut [T],
    pub count: usize,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u16,
    /// Complemented for a cut.
    pub to: i16,
}

/// A face, or part of one.
#[derive(Clone, Copy)]
pub struct Piece {
    pub plane: Plane,
    pub face: u16,
    pub edges: Chain,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub plane: Plane,
    /// Behind, then ahead.
    pub children: [i16; 2],
    pub parent: i16,
    pub pieces: Chain,
}

pub struct Workshop<'a> {
    pub mesh: &'a Mesh<'a>,
    pub shift: u32,
    pub vertices: Pool<'a, Vertex>,
    pub edges: Pool<'a, Linked<Edge>>,
    pub pieces: Pool<'a, Linked<Piece>>,
    pub nodes: Pool<'a, Node>,
}

impl Chain {
    pub const EMPTY: Self = Self { first: END };
}

impl Edge {
    pub const BLANK: Linked<Self> = Linked { item: Self { from: 0, to: 0 }, next: END };

    pub const fn new(from: u16, to: u16, is_cut: bool) -> Self {
        Self { from, to: if is_cut { !to } else { to } as i16 }
    }

    /// Whether it has the same two ends as another.
    pub const fn joins(self, other: Self) -> bool {
        (self.from == other.from && self.end() == other.end())
            || (self.end() == other.from && self.from == other.end())
    }

    pub const fn is_cut(self) -> bool {
        self.to < 0
    }

    pub const fn end(self) -> u16 {
        (if self.to < 0 { !self.to } else { self.to }) as u16
    }
}

impl Piece {
    pub const BLANK: Linked<Self> =
        Linked { item: Self { plane: [0; 4], face: 0, edges: Chain::EMPTY }, next: END };
}

impl Node {
    pub const BLANK: Self =
        Self { plane: [0; 4], children: [NO_NODE; 2], parent: NO_NODE, pieces: Chain::EMPTY };
}

impl<'a, T: Copy> Pool<'a, T> {
    pub const fn new(items: &'a mut [T]) -> Self {
        Self { items, count: 0 }
    }

    /// Adds an item, and returns its place.
    pub const fn push(&mut self, item: T) -> Result<u16, Fault> {
        if self.count >= self.items.len() {
            return Err(Problem::TooComplex.at(0));
        }
        self.items[self.count] = item;
        self.count += 1;
        Ok(self.count as u16 - 1)
    }
}

impl<T: Copy> Pool<'_, Linked<T>> {
    /// Adds an item at the start of a chain.
    pub const fn push_to(&mut self, chain: &mut Chain, item: T) -> Result<(), Fault> {
        chain.first = attempt!(self.push(Linked { item, next: chain.first }));
        Ok(())
    }

    /// Moves an item to the start of a chain.
    pub const fn move_to(&mut self, chain: &mut Chain, place: usize) {
        self.items[place].next = chain.first;
        chain.first = place as u16;
    }

    pub const fn reversed(&mut self, chain: Chain) -> Chain {
        let mut reversed = Chain::EMPTY;
        along!(place in self, chain => { self.move_to(&mut reversed, place) });
        reversed
    }
}

impl Workshop<'_> {
    pub const fn vertex(&self, index: u16) -> Vertex {
        self.vertices.items[index as usize]
    }

    /// The most words that [`Self::write`] can need.
    pub const fn most_words(&self) -> usize {
        self.starts()[2] + self.edges.count * size_of::<words::Edge>() / 2
    }

    /// Where the nodes, the faces and the edges start.
    const fn starts(&self) -> [usize; 3] {
        let nodes = HEADER + self.vertices.count * size_of::<Vertex>() / 2;
        let faces = nodes + self.nodes.count * size_of::<words::Node>() / 2;
        [nodes, faces, faces + self.pieces.count * size_of::<words::Face>() / 2]
    }

    /// Writes the built form, and returns its length.
    pub const fn write(&self, out: &mut [i16]) -> Result<usize, Fault> {
        let [mut at_node, mut at_face, mut at_edge] = self.starts();
        let (mut at_vertex, mut faces, mut edges) = (0, 0, 0);
        let counts =
            [self.vertices.count as i16, self.nodes.count as i16, self.pieces.count as i16];
        put(out, &mut at_vertex, &[self.shift as i16, counts[0], counts[1], counts[2]]);
        put(
            out,
            &mut at_vertex,
            self.vertices.items.split_at(self.vertices.count).0.as_flattened(),
        );
        each!(node in 0..self.nodes.count => {
            let Node { plane, children: [behind, ahead], parent, pieces } = self.nodes.items[node];
            let first_face = faces;
            along!(piece in self.pieces, pieces => {
                let (piece, first_edge) = (self.pieces.items[piece].item, edges);
                along!(edge in self.edges, piece.edges => {
                    let Edge { from, to } = self.edges.items[edge].item;
                    put(out, &mut at_edge, &[from as i16, to]);
                    edges += 1;
                });
                if edges - first_edge > MAX_FACE_EDGES as i16 {
                    return Err(Problem::TooManyEdges.at(piece.face as usize));
                }
                let paint = words::paint_word(self.mesh.faces[piece.face as usize].paint);
                put(out, &mut at_face, &piece.plane);
                put(out, &mut at_face, &[first_edge, edges, paint]);
                faces += 1;
            });
            put(out, &mut at_node, &plane);
            put(out, &mut at_node, &[behind, ahead, parent, first_face, faces]);
        });
        Ok(at_edge)
    }
}

#[inline(never)]
pub const fn put(out: &mut [i16], at: &mut usize, words: &[i16]) {
    each!(index in 0..words.len() => {
        out[*at] = words[index];
        *at += 1;
    });
}
