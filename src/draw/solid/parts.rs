//! The lists in a solid's [`words`], which are read in place from far memory.

use core::iter;

use blit13_formats::REACH;
use blit13_formats::mesh::words::{self, HEADER, NO_NODE};

use super::{MAX_COORDINATE, MAX_VERTICES};
use crate::sys::{ReadOnly, Segment};

const HEADER_BYTES: u32 = HEADER as u32 * 2;
const VERTEX: u32 = size_of::<words::Vertex>() as u32;
const PLANE: u32 = size_of::<words::Plane>() as u32;
const NODE: u32 = size_of::<words::Node>() as u32;
const FACE: u32 = size_of::<words::Face>() as u32;
const EDGE: u32 = size_of::<words::Edge>() as u32;

/// The offset of a vertex. Like the other offsets, it is always that of a whole item.
#[derive(Clone, Copy)]
pub(super) struct Vertex(u32);

/// The offset of a plane.
#[derive(Clone, Copy)]
pub(super) struct Plane(u32);

/// The offset of a node.
#[derive(Clone, Copy)]
pub(super) struct Node(u32);

/// The offset of a face.
#[derive(Clone, Copy)]
pub(super) struct Face(u32);

/// A [`words::Edge`], widened.
pub(super) type Edge = [i32; 2];

/// The offsets of some items in a row, of `BYTES` each.
#[derive(Clone, Copy)]
pub(super) struct Items<const BYTES: u32> {
    start: u32,
    pub end: u32,
}

/// Some faces in a row.
pub(super) struct Faces(Items<FACE>);

/// Where each list is.
#[derive(Clone, Copy)]
pub(super) struct Parts<'a> {
    segment: Segment<'a>,
    pub shift: u32,
    vertices: Items<VERTEX>,
    nodes: Items<NODE>,
    faces: Items<FACE>,
    edges: Items<EDGE>,
    pub words: Option<&'a ReadOnly>,
}

impl<const BYTES: u32> Items<BYTES> {
    const NONE: Self = Self { start: 0, end: 0 };

    #[inline(always)]
    pub fn new(start: u32, count: i32) -> Self {
        Self { start, end: start + u32::from(count as u16) * BYTES }
    }

    /// As many as there is room for before an offset, which must be at least an item's size.
    #[inline(always)]
    pub fn up_to(start: u32, size: u32) -> Option<Self> {
        (start <= size).then_some(Self { start, end: size - (BYTES - 1) })
    }

    fn count(&self) -> u32 {
        (self.end - self.start) / BYTES
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<u32> {
        Some(self.start + u32::from(index as u16) * BYTES).filter(|&at| at < self.end)
    }

    /// Those from one index up to another, as far as there are any.
    #[inline(always)]
    pub fn between(&self, [first, end]: [i32; 2]) -> Self {
        let offset = |index| Self::new(self.start, index).end;
        Self { start: offset(first), end: offset(end).min(self.end) }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let at = self.start;
        (at < self.end).then(|| {
            self.start += BYTES;
            at
        })
    }

    #[inline(always)]
    fn offsets(mut self) -> impl Iterator<Item = u32> {
        iter::from_fn(move || self.pop())
    }
}

impl Node {
    pub fn plane(self) -> Plane {
        Plane(self.0)
    }
}

impl Face {
    pub fn plane(self) -> Plane {
        Plane(self.0)
    }
}

impl Faces {
    pub const NONE: Self = Self(Items::NONE);
}

impl Iterator for Faces {
    type Item = Face;

    #[inline(always)]
    fn next(&mut self) -> Option<Face> {
        self.0.pop().map(Face)
    }
}

impl<'a> Parts<'a> {
    pub const NONE: Self = Self {
        segment: Segment::NOWHERE,
        shift: 0,
        vertices: Items::NONE,
        nodes: Items::NONE,
        faces: Items::NONE,
        edges: Items::NONE,
        words: None,
    };

