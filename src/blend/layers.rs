//! Stacks of blended pictures.

use super::Blended;
use crate::colour::Rgb565;
use crate::geometry::{Extent, Place, Point, Window};
use crate::surface::{Band, Draw};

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
/// use blit13::blend::{Blend, Layers};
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
    #[inline(always)]
    pub fn at(self, at: Point) -> Layer<'a> {
        Layer { picture: self, at }
    }
}

impl Layers<'_> {
    /// The layers from the highest that hides all of a window on, if one does.
    #[inline(always)]
    pub(crate) fn covering(self, window: &Window) -> Option<Self> {
        let hides = |layer: &Layer| {
            let (Place { x, y }, Extent { width, height }) =
                layer.picture.extent(Place::new(layer.at));
            layer.picture.is_solid()
                && (x <= window.left && window.right <= x + width as i32)
                && (y <= window.top && window.bottom <= y + height as i32)
        };
        self.0.get(self.0.iter().rposition(hides)?..).map(Self)
    }
}

impl Draw<Rgb565> for Layers<'_> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        let boxes = self.0.iter().map(|layer| {
            let (Place { x, y }, size) = layer.picture.extent(at + Place::new(layer.at));
            (x, y, x + size.width as i32, y + size.height as i32)
        });
        let all = boxes.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2.max(b.2), a.3.max(b.3)));
        let (x, y, right, bottom) = all.unwrap_or((at.x, at.y, at.x, at.y));
        (Place { x, y }, Extent { width: (right - x) as u32, height: (bottom - y) as u32 })
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        self.0.iter().for_each(|layer| layer.picture.paint(band, at + Place::new(layer.at)));
    }
}
