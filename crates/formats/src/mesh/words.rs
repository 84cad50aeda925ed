//! The built form of a solid: a header, then its vertices, nodes, faces and edges.
//!
//! The header holds the shift and the counts of vertices, nodes and faces. Nothing here is trusted:
//! whatever the words, drawing stays within its window.

use super::Paint;

/// The length of a normal.
pub const ONE: i32 = 1 << 14;
/// The index of a node that does not exist.
pub const NO_NODE: i16 = -1;
/// The words in the header.
pub(super) const HEADER: usize = 4;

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

/// The lists in a solid's words.
#[derive(Clone, Copy, Debug)]
pub struct Parts<'a> {
    /// From 0 to 16.
    pub shift: u32,
    /// Each is within 14 bits.
    pub vertices: &'a [Vertex],
    /// The root comes first.
    pub nodes: &'a [Node],
    /// Those of a node are together.
    pub faces: &'a [Face],
    /// Those of a face are together, in no order.
    pub edges: &'a [Edge],
}

impl<'a> Parts<'a> {
    /// Finds the lists.
    ///
    /// # Panics
    /// If the words are fewer than their header says.
    pub const fn of(words: &'a [i16]) -> Self {
        let (header, mut rest) = words.split_at(HEADER);
        assert!(matches!(header[0], 0..=16));
        Self {
            shift: header[0] as u32,
            vertices: take(&mut rest, header[1]),
            nodes: take(&mut rest, header[2]),
            faces: take(&mut rest, header[3]),
            edges: rest.as_chunks().0,
        }
    }
}

const fn take<'a, const N: usize>(words: &mut &'a [i16], count: i16) -> &'a [[i16; N]] {
    let (taken, rest) = words.split_at(count as u16 as usize * N);
    *words = rest;
    taken.as_chunks().0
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
