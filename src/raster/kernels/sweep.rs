//! The scan converter. It takes edges in any order, and ties the sweep that fills between them to
//! one band's window.

use core::marker::PhantomData;

use blit13_formats::Depth;

use super::Band;
use super::loops::spans::{self, Clip, Ink, Spans, Sweep};
pub use super::loops::spans::{Edges, FINE, MAX_EDGES};
use crate::colour::{Index, Pixel};
use crate::geometry::{Place, Point, Window};

/// Just under half a pixel, so that a centre on an edge counts as past it.
const BIAS: i32 = FINE / 2 - 1;

/// The pixel corner nearest to a fine place.
pub fn nearest_corner(Place { x, y }: Place) -> Place {
    Place { x: (x + BIAS) >> FINE.ilog2(), y: (y + BIAS) >> FINE.ilog2() }
}

/// A colour, and the loop that puts it down. Only those that a program names are linked.
#[derive(Clone, Copy)]
pub struct Brush<P> {
    ink: Ink,
    spans: Spans,
    pixel: PhantomData<P>,
}

impl<P: Pixel> Brush<P> {
    pub fn solid(colour: P) -> Self {
        let spans = if P::DEPTH == Depth::Byte { spans::BYTES } else { spans::WORDS };
        Self { ink: Ink { pattern: colour.pattern(), kept: 0 }, spans, pixel: PhantomData }
    }
}

impl Brush<Index> {
    /// One that changes only the bits in a mask.
    pub fn planes(colour: Index, mask: u8) -> Self {
        let ink = Ink { pattern: Index(colour.0 & mask).pattern(), kept: Index(!mask).pattern() };
        Self { ink, spans: spans::PLANES, pixel: PhantomData }
    }

    /// One for Mode X, where the window's first column is in a plane.
    pub(super) fn planar(colour: Index, plane: u8) -> Self {
        let ink = Ink { pattern: colour.pattern(), kept: plane.into() };
        Self { ink, spans: spans::PLANAR, pixel: PhantomData }
    }

    /// Its colour, if it changes every bit.
    pub fn opaque_colour(&self) -> Option<Index> {
        (self.ink.kept == 0).then_some(Index(self.ink.pattern as u8))
    }
}

/// The edges of a shape on a band. The even-odd rule needs no order among them. It holds the band,
/// so the window that cut the edges is the one that is filled.
pub struct Outline<'a, 'b, P> {
    pub(super) sweep: Sweep<'a>,
    pub(super) band: &'a mut Band<'b, P>,
    at: Place,
}

impl<'a, 'b, P: Pixel> Outline<'a, 'b, P> {
    /// One whose edges count from a pixel's corner.
    #[inline]
    pub fn new(edges: &'a mut Edges, band: &'a mut Band<'b, P>, at: Place) -> Self {
        let Window { left, top, right, bottom } = band.window;
        let shift = [(at.x - left) * FINE + BIAS, (at.y - top) * FINE + BIAS];
        let clip = Clip { shift, columns: right - left, rows: bottom - top };
        Self { sweep: Sweep::new(edges, clip), band, at }
    }

    /// The window, counted as its edges are.
    #[inline]
    pub fn window(&self) -> Window {
        self.band.window.moved(Place::ZERO - self.at)
    }

    /// Adds an edge between two fine places, each within 2^29 of the origin.
    ///
    /// The first pixel right of it is its X at the middle of a row, less a half, rounded up. Between
    /// pixel corners that sum is a multiple of `1 / (2 * rows)`, and the column falls short of it by
    /// less than 2^-32 for each row swept. So it is exact for any edge under 65,536 rows high.
    #[inline]
    pub fn add(&mut self, from: Place, to: Place) {
        self.sweep.add([from.x, from.y], [to.x, to.y]);
    }

    /// Adds the edges that join some fine places in turn, and the last to the first.
    #[inline]
    pub fn add_ring(&mut self, corners: impl DoubleEndedIterator<Item = Place> + Clone) {
        let Some(mut from) = corners.clone().next_back() else { return };
        for to in corners {
            self.add(from, to);
            from = to;
        }
    }

    /// The same for the corners of pixels.
    #[inline]
    pub fn add_corners(&mut self, ring: &[Point]) {
        self.sweep.add_corners(ring);
    }

    /// Fills what is inside. An outline that is not closed is filled only in part.
    #[inline]
    pub fn fill(self, brush: &Brush<P>) {
        let Window { left, top, .. } = self.band.window;
        let corner = self.band.offset(left, top) as u16;
        self.sweep.fill(&mut self.band.target, corner, brush.ink, brush.spans);
    }
}
