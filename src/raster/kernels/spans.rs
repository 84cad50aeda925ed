//! What the scan converter hands to the sweep of both platforms.

/// The most edges that a sweep holds. It ignores any more.
pub const MAX_EDGES: usize = 96;

/// The steps across a pixel in which the ends of edges are given.
pub const FINE: i32 = 16;

/// The window that a sweep fills. Its columns and rows count from its top left pixel.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Clip {
    /// Added to a fine X and Y, these make the whole part the first pixel whose centre is not
    /// before it.
    pub shift: [i32; 2],
    pub columns: i32,
    pub rows: i32,
}

/// What a span does to its pixels.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Ink {
    /// The bits that it sets, repeated across a dword.
    pub pattern: u32,
    /// The bits that it leaves alone, repeated likewise. Only `PLANES` reads them.
    /// For `PLANAR` it is the plane of the window's first column.
    pub kept: u32,
}
