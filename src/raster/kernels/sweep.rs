//! The scan converter. It takes edges in any order, sweeps down them, and hands the loops slabs:
//! runs of rows in which the same edges keep the same order.

use core::cell::Cell;
use core::mem::swap;

use blit13_formats::Depth;

use super::Band;
use super::loops::spans::{self, Chain, Edge, Ink, List, Slab, Spans, divide};
use crate::colour::{Index, Pixel};
use crate::geometry::{Place, Window};
fn rarely() {}
fn reread<T: Copy>(t: &T) -> T {
    *t
}

/// The most edges that an outline can have.
pub const MAX_VERTICES: usize = 96;

/// The steps across a pixel in which the ends of edges are given.
pub(crate) const FINE: i32 = 16;

/// The first pixel whose centre is not before a fine coordinate.
#[inline(always)]
fn pixel_from(fine: i32) -> i32 {
    (fine + FINE / 2 - 1) >> FINE.ilog2()
}

/// The pixel corner nearest to a fine place.
#[inline(always)]
pub(crate) fn nearest_corner(fine: Place) -> Place {
    Place { x: pixel_from(fine.x), y: pixel_from(fine.y) }
}

/// Where an outline keeps its edges.
pub(crate) type Edges<'a> = List<Edge<'a>, MAX_VERTICES>;

/// A colour, and the loops that put it down. Only those that a program names are linked.
#[derive(Clone, Copy)]
pub(crate) struct Brush {
    pattern: u32,
    kept: u32,
    /// For an outline that stays within the window's columns.
    uncut: Spans,
    cut: Spans,
}

impl Brush {
    #[inline(always)]
    pub fn solid<P: Pixel>(colour: P) -> Self {
        let (uncut, cut) = match P::DEPTH {
            Depth::Byte => (spans::UNCUT_BYTES, spans::BYTES),
            Depth::Word => (spans::WORDS, spans::WORDS),
        };
        Self { pattern: colour.pattern(), kept: 0, uncut, cut }
    }

    /// One that changes only the bits in a mask.
    #[inline(always)]
    pub fn planes(colour: Index, mask: u8) -> Self {
        let (pattern, kept) = (Index(colour.0 & mask).pattern(), Index(!mask).pattern());
        Self { pattern, kept, uncut: spans::PLANES, cut: spans::PLANES }
    }
}

/// The edges of a shape that cross a band's rows. The even-odd rule needs no order among them.
pub(crate) struct Outline<'a> {
    edges: &'a Edges<'a>,
    /// Those that the sweep has yet to reach, from the top.
    waiting: Chain<'a>,
    /// The column and row of the pixel corner that the ends of edges count from. The column is in
    /// fine steps, with just under half a pixel added so that a sum rounds as the rule says.
    origin: Place,
    /// The window's rows, from there.
    top: i32,
    bottom: i32,
    /// Its left side from there, and its width, in fine steps.
    left: i32,
    width: u32,
    needs_cutting: bool,
    /// The row after the last that an edge crosses.
    end: i32,
}

impl<'a> Outline<'a> {
    #[inline(always)]
    pub fn new<P>(edges: &'a Edges<'a>, band: &Band<P>, at: Place) -> Self {
        let Window { left, top, right, bottom } = band.window;
        Self {
            edges,
            waiting: Cell::new(None),
            origin: Place { x: at.x * FINE + FINE / 2 - 1, y: at.y },
            top: top - at.y,
            bottom: bottom - at.y,
            left: (left - at.x) * FINE,
            width: ((right - left) * FINE) as u32,
            needs_cutting: right < left,
            end: i32::MIN,
        }
    }

