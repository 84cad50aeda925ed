//! Meshes, and the builder that checks one and sorts its faces into a BSP tree.
//!
//! The builder is `const`, so the same code runs in the compiler, in a macro and in a program.
//! What it makes is a list of [`words`].

/// `?`, for a `const fn`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(fault) => return Err(fault),
        }
    };
}

/// `for`, over a range, for a `const fn`.
macro_rules! each {
    ($index:pat in $start:literal..$end:expr => $body:block) => {{
        let (mut next, end) = ($start, $end);
        while next < end {
            let $index = next;
            next += 1;
            $body
        }
    }};
}

/// The same over the places of a [`workshop::Chain`] in a pool. The body may move its own item to
/// another chain, and does not see one that it puts just after it.
macro_rules! along {
    ($index:pat in $pool:expr, $chain:expr => $body:block) => {{
        let mut next = $chain.first;
        while next != $crate::mesh::workshop::END {
            let $index = next as usize;
            next = $pool.items[next as usize].next;
            $body
        }
    }};
}

mod build;
mod corners;
mod fault;
mod load;
mod plane;
mod shade;
mod shading;
mod split;
mod tree;
mod triangles;
mod vector;
pub mod words;
mod workshop;

pub use build::{Baked, build};
pub use fault::{Fault, Problem};
use shading::Shading;
pub use shading::{MAX_REPEATS, Uv};
pub use vector::Vector;

/// The furthest that a vertex can be from its mesh's origin along an axis.
pub const MAX_COORDINATE: i16 = 8191;
/// The most vertices in a solid, with those that cutting faces adds.
pub const MAX_VERTICES: usize = 1024;
/// The most faces in a solid, counting each piece of one that is cut.
pub const MAX_FACES: usize = 1024;
/// The most edges in a face, with those of its holes and those that cutting adds.
pub const MAX_FACE_EDGES: usize = 64;

/// Vertices, and faces that join them. X runs right, Y up, and Z towards the viewer.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a> {
    vertices: &'a [Vector],
    faces: &'a [Face<'a>],
    keeps_order: bool,
    /// For the faces that have none of their own.
    shading: Option<Shading<'a>>,
}

/// A flat polygon, convex or not, that shows from one side.
#[derive(Clone, Copy, Debug)]
pub struct Face<'a> {
    outline: &'a [u16],
    holes: &'a [&'a [u16]],
    paint: Paint,
    shading: Option<Shading<'a>>,
}

/// The colour of a face: one index of the palette, or a ramp of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    darkest: u8,
    /// How far the ramp goes past it.
    steps: u8,
}

impl<'a> Mesh<'a> {
    /// A mesh whose faces will be drawn in the right order from any viewpoint. It is checked when
    /// a solid is built from it.
    pub const fn new(vertices: &'a [Vector], faces: &'a [Face<'a>]) -> Self {
        Self { vertices, faces, keeps_order: false, shading: None }
    }

    /// The same mesh with no tree: no face is cut, and each is drawn over those before it.
    #[must_use]
    pub const fn in_declared_order(self) -> Self {
        Self { keeps_order: true, ..self }
    }

    /// Its vertices.
    pub const fn vertices(&self) -> &'a [Vector] {
        self.vertices
    }

    /// Its faces.
    pub const fn faces(&self) -> &'a [Face<'a>] {
        self.faces
    }
}

impl<'a> Face<'a> {
    /// A face from the indices of its vertices, anticlockwise as seen from the side that shows.
    pub const fn new(outline: &'a [u16], paint: Paint) -> Self {
        Self { outline, holes: &[], paint, shading: None }
    }

    /// The same face with holes, each of which may run either way round.
    #[must_use]
    pub const fn with_holes(self, holes: &'a [&'a [u16]]) -> Self {
        Self { holes, ..self }
    }

    /// The indices of its outline.
    pub const fn outline(&self) -> &'a [u16] {
        self.outline
    }

    /// The indices of each hole.
    pub const fn holes(&self) -> &'a [&'a [u16]] {
        self.holes
    }
}

impl Paint {
    /// One index, whatever the light.
    pub const fn flat(index: u8) -> Self {
        Self::ramp(index, 1)
    }

    /// Some indices in a row: the first for a face that the light misses, and the last for one that
    /// faces it. The ramp has at least one shade, and stops at index 255.
    pub const fn ramp(darkest: u8, shades: u8) -> Self {
        Self { darkest, steps: darkest.saturating_add(shades.saturating_sub(1)) - darkest }
    }
}
