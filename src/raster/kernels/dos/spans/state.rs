//! What the assembly keeps of a polygon while it is filled.

use super::{Clip, Ink, MAX_EDGES, Spans};

/// The start of an edge, and the head of a chain of them.
#[repr(C)]
pub(super) struct Link {
    pub next: u16,
    /// The row at which the sweep must look at it: at first its top, and then the first in which
    /// it or the next edge ends, or the two may have crossed.
    pub until: u16,
}

/// One side of a polygon, part way down. Columns have 32 bits of fraction.
#[repr(C)]
pub(super) struct Edge {
    pub link: Link,
    pub bottom: u16,
    /// Not 0 if it crosses a side of the window. Storing `bottom` as a dword clears it.
    pub strays: u16,
    /// Its whole part is the first pixel right of the edge in the current row.
    pub column: i64,
    /// What a row adds to the column.
    pub slope: i64,
}

#[repr(C)]
pub(super) struct State {
    /// The edges yet to be reached, from the top. The last leads back here, to row FFFFh.
    pub waiting: Link,
    /// Those in the current row, from the left. The last leads to 0.
    pub active: Link,
    /// The bytes of `edges` that are in use.
    pub used: u16,
    /// The target's: its pitch, with a 1 in the top half.
    pub step: u32,
    pub clip: Clip,
    /// The last shifted X that needs no cutting.
    pub reach: i32,
    pub ink: Ink,
    pub spans: Spans,
    pub segment: u16,
    /// The offset of the window's top left pixel.
    pub corner: u16,
    /// The offset of column 0 in the slab's first row.
    pub offset: u16,
    /// Minus the slab's rows. It makes a dword with either neighbour.
    pub count: u16,
    /// The shortest span that is not drawn by straight code. It is 0 in video memory.
    pub long: u16,
    /// The row after the slab, and the offset of its column 0.
    pub end: u16,
    pub end_offset: u16,
    pub edges: [Edge; MAX_EDGES],
}
