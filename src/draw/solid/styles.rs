//! Other ways to draw a view. Each is linked only into a program that uses it.

use super::View;
use super::view::Cuts;
use crate::colour::{Index, Palette, Pixel, Rgb565};
use crate::geometry::{Place, Point, Rect, Window};
use crate::raster::kernels::sweep::{Brush, nearest_corner};
use crate::raster::{Draw, Surface};

/// A view as lines, without those that are hidden. [`View::wireframe`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Wireframe<'a, P: Pixel = Index> {
    view: &'a View<'a>,
    lines: P,
    faces: P,
}

/// A see-through view. [`View::glenz`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Glenz<'a> {
    view: &'a View<'a>,
    front_planes: u8,
    back_planes: u8,
}

/// A shaded view for a hi-colour surface. [`View::hi_colour`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct HiColour<'a> {
    view: &'a View<'a>,
    palette: &'a Palette,
}

impl View<'_> {
    /// Draws the edges of the faces in one colour. The faces are filled with another, usually the
    /// background's, which hides the lines behind them.
    pub fn wireframe<P: Pixel>(&self, lines: P, faces: P) -> Wireframe<'_, P> {
        Wireframe { view: self, lines, faces }
    }

    /// Draws the faces that are turned away as well, and then the rest, each kind through a write
    /// mask. Where the masks share no bit, a pixel's index tells of the face behind, the face in
    /// front and the background, and the palette can mix the three.
    pub fn glenz(&self, front_planes: u8, back_planes: u8) -> Glenz<'_> {
        Glenz { view: self, front_planes, back_planes }
    }

    /// Draws each face in the colour that a palette has for its shade.
    pub fn hi_colour<'a>(&'a self, palette: &'a Palette) -> HiColour<'a> {
        HiColour { view: self, palette }
    }
}

impl<P: Pixel> Wireframe<'_, P> {
    /// A line includes the pixels at both its ends.
    fn area(&self, at: Point) -> Window {
        let area = self.view.area(at);
        Window { right: area.right + 1, bottom: area.bottom + 1, ..area }
    }

    fn paint_faces(&self, surface: &mut Surface<P>, at: Place) {
        let brush = Brush::solid(self.faces);
        for face in self.view.faces(true) {
            surface.trace(|| Window::POINTS, |band| self.view.fill(face, band, at, &brush));
            for edge in self.view.parts.edges(face).filter(|[_, to]| *to >= 0) {
                if let Some(ends) = self.view.ends(edge, &mut Cuts::new()) {
                    let [from, to] = ends.map(|end| nearest_corner(end) + at);
                    long_line(surface, from, to, self.lines);
                }
            }
        }
    }
}

impl<P: Pixel> Draw<P> for Wireframe<'_, P> {
    fn bounds(&self, at: Point) -> Rect {
        self.area(at).rect()
    }

    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        if self.view.reaches(surface, at) {
            surface.in_bands(&self.area(at), &|band| self.paint_faces(band, Place::new(at)));
        }
    }
}

/// Draws a line whose ends may be too far away to be points, by halving it until they are not.
fn long_line<P: Pixel>(surface: &mut Surface<P>, mut from: Place, to: Place, colour: P) {
    let point = |Place { x, y }| Some(Point::new(x.try_into().ok()?, y.try_into().ok()?));
    let is_aside = |a: i32, b: i32| a.max(b) < 0 || a.min(b) >= i16::MAX.into();
    while !is_aside(from.x, to.x) && !is_aside(from.y, to.y) {
        if let (Some(from), Some(to)) = (point(from), point(to)) {
            return surface.line(from, to, colour);
        }
        let middle = Place { x: (from.x + to.x) >> 1, y: (from.y + to.y) >> 1 };
        long_line(surface, from, middle, colour);
        from = middle;
    }
}

impl Draw for Glenz<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.view.bounds(at)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        if !self.view.reaches(surface, at) {
            return;
        }
        for (wants_fronts, mask) in [(false, self.back_planes), (true, self.front_planes)] {
            self.view.fill_all(surface, at, wants_fronts, |shade| Brush::planes(shade, mask));
        }
    }
}

impl Draw<Rgb565> for HiColour<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.view.bounds(at)
    }

    fn paint(&self, surface: &mut Surface<Rgb565>, at: Point) {
        let brush = |shade| Brush::solid(Rgb565::from_rgb(self.palette[shade]));
        self.view.fill_all(surface, at, true, brush);
    }
}
