//! What the scan converter hands to the span loops of both platforms.

mod list;

use core::cell::Cell;

pub use list::List;

/// The first of a chain of edges.
pub type Chain<'a> = Cell<Option<&'a Edge<'a>>>;

/// One side of a polygon, part way down. Columns have 32 bits of fraction.
#[repr(C)]
pub struct Edge<'a> {
    /// Its whole part is the first pixel right of the edge in the current row.
    pub column: Cell<i64>,
    /// What a row adds to the column.
    pub slope: Cell<i64>,
    pub next: Chain<'a>,
    pub top: i32,
    pub bottom: i32,
}

/// Rows of a window in which no edge starts, ends or crosses another.
///
/// A loop fills from the first edge to the second, from the third to the fourth and so on, and
/// moves each pair down past the rows.
pub struct Slab<'a> {
    pub edges: &'a Edge<'a>,
    /// The offset of column 0 in the first row. It may have wrapped.
    pub offset: u16,
    pub rows: u32,
}

/// What a span does to its pixels, and the columns that it is cut to.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Ink {
    /// The bits that it sets, repeated across a dword.
    pub pattern: u32,
    /// The bits that it leaves alone, repeated likewise. Only `PLANES` reads them.
    pub kept: u32,
    pub left: i32,
    pub right: i32,
}
