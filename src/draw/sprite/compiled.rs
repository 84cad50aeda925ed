//! The sprite that chooses its own form.

use blit13_formats::form::{Form, Recipe, Trim, default_budget};

use super::{Bitmap, Flip, View};
use crate::colour::Index;
use crate::error::Error;
use crate::geometry::{Place, Point, Rect, Size, Window};
use crate::raster::kernels::Picture;
use crate::raster::{Draw, Surface};
use crate::sys::Embedded;

/// A sprite in the fastest form that fits a budget of memory. Index 0 is transparent.
///
/// ```
/// use blit13::prelude::*;
/// use blit13::sprite::Form;
///
/// let arrow = Bitmap::from_bytes(Size::new(3, 1), &[7, 7, 15])?;
/// let right = Sprite::new(&arrow)?.with_hot_spot(Point::new(2, 0));
/// let left = right.flipped(Flip::Horizontal)?;
/// assert_eq!(left.form(), Form::Compiled);
/// assert_eq!(left.hot_spot(), Point::new(0, 0));
/// assert!(left.collides(Point::new(50, 9), &right, Point::new(50, 9)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Sprite(pub(crate) Picture<Index>);

impl Sprite {
    /// A sprite from a bitmap or a part of one, with a budget of 8 bytes a pixel and 16 a row,
    /// plus 64.
    pub fn new<'a>(pixels: impl Into<View<'a>>) -> Result<Self, Error> {
        let pixels = pixels.into();
        Self::with_budget(pixels, default_budget(pixels.size().width, pixels.size().height))
    }

    /// A sprite whose [`bytes`](Self::bytes) are at most `budget`.
    pub fn with_budget<'a>(pixels: impl Into<View<'a>>, budget: u32) -> Result<Self, Error> {
        pixels.into().encode(|pixels| Picture::sprite(pixels, &Recipe::within(budget))).map(Self)
    }

    #[doc(hidden)]
    pub const fn embedded(sprite: Embedded) -> Self {
        Self(Picture::embedded(sprite))
    }

    /// Moves the pixel that lands on the point where the sprite is drawn. It starts at the top left.
    #[must_use]
    pub fn with_hot_spot(mut self, hot_spot: Point) -> Self {
        self.0.set_hot_spot(hot_spot);
        self
    }

    /// A mirrored sprite in the same form, with the hot spot mirrored too. It draws as fast.
    pub fn flipped(&self, flip: Flip) -> Result<Self, Error> {
        let pixels = self.to_bitmap()?.flipped(flip)?;
        let Trim { left, top, right, bottom } = self.0.trim();
        let (left, right) = if flip == Flip::Vertical { (left, right) } else { (right, left) };
        let (top, bottom) = if flip == Flip::Horizontal { (top, bottom) } else { (bottom, top) };
        let Point { x, y } = flip.apply(self.hot_spot(), self.size());
        let trim = Trim { left, top, right, bottom };
        let recipe = Recipe { trim, hot_spot: (x, y), best: self.form(), budget: u32::MAX };
        Picture::sprite(&pixels.view().0, &recipe).map(Self)
    }

    /// Its pixels.
    pub fn to_bitmap(&self) -> Result<Bitmap, Error> {
        let mut bitmap = Bitmap::new(self.size())?;
        bitmap.surface().draw(self, self.hot_spot());
        Ok(bitmap)
    }

    /// The pixel that lands on the point where it is drawn.
    pub fn hot_spot(&self) -> Point {
        (Place::ZERO - self.area().corner()).point()
    }

    /// Its width and height, with any clear border that the importer has trimmed.
    pub fn size(&self) -> Size {
        self.area().size().size()
    }

    /// How it is kept.
    pub fn form(&self) -> Form {
        self.0.form()
    }

    /// The far memory that its code and its runs or pixels take.
    pub fn bytes(&self) -> u32 {
        self.0.bytes()
    }

    /// What it covers, clear border and all, when its hot spot is at (0, 0).
    pub(crate) fn area(&self) -> Window {
        let (stored, trim) = (self.0.area(), self.0.trim());
        Window {
            left: stored.left - i32::from(trim.left),
            top: stored.top - i32::from(trim.top),
            right: stored.right + i32::from(trim.right),
            bottom: stored.bottom + i32::from(trim.bottom),
        }
    }
}

impl Draw for Sprite {
    fn bounds(&self, at: Point) -> Rect {
        self.area().rect_at(at)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        surface.sprite(&self.0, Place::new(at));
    }

    fn picture(&self) -> Option<&Picture<Index>> {
        Some(&self.0)
    }
}
