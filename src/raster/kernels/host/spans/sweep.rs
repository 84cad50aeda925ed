//! The sweep down a polygon's edges. It sorts every row afresh, where the assembly works out how
//! long an order lasts.

use core::ops::Range;

use arrayvec::ArrayVec;

use super::Spans;
use crate::geometry::{Place, Point};
use crate::raster::kernels::spans::{Clip, FINE, Ink, MAX_EDGES};
use crate::sys::Target;

/// Columns have 32 bits of fraction.
struct Edge {
    rows: Range<i32>,
    column: i64,
    slope: i64,
    strays: bool,
}

/// Room for a sweep.
pub struct Edges(ArrayVec<Edge, MAX_EDGES>);

impl Edges {
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }
}

pub struct Sweep<'a> {
    edges: &'a mut ArrayVec<Edge, MAX_EDGES>,
    clip: Clip,
}

impl<'a> Sweep<'a> {
    pub fn new(Edges(edges): &'a mut Edges, clip: Clip) -> Self {
        edges.clear();
        Self { edges, clip }
    }

    pub fn add(&mut self, from: [i32; 2], to: [i32; 2]) {
        let Clip { shift, columns, rows } = self.clip;
        let ends = if from[1] <= to[1] { [from, to] } else { [to, from] };
        let [[x0, y0], [x1, y1]] = ends.map(|[x, y]| [x + shift[0], y + shift[1]]);
        let rows = y0.div_euclid(FINE).max(0)..y1.div_euclid(FINE).min(rows);
        if rows.is_empty() {
            return;
        }
        let [width, height, lead] =
            [x1 - x0, y1 - y0, (rows.start + 1) * FINE - 1 - y0].map(i64::from);
        let (slope, lost) = ((width << 32).div_euclid(height), (width << 32).rem_euclid(height));
        let regained = if lead < FINE.into() { 0 } else { lost * lead / height };
        let column =
            ((i64::from(x0) << 32 | 0xFFFF_FFFF) + slope * lead + regained) >> FINE.ilog2();
        let strays = [x0, x1].iter().any(|x| !(0..=columns).contains(&x.div_euclid(FINE)));
        _ = self.edges.try_push(Edge { rows, column, slope, strays });
    }

    pub fn add_corners(&mut self, ring: &[Point]) {
        let fine = |&Point { x, y }: &Point| [x, y].map(|it| i32::from(it) * FINE);
        for (from, to) in ring.last().into_iter().chain(ring).zip(ring) {
            self.add(fine(from), fine(to));
        }
    }

    pub fn fill(self, target: &mut Target, corner: u16, ink: Ink, spans: Spans) {
        let pitch = target.pitch();
        self.each_span(|Place { x, y }, count| {
            let offset = corner.wrapping_add((y as u16).wrapping_mul(pitch));
            spans.fill(target, ink, offset, [x, x + count as i32]);
        });
    }

    /// Hands over the place in the window and the length of each span that is not empty.
    pub fn each_span(self, mut visit: impl FnMut(Place, u32)) {
        let top = self.edges.iter().map(|edge| edge.rows.start).min();
        let bottom = self.edges.iter().map(|edge| edge.rows.end).max();
        let (Some(top), Some(bottom), 1..) = (top, bottom, self.clip.columns) else { return };
        assert!(bottom < 0x8000 && self.clip.columns < 0x8000, "a bad window");
        for row in top..bottom {
            let active = self.edges.iter().filter(|edge| edge.rows.contains(&row));
            let mut columns: ArrayVec<i32, MAX_EDGES> =
                active.map(|edge| edge.column_in(row, self.clip.columns)).collect();
            columns.sort_unstable();
            let (pairs, []) = columns.as_chunks() else { return };
            for &[left, right] in pairs.iter().filter(|[left, right]| left < right) {
                visit(Place { x: left, y: row }, (right - left) as u32);
            }
        }
    }
}

impl Edge {
    /// The first pixel right of it, cut to a window's columns.
    fn column_in(&self, row: i32, columns: i32) -> i32 {
        let column = ((self.column + self.slope * i64::from(row - self.rows.start)) >> 32) as i32;
        assert!(self.strays || (0..=columns).contains(&column), "a bad span");
        column.clamp(0, columns)
    }
}
