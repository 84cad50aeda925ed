//! A picture that is kept for rotating.

use crate::colour::Index;
use crate::draw::sprite::{Bitmap, Sprite, View};
use crate::error::Error;
use crate::geometry::{Place, Point, Rect, Size, Window};
use crate::raster::kernels::{Loop, Source};
use crate::raster::{Draw, Surface};

/// A keyed picture in the form that [rotates](super::Style::rotated) fastest: plain pixels, with a clear
/// border and the octagon that holds them. Make one for a picture that is turned in every frame.
///
/// ```
/// use blit13::prelude::*;
///
/// let wheel = Rotatable::new(&Bitmap::from_fn(Size::new(9, 9), |_| Index(7))?)?;
/// let mut picture = Bitmap::new(Size::new(16, 16))?;
/// picture.surface().draw(&wheel.rotated(Angle::degrees(45), Fixed::ONE).centred(), Point::new(8, 8));
/// assert_eq!(picture.pixel(Point::new(8, 3)), Some(Index(7)));
/// assert_eq!(picture.pixel(Point::new(4, 4)), Some(Index(0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Rotatable {
    pixels: Bitmap,
    pub(super) whole: Window,
    /// The least rectangle around what shows.
    pub(super) shown: Window,
    /// How far along its sides each corner of that is clear, clockwise from the top left.
    pub(super) clear_corners: [i32; 4],
    pub(super) has_hot_spot: bool,
}

impl Rotatable {
    /// One from a bitmap or a part of one, in which index 0 is transparent.
    pub fn new<'a>(pixels: impl Into<View<'a>>) -> Result<Self, Error> {
        Self::with_corner(pixels.into(), Place::ZERO, false)
    }

    /// One with a sprite's pixels and hot spot.
    pub fn from_sprite(sprite: &Sprite) -> Result<Self, Error> {
        Self::with_corner(sprite.to_bitmap()?.view(), sprite.area().corner(), true)
    }

    #[inline(never)]
    fn with_corner(view: View, corner: Place, has_hot_spot: bool) -> Result<Self, Error> {
        let Size { width, height } = view.size();
        // The least of x, y, x + y and x - y over the pixels that show, and the least of their opposites.
        let mut least = [[i32::MAX; 2]; 4];
        for y in 0..height as i16 {
            let mut shown = (0..width as i16)
                .filter(|&x| view.pixel(Point::new(x, y)).is_some_and(|it| it.0 != 0));
            let first = shown.next();
            for Place { x, y } in
                first.into_iter().chain(shown.next_back()).map(|x| Place::new(Point::new(x, y)))
            {
                for (least, value) in least.iter_mut().zip([x, y, x + y, x - y]) {
                    *least = [least[0].min(value), least[1].min(-value)];
                }
            }
        }
        let least = if least[0][0] == i32::MAX { [[0, 1]; 4] } else { least };
        let [[left, last_x], [top, last_y], sums, differences] =
            least.map(|[least, most]| [least, -most]);
        let shown = Window { left, top, right: last_x + 1, bottom: last_y + 1 };
        let clear_corners = [
            sums[0] - left - top,
            last_x - top - differences[1],
            last_x + last_y - sums[1],
            differences[0] - left + last_y,
        ];
        let bordered = shown.grown(1);
        let mut pixels = Bitmap::new(bordered.size().size())?;
        pixels.surface().draw(&view, (Place::ZERO - bordered.corner()).point());
        let whole = Window::whole(crate::geometry::Extent::new(view.size())).moved(corner);
        Ok(Self { pixels, whole, shown: shown.moved(corner), clear_corners, has_hot_spot })
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.whole.size().size()
    }

    /// The far memory that its pixels take.
    pub fn bytes(&self) -> u32 {
        self.pixels.bytes()
    }

    #[inline]
    pub(super) fn source(&self) -> Source<'_, Index> {
        self.pixels.view().0.moved(self.shown.corner() - Place { x: 1, y: 1 })
    }
}

/// As it is.
impl Draw for Rotatable {
    fn bounds(&self, at: Point) -> Rect {
        self.whole.rect_at(at)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        surface.blit(&self.source(), Place::new(at), Loop::KEYED);
    }
}
