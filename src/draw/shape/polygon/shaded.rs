//! Polygons with a texel or a shade at each vertex.

use super::{Bounds, check_count, triangles};
use crate::colour::Index;
use crate::draw::texture::Texture;
use crate::error::Error;
use crate::geometry::{Place, Point, Rect, Window};
use crate::raster::kernels::sweep::{Edges, FINE, Outline};
use crate::raster::kernels::{Band, Gradient, Triangle};
use crate::raster::{Draw, Surface};

/// A polygon with a texture stretched over it. Each vertex has its place, and then the column and the row of
/// the texture that lie there. Index 0 is drawn.
///
/// It may be concave, and fills the pixels that a [`Polygon`](super::Polygon) would. It is drawn as triangles,
/// so one that crosses itself fills others.
///
/// ```
/// use blit13::prelude::*;
///
/// let texture = Texture::from_fn(Size::new(4, 4), |at| Index((at.x * 10 + at.y) as u8))?;
/// let square = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| (Point::new(x * 8, y * 8), Point::new(x * 4, y * 4)));
/// let mut picture = Bitmap::new(Size::new(8, 8))?;
/// picture.surface().draw(&TexturedPolygon::new(&square, &texture)?, Point::ZERO);
/// assert_eq!(picture.pixel(Point::new(7, 2)), Some(Index(31)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TexturedPolygon<'a> {
    vertices: &'a [(Point, Point)],
    texture: &'a Texture,
}

/// A polygon whose index changes evenly between those of its vertices, so they should be of one ramp. It
/// fills the same pixels as a [`TexturedPolygon`].
///
/// ```
/// use blit13::prelude::*;
///
/// let wedge = [(0, 0, 16), (8, 0, 32), (0, 8, 16)].map(|(x, y, shade)| (Point::new(x, y), Index(shade)));
/// let mut picture = Bitmap::new(Size::new(8, 8))?;
/// picture.surface().draw(&GouraudPolygon::new(&wedge)?, Point::ZERO);
/// assert_eq!(picture.pixel(Point::new(3, 1)), Some(Index(23)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GouraudPolygon<'a> {
    vertices: &'a [(Point, Index)],
}

impl<'a> TexturedPolygon<'a> {
    /// # Errors
    /// If there are more than [`MAX_VERTICES`](super::MAX_VERTICES).
    #[inline]
    pub fn new(vertices: &'a [(Point, Point)], texture: &'a Texture) -> Result<Self, Error> {
        check_count(vertices.len()).map(|()| Self { vertices, texture })
    }
}

impl<'a> GouraudPolygon<'a> {
    /// # Errors
    /// If there are more than [`MAX_VERTICES`](super::MAX_VERTICES).
    #[inline]
    pub fn new(vertices: &'a [(Point, Index)]) -> Result<Self, Error> {
        check_count(vertices.len()).map(|()| Self { vertices })
    }
}

fn around<T>(vertices: &[(Point, T)], at: Place) -> Window {
    let mut bounds = Bounds::EMPTY;
    vertices.iter().for_each(|vertex| bounds.include(Place::new(vertex.0)));
    bounds.area(at)
}

/// A triangle to draw at a place, and a way to fill it.
struct Shaded<'a, T, F> {
    vertices: &'a [(Point, T); 3],
    at: Place,
    filling: F,
}

impl<T, F> Shaded<'_, T, F> {
    #[inline]
    fn paint(&self, surface: &mut Surface, fill: impl Fn(&Self, &mut Band<Index>)) {
        let (window, [(a, _), (b, _), (c, _)]) = (surface.window(), self.vertices);
        if window.contains(Place::new(*a) + self.at) || !window.misses_all(self.at, &[*a, *b, *c]) {
            let area = || self.reach().moved(Place::new(*a) + self.at);
            surface.trace(area, move |band| fill(self, band));
        }
    }

    /// From the first vertex to the other two.
    #[inline]
    fn sides(&self) -> [Place; 2] {
        let [(a, _), (b, _), (c, _)] = self.vertices;
        [Place::new(*b) - Place::new(*a), Place::new(*c) - Place::new(*a)]
    }

    /// The rectangle around it, counted from the first vertex.
    #[inline]
    fn reach(&self) -> Window {
        let [b, c] = self.sides();
        let (left, right) = (b.x.min(c.x).min(0), b.x.max(c.x).max(0));
        Window { left, top: b.y.min(c.y).min(0), right, bottom: b.y.max(c.y).max(0) }
    }

    /// It counts from there too.
    #[inline]
    fn outline<'a, 'b>(
        &self,
        edges: &'a mut Edges,
        band: &'a mut Band<'b, Index>,
    ) -> Outline<'a, 'b, Index> {
        let ([b, c], fine) = (self.sides(), |Place { x, y }| Place { x: x * FINE, y: y * FINE });
        let mut outline = Outline::new(edges, band, self.at + Place::new(self.vertices[0].0));
        outline.add(Place::ZERO, fine(b));
        outline.add(fine(b), fine(c));
        outline.add(fine(c), Place::ZERO);
        outline
    }

    /// So does this. There is none if it has no area.
    #[inline]
    fn triangle(&self) -> Option<Triangle> {
        let [b, c] = self.sides();
        Triangle::new([Place::ZERO, b + b, c + c], 2)
    }
}

impl Shaded<'_, Point, &Texture> {
    fn texture(&self, band: &mut Band<Index>) {
        let Some(triangle) = self.triangle() else { return };
        let (&[(_, a), (_, b), (_, c)], mut edges) = (self.vertices, Edges::new());
        let columns = triangle.gradient([a.x.into(), b.x.into(), c.x.into()], Gradient::ONE);
        let rows = triangle.gradient([a.y.into(), b.y.into(), c.y.into()], Gradient::ONE);
        let width = self.reach().size().width;
        self.outline(&mut edges, band).texture_roughly(&self.filling.0, [columns, rows], width);
    }
}

impl Shaded<'_, Index, ()> {
    fn gouraud(&self, band: &mut Band<Index>) {
        let Some(triangle) = self.triangle() else { return };
        // In halves, so that each pixel takes the nearest shade.
        let ([a, b, c], halves) = (self.vertices, |Index(shade)| i32::from(shade) * 2 + 1);
        let shades = triangle.gradient([halves(a.1), halves(b.1), halves(c.1)], Gradient::ONE / 2);
        self.outline(&mut Edges::new(), band).gouraud(&shades);
    }
}

impl Draw for TexturedPolygon<'_> {
    fn bounds(&self, at: Point) -> Rect {
        around(self.vertices, Place::new(at)).rect()
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        triangles::each(self.vertices, |vertices| {
            Shaded { vertices, at: Place::new(at), filling: self.texture }
                .paint(surface, Shaded::texture);
        });
    }
}

impl Draw for GouraudPolygon<'_> {
    fn bounds(&self, at: Point) -> Rect {
        around(self.vertices, Place::new(at)).rect()
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        triangles::each(self.vertices, |vertices| {
            Shaded { vertices, at: Place::new(at), filling: () }.paint(surface, Shaded::gouraud);
        });
    }
}
