//! Sprites for Mode X.

use core::ops::Deref;

use blit13_formats::form::{Form, Recipe};

use super::Sprite;
use crate::error::Error;
use crate::geometry::{Place, Point, Rect, Window};
use crate::raster::kernels::{Picture, PlanarPicture};
use crate::raster::{Draw, Surface};

/// A sprite that is fast in [Mode X](crate::pc::mode_x), at any position. It also does all that a
/// [`Sprite`] does, and on any other surface it is as fast as an [`Rle`](super::Rle).
///
/// ```
/// use blit13::prelude::*;
///
/// let arrow = Sprite::new(&Bitmap::from_bytes(Size::new(3, 1), &[7, 7, 15])?)?;
/// let planar = PlanarSprite::new(&arrow.with_hot_spot(Point::new(2, 0)))?;
/// assert_eq!(planar.bounds(Point::new(10, 5)), Rect::new(8, 5, 11, 6));
/// assert!(planar.collides(Point::ZERO, &planar, Point::new(2, 0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct PlanarSprite {
    planes: PlanarPicture,
    /// What they cover when the hot spot is at (0, 0).
    stored: Window,
    runs: Sprite,
}

impl PlanarSprite {
    /// A copy of a sprite, with its hot spot.
    pub fn new(sprite: &Sprite) -> Result<Self, Error> {
        let (pixels, stored, hot_spot) = (sprite.to_bitmap()?, sprite.0.area(), sprite.hot_spot());
        let planes =
            PlanarPicture::new(&pixels.view().0.part(&stored.moved(Place::new(hot_spot))))?;
        let (trim, hot_spot) = (sprite.0.trim(), (hot_spot.x, hot_spot.y));
        let recipe = Recipe { trim, hot_spot, best: Form::Rle, budget: u32::MAX };
        Ok(Self { planes, stored, runs: Sprite(Picture::sprite(&pixels.view().0, &recipe)?) })
    }

    /// The far memory that its planes and its runs take.
    pub fn bytes(&self) -> u32 {
        self.planes.bytes() + self.runs.bytes()
    }
}

impl Deref for PlanarSprite {
    type Target = Sprite;

    fn deref(&self) -> &Sprite {
        &self.runs
    }
}

impl Draw for PlanarSprite {
    fn bounds(&self, at: Point) -> Rect {
        self.runs.bounds(at)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        let area = self.stored.moved(Place::new(at));
        if !surface.planar_sprite(&self.planes, &area) {
            self.runs.paint(surface, at);
        }
    }
}
