//! Filled polygons: convex, concave, self-crossing or with holes.
//!
//! A vertex is the top left corner of its pixel. A pixel is filled if its centre is inside by the
//! even-odd rule, and a centre on an edge counts as right of it. So polygons that share an edge
//! leave no gap and overlap nowhere.

mod bounds;
mod shaded;
mod triangles;

pub(crate) use bounds::Bounds;
pub use shaded::{GouraudPolygon, TexturedPolygon};

use crate::colour::{Index, Pixel};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Place, Point, Rect, Window};
use crate::raster::kernels::Band;
use crate::raster::kernels::sweep::{self, Brush, Edges, Outline};
use crate::raster::{Draw, Primitive, Surface};

/// The most vertices that a polygon can have, those of its holes included.
pub const MAX_VERTICES: usize = sweep::MAX_EDGES;

/// A filled polygon, whose vertices count from the point that it is drawn at.
///
/// ```
/// use blit13::prelude::*;
///
/// let outline = [(0, 0), (8, 0), (8, 8), (0, 8)].map(|(x, y)| Point::new(x, y));
/// let hole = [(2, 2), (6, 2), (4, 6)].map(|(x, y)| Point::new(x, y));
/// let mut picture = Bitmap::new(Size::new(8, 8))?;
/// let mut surface = picture.surface();
/// surface.draw(&Polygon::with_holes(&outline, &[&hole], Index(9))?, Point::ZERO);
/// assert_eq!(surface.pixel(Point::new(7, 7)), Some(Index(9)));
/// assert_eq!(surface.pixel(Point::new(4, 3)), Some(Index(0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Polygon<'a, P: Pixel = Index> {
    rings: Rings<'a>,
    colour: P,
}

/// A polygon that changes only some bits of each pixel. [`Polygon::in_planes`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Planes<'a> {
    polygon: Polygon<'a>,
    mask: u8,
}

#[derive(Clone, Copy, Debug)]
struct Rings<'a> {
    outline: &'a [Point],
    holes: &'a [&'a [Point]],
}

impl<'a, P: Pixel> Polygon<'a, P> {
    /// A polygon from its vertices, either way round. With under three it draws nothing.
    ///
    /// # Errors
    /// If there are more than [`MAX_VERTICES`].
    #[inline(always)]
    pub fn new(outline: &'a [Point], colour: P) -> Result<Self, Error> {
        Self::with_holes(outline, &[], colour)
    }

    /// The same with more outlines, each of which turns inside to outside and outside to inside.
    ///
    /// # Errors
    /// If there are more than [`MAX_VERTICES`] in all.
    #[inline(always)]
    pub fn with_holes(
        outline: &'a [Point],
        holes: &'a [&'a [Point]],
        colour: P,
    ) -> Result<Self, Error> {
        let count = holes.iter().fold(outline.len(), |sum, hole| sum.saturating_add(hole.len()));
        check_count(count).map(|()| Self { rings: Rings { outline, holes }, colour })
    }
}

#[inline(always)]
fn check_count(vertices: usize) -> Result<(), Error> {
    if vertices > MAX_VERTICES {
        let text = "A polygon has $ vertices, and the limit is 96. Draw it in parts.";
        return Err(Error::with(ErrorKind::BadInput, text, vertices as u32));
    }
    Ok(())
}

impl<'a> Polygon<'a> {
    /// Gives it a write mask. The bits of an index are its planes: those in the mask are set or
    /// cleared to match the colour, and the rest are left alone.
    pub fn in_planes(self, mask: u8) -> Planes<'a> {
        Planes { polygon: self, mask }
    }
}

impl Rings<'_> {
    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(&[Point])) {
        let (mut ring, mut holes) = (self.outline, self.holes.iter());
        loop {
            visit(ring);
            let Some(hole) = holes.next() else { return };
            ring = hole;
        }
    }

    #[inline(never)]
    fn area(&self, at: Place) -> Window {
        let mut bounds = Bounds::EMPTY;
        self.each(|ring| ring.iter().for_each(|&vertex| bounds.include(Place::new(vertex))));
        bounds.area(at)
    }

    #[inline(always)]
    fn paint<P: Pixel>(
        &self,
        surface: &mut Surface<P>,
        at: Place,
        brush: impl FnOnce() -> Brush<P>,
    ) {
        if !self.misses(surface.window(), at) {
            let brush = &brush();
            let kind = || Primitive::Polygon(&self.outline, self.holes, at, brush);
            surface.trace_as(kind, || self.area(at), |band| self.fill(band, at, brush));
        }
    }

    /// Most polygons start inside the window, and get by with no other call.
    #[inline(always)]
    fn misses(&self, window: &Window, at: Place) -> bool {
        let starts_inside = |first: &Point| window.contains(Place::new(*first) + at);
        !self.outline.first().is_some_and(starts_inside) && self.is_past_an_edge(window, at)
    }

    #[inline(never)]
    fn is_past_an_edge(&self, window: &Window, at: Place) -> bool {
        if self.holes.is_empty() {
            window.misses_all(at, self.outline)
        } else {
            window.misses(&self.area(at))
        }
    }

    #[inline(never)]
    fn fill<P: Pixel>(&self, band: &mut Band<P>, at: Place, brush: &Brush<P>) {
        let mut edges = Edges::new();
        let mut outline = Outline::new(&mut edges, band, at);
        self.each(|ring| outline.add_corners(ring));
        outline.fill(brush);
    }
}

impl<P: Pixel> Draw<P> for Polygon<'_, P> {
    fn bounds(&self, at: Point) -> Rect {
        self.rings.area(Place::new(at)).rect()
    }

    #[inline(always)]
    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        self.rings.paint(surface, Place::new(at), || Brush::solid(self.colour));
    }
}

impl Draw for Planes<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.polygon.bounds(at)
    }

    #[inline(always)]
    fn paint(&self, surface: &mut Surface, at: Point) {
        let brush = || Brush::planes(self.polygon.colour, self.mask);
        self.polygon.rings.paint(surface, Place::new(at), brush);
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Fills a [`Polygon`] whose vertices count from a point.
    ///
    /// # Errors
    /// If there are more than [`MAX_VERTICES`]. Nothing is drawn.
    #[inline(always)]
    pub fn polygon(&mut self, vertices: &[Point], at: Point, colour: P) -> Result<(), Error> {
        Polygon::new(vertices, colour).map(|polygon| self.draw(&polygon, at))
    }
}