    /// Finds the lists, if the words hold them and one segment reaches them.
    #[inline(always)]
    pub fn of(words: &'a ReadOnly) -> Option<Self> {
        let (segment, size) = (Segment::at(words.far()), words.size().min(REACH));
        if size < HEADER_BYTES {
            return None;
        }
        let [shift, vertices, nodes, faces] = segment.four_words(0);
        let vertices = Items::new(HEADER_BYTES, vertices);
        let nodes = Items::new(vertices.end, nodes);
        let faces = Items::new(nodes.end, faces);
        let (edges, shift) = (Items::up_to(faces.end, size)?, shift as u32);
        (shift <= 16).then_some(Self {
            segment,
            shift,
            vertices,
            nodes,
            faces,
            edges,
            words: Some(words),
        })
    }

    /// Whether the vertices are within the limits, and the nodes are a tree.
    pub fn are_sound(&self) -> bool {
        let is_near =
            |vertex| self.position(vertex).iter().all(|part| part.abs() <= MAX_COORDINATE.into());
        let is_linked = |(index, at): (i32, u32)| {
            let [behind, ahead, parent] = self.links(Node(at));
            let is_child = |child: i32| {
                let node = self.node(child as u32).filter(|_| child > index);
                child == NO_NODE.into() || node.is_some_and(|node| self.links(node)[2] == index)
            };
            (index > 0 || parent == NO_NODE.into())
                && (behind != ahead || behind == NO_NODE.into())
                && is_child(behind)
                && is_child(ahead)
        };
        self.vertices.count() as usize <= MAX_VERTICES
            && self.vertices().all(is_near)
            && (0..).zip(self.nodes.offsets()).all(is_linked)
    }

    pub fn face_count(&self) -> u32 {
        self.faces.count()
    }

    /// A face's place in the list.
    #[inline(always)]
    pub fn number(&self, face: Face) -> u32 {
        (face.0 - self.faces.start) / FACE
    }

    /// The offset after the last face's edges.
    pub fn end_of_edges(&self) -> Option<u32> {
        let last = self.faces.get(self.face_count().checked_sub(1)?)?;
        Some(Items::<EDGE>::new(self.edges.start, self.segment.two_words(last + PLANE)[1]).end)
    }

    #[inline(always)]
    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + use<> {
        self.vertices.offsets().map(Vertex)
    }

    #[inline(always)]
    pub fn vertex(&self, index: u32) -> Option<Vertex> {
        self.vertices.get(index).map(Vertex)
    }

    #[inline(always)]
    pub fn position(&self, vertex: Vertex) -> [i32; 3] {
        self.segment.three_words(vertex.0)
    }

    /// A normal, and how far the plane is from the origin along it.
    #[inline(always)]
    pub fn equation(&self, plane: Plane) -> [i32; 4] {
        self.segment.four_words(plane.0)
    }

    #[inline(always)]
    pub fn node(&self, index: u32) -> Option<Node> {
        self.nodes.get(index).map(Node)
    }

    /// The indices of the nodes behind it and ahead of it, and of its parent.
    #[inline(always)]
    pub fn links(&self, node: Node) -> [i32; 3] {
        self.segment.three_words(node.0 + PLANE)
    }

    #[inline(always)]
    pub fn faces(&self, node: Node) -> Faces {
        Faces(self.faces.between(self.segment.two_words(node.0 + NODE - 4)))
    }

    #[inline(always)]
    pub fn normal(&self, face: Face) -> [i32; 3] {
        self.segment.three_words(face.0)
    }

    #[inline(always)]
    pub fn paint(&self, face: Face) -> i16 {
        self.segment.one_word(face.0 + FACE - 2)[0] as i16
    }

    #[inline(always)]
    pub fn edges(&self, face: Face) -> impl Iterator<Item = Edge> {
        let edges = self.edges.between(self.segment.two_words(face.0 + PLANE));
        edges.offsets().map(|at| self.segment.two_words(at))
    }
}
