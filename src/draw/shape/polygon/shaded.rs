//! Polygons with a texel or a shade at each vertex.

use super::{Bounds, check_count, triangles};
use crate::colour::Index;
use crate::draw::texture::Texture;
use crate::error::Error;
use crate::geometry::{Place, Point, Rect, Window};
use crate::raster::kernels::sweep::{Edges, FINE, Outline};
use crate::raster::kernels::{Gradient, Triangle};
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

fn around<T>(vertices: &[(Point, T)], at: Point) -> Rect {
    let mut bounds = Bounds::EMPTY;
    vertices.iter().for_each(|vertex| bounds.include(Place::new(vertex.0)));
    bounds.area(Place::new(at)).rect()
}

/// Has a triangle filled, if any of it may show. `fill` gets its width.
#[inline]
fn paint<G>(
    surface: &mut Surface,
    ([a, b, c], at): ([Point; 3], Place),
    gradients: impl FnOnce(&Triangle) -> G,
    fill: impl Fn(Outline<Index>, &G, u32),
) {
    // Everything counts from the first corner.
    let (b, c) = (Place::new(b) - Place::new(a), Place::new(c) - Place::new(a));
    let (at, mut bounds) = (at + Place::new(a), Bounds::at(Place::ZERO));
    bounds.include(b);
    bounds.include(c);
    let area = bounds.area(at);
    if !surface.window().misses(&area)
        && let Some(triangle) = Triangle::new([Place::ZERO, b + b, c + c], 2)
    {
        let fine = |Place { x, y }| Place { x: x * FINE, y: y * FINE };
        let draw = &(at, fine(b), fine(c), gradients(&triangle), area.size().width, fill);
        surface.trace(
            || area,
            move |band| {
                let ((at, b, c, gradients, width, fill), mut edges) = (draw, Edges::new());
                let mut outline = Outline::new(&mut edges, band, *at);
                outline.add(Place::ZERO, *b);
                outline.add(*b, *c);
                outline.add(*c, Place::ZERO);
                fill(outline, gradients, *width);
            },
        );
    }
}

impl TexturedPolygon<'_> {
    fn paint_triangle(&self, surface: &mut Surface, at: Place, [a, b, c]: [&(Point, Point); 3]) {
        let texels = &self.texture.0;
        let gradients = |triangle: &Triangle| {
            let (a, b, c) = (Place::new(a.1), Place::new(b.1), Place::new(c.1));
            let columns = triangle.gradient([a.x, b.x, c.x], Gradient::ONE);
            [columns, triangle.gradient([a.y, b.y, c.y], Gradient::ONE)]
        };
        paint(surface, ([a.0, b.0, c.0], at), gradients, move |outline, gradients, width| {
            outline.texture_roughly(texels, gradients, width);
        });
    }
}

impl Draw for TexturedPolygon<'_> {
    fn bounds(&self, at: Point) -> Rect {
        around(self.vertices, at)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        triangles::each(self.vertices, |ear| self.paint_triangle(surface, Place::new(at), ear));
    }
}

fn paint_shaded_triangle(surface: &mut Surface, at: Place, [a, b, c]: [&(Point, Index); 3]) {
    // In halves, so that each pixel takes the nearest shade.
    let halves = |Index(shade)| i32::from(shade) * 2 + 1;
    let shades = [halves(a.1), halves(b.1), halves(c.1)];
    let gradient = |triangle: &Triangle| triangle.gradient(shades, Gradient::ONE / 2);
    paint(surface, ([a.0, b.0, c.0], at), gradient, |outline, shades, _| outline.gouraud(shades));
}

impl Draw for GouraudPolygon<'_> {
    fn bounds(&self, at: Point) -> Rect {
        around(self.vertices, at)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        triangles::each(self.vertices, |ear| paint_shaded_triangle(surface, Place::new(at), ear));
    }
}
