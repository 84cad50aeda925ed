//! Stacks of blended pictures.

use super::Blended;
use crate::colour::Rgb565;
use crate::geometry::{Place, Point, Rect, Window};
use crate::raster::{Draw, Surface};

/// A picture, its blend and its position.
#[derive(Clone, Copy, Debug)]
pub struct Layer<'a> {
    /// The pixels, and how they combine with the layers below.
    pub picture: Blended<'a>,
    /// Its top left corner, from that of the stack.
    pub at: Point,
}

/// Layers from the bottom up. [`draw`](crate::surface::Surface::draw) puts them on any hi-colour
/// surface, and [`compose`](crate::pc::vesa::HiColourScreen::compose) makes a frame of them.
///
/// ```
/// use blit13::prelude::*;
///
/// let sky = Bitmap::from_fn(Size::new(8, 8), |_| Rgb565(20))?;
/// let glass = Bitmap::from_fn(Size::new(4, 4), |_| Rgb565(4))?;
/// let stack = [
///     sky.blended(Blend::Opaque).at(Point::ZERO),
///     glass.blended(Blend::Alpha(8)).at(Point::new(2, 2)),
/// ];
///
/// let mut frame = Bitmap::new(Size::new(8, 8))?;
/// frame.surface().draw(&Layers(&stack), Point::ZERO);
/// assert_eq!(frame.surface().pixel(Point::new(2, 2)), Some(Rgb565(16)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layers<'a>(pub &'a [Layer<'a>]);

impl<'a> Blended<'a> {
    /// A layer with its top left corner at a point.
    #[inline]
    pub fn at(self, at: Point) -> Layer<'a> {
        Layer { picture: self, at }
    }
}

impl Layer<'_> {
    fn area(&self) -> Window {
        self.picture.source.area().moved(Place::new(self.at))
    }
}

impl Layers<'_> {
    /// The layers from the highest that hides all of a window on, if one does.
    pub(crate) fn covering(self, window: &Window) -> Option<Self> {
        let hides = |layer: &Layer| layer.picture.is_solid() && layer.area().holds(window);
        self.0.get(self.0.iter().rposition(hides)?..).map(Self)
    }

    fn area(&self, at: Point) -> Window {
        let all = self.0.iter().map(Layer::area).reduce(|a, b| Window {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        });
        all.unwrap_or(Window::EMPTY).moved(Place::new(at))
    }
}

impl Draw<Rgb565> for Layers<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.area(at).rect()
    }

    fn paint(&self, surface: &mut Surface<Rgb565>, at: Point) {
        surface.together(|| self.area(at), &|surface| {
            for Layer { picture, at: corner } in self.0 {
                let corner = Place::new(at) + Place::new(*corner);
                surface.blit(&picture.source, corner, picture.inner_loop);
            }
        });
    }
}
