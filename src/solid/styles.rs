//! Other ways to draw a view. Each is linked only into a program that uses it.

use super::View;
use super::view::Cuts;
use crate::colour::{Index, Palette, Pixel, Rgb565};
use crate::geometry::{Extent, Place, Point};
use crate::shape::polygon::{Brush, nearest_corner};
use crate::surface::{Band, Draw, Route, Surface};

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

impl<P: Pixel> Draw<P> for Wireframe<'_, P> {
    /// A line includes the pixels at both its ends.
    fn extent(&self, at: Place) -> (Place, Extent) {
        let (corner, size) = self.view.extent(at);
        (corner, Extent { width: size.width + 1, height: size.height + 1 })
    }

    fn paint(&self, band: &mut Band, at: Place) {
        if !self.view.reaches(band, at) {
            return;
        }
        for face in self.view.faces(true) {
            self.view.fill(face, band, at, &Brush::solid(self.faces));
            let window = band.window;
            let size = Extent { width: window.right as u32, height: window.bottom as u32 };
            let mut surface = Surface::new(band.target.skip(0).0, band.origin, size, Route::Direct);
            surface.set_clip(window.rect());
            for edge in self.view.parts.edges(face).filter(|[_, to]| *to >= 0) {
                if let Some(ends) = self.view.ends(edge, &Cuts::new()) {
                    let [from, to] = ends.map(|end| nearest_corner(end) + at);
                    long_line(&mut surface, from, to, self.lines);
                }
            }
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
    fn extent(&self, at: Place) -> (Place, Extent) {
        self.view.extent(at)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        if !self.view.reaches(band, at) {
            return;
        }
        for wants_fronts in [false, true] {
            let mask = if wants_fronts { self.front_planes } else { self.back_planes };
            for face in self.view.faces(wants_fronts) {
                self.view.fill(face, band, at, &Brush::planes(self.view.colour(face), mask));
            }
        }
    }
}

impl Draw<Rgb565> for HiColour<'_> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        self.view.extent(at)
    }

    fn paint(&self, band: &mut Band, at: Place) {
        if !self.view.reaches(band, at) {
            return;
        }
        for face in self.view.faces(true) {
            let colour = Rgb565::from_rgb(self.palette[self.view.colour(face)]);
            self.view.fill(face, band, at, &Brush::solid(colour));
        }
    }
}
