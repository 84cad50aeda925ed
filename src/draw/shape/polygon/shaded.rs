//! Polygons with a texel or a shade at each vertex.

use core::ops::Range;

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

#[inline]
fn around(corners: impl IntoIterator<Item = Point>) -> Window {
    let mut bounds = Bounds::EMPTY;
    corners.into_iter().for_each(|corner| bounds.include(Place::new(corner)));
    bounds.area(Place::ZERO)
}

/// Has a triangle filled, if any of it may show. `fill` gets the columns that it lies within.
#[inline]
fn paint<G>(
    surface: &mut Surface,
    (corners, at): ([Point; 3], Place),
    gradients: impl FnOnce(&Triangle) -> G,
    fill: impl Fn(Outline<Index>, Range<i32>, &G),
) {
    let (area, corners) = (around(corners), corners.map(Place::new));
    if !surface.window().misses(&area.moved(at))
        && let Some(triangle) = Triangle::new(corners.map(|corner| corner + corner), 2)
    {
        let gradients = gradients(&triangle);
        surface.trace(
            || area.moved(at),
            |band| {
                let mut edges = Edges::new();
                let mut outline = Outline::new(&mut edges, band, at);
                outline.add_ring(
                    corners.iter().map(|corner| Place { x: corner.x * FINE, y: corner.y * FINE }),
                );
                fill(outline, area.left..area.right, &gradients);
            },
        );
    }
}

impl Draw for TexturedPolygon<'_> {
    fn bounds(&self, at: Point) -> Rect {
        around(self.vertices.iter().map(|it| it.0)).rect_at(at)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        triangles::each(self.vertices, &mut |[a, b, c]| {
            let texels = [a.1, b.1, c.1].map(Place::new);
            let gradients = |triangle: &Triangle| {
                let (columns, rows) = (texels.map(|it| it.x), texels.map(|it| it.y));
                [triangle.gradient(columns, Gradient::ONE), triangle.gradient(rows, Gradient::ONE)]
            };
            paint(
                surface,
                ([a.0, b.0, c.0], Place::new(at)),
                gradients,
                |outline, columns, gradients| {
                    outline.texture_within(columns, &self.texture.0, gradients);
                },
            );
        });
    }
}

impl Draw for GouraudPolygon<'_> {
    fn bounds(&self, at: Point) -> Rect {
        around(self.vertices.iter().map(|it| it.0)).rect_at(at)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        triangles::each(self.vertices, &mut |[a, b, c]| {
            // In halves, so that each pixel takes the nearest shade.
            let shades = [a.1, b.1, c.1].map(|shade| i32::from(shade.0) * 2 + 1);
            let gradient = |triangle: &Triangle| triangle.gradient(shades, Gradient::ONE / 2);
            paint(surface, ([a.0, b.0, c.0], Place::new(at)), gradient, |outline, _, shades| {
                outline.gouraud(shades)
            });
        });
    }
}