    /// Adds an edge between two fine places, each within 2^29 of the origin.
    ///
    /// The first pixel right of it is its X at the middle of a row, less a half, rounded up. Between
    /// pixel corners that sum is a multiple of `1 / (2 * rows)`, and the column falls short of it by
    /// less than 2^-32 for each row swept. So it is exact for any edge under 65,536 rows high.
    #[inline(never)]
    pub fn add(&mut self, mut from: Place, mut to: Place) {
        if from.y > to.y {
            swap(&mut from, &mut to);
        }
        let (mut top, mut bottom) = (pixel_from(from.y), pixel_from(to.y));
        if top < self.top {
            rarely();
            top = reread(&self.top);
        }
        if bottom > self.bottom {
            rarely();
            bottom = reread(&self.bottom);
        }
        if top >= bottom {
            return;
        }
        let (column, slope, next) = (Cell::new(0), Cell::new(0), Cell::new(None));
        let Some(edge) = self.edges.push(Edge { column, slope, next, top, bottom }) else { return };
        if bottom > self.end {
            self.end = bottom;
        }
        if (from.x - self.left) as u32 > self.width
            || (to.x - reread(&self.left)) as u32 > reread(&self.width)
        {
            rarely();
            self.needs_cutting = true;
        }
        let (height, lead) = ((to.y - from.y) as u32, (top * FINE + FINE / 2 - from.y) as u32);
        let (slope, lost) = self::slope(to.x - from.x, height);
        edge.slope.set(slope);
        let mut column = i64::from(from.x + self.origin.x) << 32 | 0xFFFF_FFFF;
        if lead >= FINE as u32 {
            rarely();
            column += i64::from(divide(u64::from(lost) * u64::from(lead), height).0);
        }
        edge.column.set((column + slope * i64::from(lead)) >> FINE.ilog2());
        insert(&self.waiting, edge, |other| other.top < edge.top);
    }

    /// Fills what is inside. The band must be the one that it was made for.
    #[inline(never)]
    pub fn fill<P: Pixel>(&self, band: &mut Band<P>, brush: &Brush) {
        let Window { left, right, .. } = band.window;
        let ink = Ink { pattern: brush.pattern, kept: brush.kept, left, right };
        let spans = if self.needs_cutting { brush.cut } else { brush.uncut };
        let Some(mut row) = self.waiting.get().map(|first| first.top) else { return };
        let active = Cell::new(None);
        while row < self.end {
            let next_top = self.admit(&active, row);
            let end = settle(&active, row, next_top);
            if let Some(edges) = active.get() {
                let (offset, rows) =
                    (band.offset(0, row + self.origin.y) as u16, (end - row) as u32);
                spans.run(&mut band.target, &ink, Slab { edges, offset, rows });
            }
            row = end;
        }
    }

    /// Moves the edges that start in a row among the active. Returns the row where more start.
    #[inline(always)]
    fn admit(&self, active: &Chain<'a>, row: i32) -> i32 {
        while let Some(edge) = self.waiting.get() {
            if edge.top != row {
                return edge.top;
            }
            self.waiting.set(edge.next.get());
            insert(active, edge, |other| other.bottom == row || other.column < edge.column);
        }
        i32::MAX
    }
}

/// Columns a row, rounded down, and the remainder.
#[inline(always)]
fn slope(width: i32, height: u32) -> (i64, u32) {
    // Complementing a negative number before and after a division rounds it down.
    let sign = (width >> 31) as u32;
    let (whole, rest) = divide((width as u32 ^ sign).into(), height);
    let rest = (rest ^ sign).wrapping_add(height & sign);
    let (fraction, lost) = divide(u64::from(rest) << 32, height);
    ((u64::from(whole ^ sign) << 32 | u64::from(fraction)) as i64, lost)
}

/// Puts an edge in a chain, after the first edges that `goes_before` holds for.
#[inline(always)]
fn insert<'a>(mut chain: &Chain<'a>, edge: &'a Edge<'a>, goes_before: impl Fn(&Edge) -> bool) {
    while let Some(other) = chain.get()
        && goes_before(other)
    {
        chain = &other.next;
    }
    edge.next.set(chain.replace(Some(edge)));
}

/// Drops the edges that have ended at a row, and sorts the rest. Returns a later row, `end` at the
/// most, up to which they all last and stay sorted.
#[inline(always)]
fn settle(active: &Chain, row: i32, mut end: i32) -> i32 {
    let (mut chain, mut previous) = (active, None::<&Edge>);
    while let Some(edge) = chain.get() {
        if edge.bottom == row {
            chain.set(edge.next.get());
            continue;
        }
        end = end.min(edge.bottom);
        if let Some(previous) = previous {
            let gap = edge.column.get() - previous.column.get();
            if gap < 0 {
                chain.set(edge.next.get());
                insert(active, edge, |other| other.column < edge.column);
                end = row + 1;
                continue;
            }
            let widening = edge.slope.get() - previous.slope.get();
            if widening < 0 {
                let mut steps = (end - row - 1) as u32;
                while gap + widening * i64::from(steps) < 0 {
                    steps /= 2;
                    end = row + 1 + steps as i32;
                }
            }
        }
        (chain, previous) = (&edge.next, Some(edge));
    }
    end
}
