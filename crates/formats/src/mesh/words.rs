//! The built form of a solid: a header, then its vertices, nodes, faces and edges.
//!
//! The header holds the shift, from 0 to 16, and the counts of vertices, nodes and faces. The root
//! is the first node, and a node comes before its children. The faces of a node are together, and so
//! are the edges of a face, in no order. Packs store these words, so their layout cannot change.

use super::Paint;

/// The length of a normal.
pub const ONE: i32 = 1 << 14;
/// The index of a node that does not exist.
pub const NO_NODE: i16 = -1;
/// The words in the header.
pub const HEADER: usize = 4;

/// X, Y and Z. Shifted left by the solid's shift, each is a [`Fixed`](crate::fixed::Fixed).
pub type Vertex = [i16; 3];
/// A normal, and how far the plane is from the origin along it.
pub type Plane = [i16; 4];
/// A plane; the nodes behind it and ahead of it; the parent; and the start and end of the faces
/// that lie in it. A node with no children holds faces that never hide each other.
pub type Node = [i16; 9];
/// A plane, the start and end of its edges, and its paint.
pub type Face = [i16; 7];
/// Two vertices. The second is complemented where the edge is a cut across a face.
pub type Edge = [i16; 2];

pub(super) const fn paint_word(paint: Paint) -> i16 {
    i16::from_le_bytes([paint.darkest, paint.steps])
}

/// The index that a face's paint has in some light, where [`ONE`] squared is the brightest.
#[inline(always)]
pub fn shade(paint: i16, light: i32) -> u8 {
    let [darkest, steps] = paint.to_le_bytes();
    let light = (light >> ONE.ilog2()).clamp(0, ONE - 1);
    darkest.wrapping_add((light * (i32::from(steps) + 1) / ONE) as u8)
}
