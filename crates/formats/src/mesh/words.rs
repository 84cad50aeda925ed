//! The built form of a solid: a header, then its vertices, nodes, faces and edges.
//!
//! The header holds the shift, from 0 to 16, and the counts of vertices, nodes and faces. The root
//! is the first node, and a node comes before its children. The faces of a node are together, and so
//! are the edges of a face, in no order. Packs store these words, so their layout cannot change.
//!
//! If any face is smooth or textured, the shading follows the last face's edges, from a multiple of
//! [`SHADING_ALIGNMENT`]: the count of triangles, a [`Shading`] for each face, the triangles, and
//! then corners to the end.

use super::Paint;

/// The length of a normal.
pub const ONE: i32 = 1 << 14;
/// The index of a node that does not exist.
pub const NO_NODE: i16 = -1;
/// The words in the header.
pub const HEADER: usize = 4;
/// The words in a paragraph, on which a segment can start.
pub const SHADING_ALIGNMENT: usize = 8;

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
/// The start and end of a face's triangles, its [`style`], and its textures as a paint.
pub type Shading = [i16; 4];
/// Three corners.
pub type Triangle = [i16; 3];
/// A vertex, and then a normal or a [`texture_point`].
pub type Corner = [i16; 4];

/// How a face is filled.
pub mod style {
    /// With one shade. It has no triangles.
    pub const FLAT: i16 = 0;
    /// With shades that follow its corners' normals.
    pub const SMOOTH: i16 = 1;
    /// With a texture that each triangle maps in its own way.
    pub const TEXTURED: i16 = 2;
    /// With a texture whose mapping on the first triangle holds for the whole face.
    pub const MAPPED: i16 = 3;
}

/// U and V in 65536ths of a side, from a word for each one's fraction and a byte for its sides.
#[inline(always)]
pub fn texture_point([u, v, sides]: [i32; 3]) -> [i32; 2] {
    [(sides & 0xFF) << 16 | u & 0xFFFF, (sides & 0xFF00) << 8 | v & 0xFFFF]
}

/// Whether a built form has any shading.
pub fn has_shading(words: &[i16]) -> bool {
    let [vertices, nodes, faces] = [1, 2, 3].map(|at| words[at] as usize);
    let bytes =
        vertices * size_of::<Vertex>() + nodes * size_of::<Node>() + faces * size_of::<Face>();
    let edges = HEADER + bytes / 2;
    faces > 0 && words.len() > edges + words[edges - 2] as usize * size_of::<Edge>() / 2
}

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
