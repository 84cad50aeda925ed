//! Sprites and bitmaps drawn mirrored, recoloured, scaled or rotated, with no second copy in memory.
//!
//! ```
//! use blit13::prelude::*;
//!
//! fn draw_hero(frame: &mut Surface, hero: &Sprite, at: Point, faces_left: bool, is_hit: bool) {
//!     let hero = hero.mirrored(faces_left.then_some(Flip::Horizontal));
//!     frame.draw(&if is_hit { hero.in_colour(Index(15)) } else { hero }, at);
//! }
//!
//! let arrow = Sprite::new(&Bitmap::from_bytes(Size::new(2, 1), &[7, 9])?)?;
//! let mut picture = Bitmap::new(Size::new(8, 8))?;
//! picture.surface().draw(&arrow.scaled(Size::new(4, 2)), Point::ZERO);
//! assert_eq!(picture.pixel(Point::new(3, 1)), Some(Index(9)));
//! picture.surface().draw(&arrow.rotated(Angle::RIGHT, Fixed::ONE), Point::new(7, 4));
//! assert_eq!(picture.pixel(Point::new(6, 5)), Some(Index(9)));
//! # Ok::<(), Error>(())
//! ```

mod art;
mod rotatable;
mod rotated;
mod scaled;

use art::Art;
pub use rotatable::Rotatable;
pub use rotated::Rotated;
pub use scaled::Scaled;

use super::sprite::{Bitmap, Flip, Keyed, Rle, Sprite, View};
use crate::colour::{ColourMap, Index};
use crate::geometry::{Place, Point, Rect, Size};
use crate::math::{Angle, Fixed};
use crate::raster::kernels::{Ink, Pen};
use crate::raster::{Draw, Surface};

/// A borrowed picture of indices, perhaps mirrored and recoloured. [`Style`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Styled<'a> {
    art: Art<'a>,
    /// Whether it is mirrored across, and down.
    flips: [bool; 2],
    ink: Ink<'a>,
}

/// Other ways to draw a [`Sprite`], a [`Bitmap`], a part of one, an [`Rle`] or a [`Rotatable`]. What is
/// transparent stays so. Mirror and recolour it first, and then scale or rotate it.
pub trait Style<'a>: Sized {
    /// The picture as it is.
    fn styled(self) -> Styled<'a>;

    /// Mirrors it, unless the flip is `None`. It lands where its `flipped` copy would: a sprite turns about
    /// its hot spot, and anything else stays in its rectangle.
    #[inline]
    fn mirrored(self, flip: impl Into<Option<Flip>>) -> Styled<'a> {
        let (mut styled, flip) = (self.styled(), flip.into());
        styled.flips[0] ^= matches!(flip, Some(Flip::Horizontal | Flip::Both));
        styled.flips[1] ^= matches!(flip, Some(Flip::Vertical | Flip::Both));
        styled
    }

    /// Draws all of it in one colour, as for a hit or a shadow.
    #[inline]
    fn in_colour(self, colour: Index) -> Styled<'a> {
        Styled { ink: Ink::Flat(colour), ..self.styled() }
    }

    /// Draws each index as the one that a map has for it.
    #[inline]
    fn through(self, map: &'a ColourMap) -> Styled<'a> {
        Styled { ink: Ink::Mapped(map), ..self.styled() }
    }

    /// Stretches it to a size, about its hot spot or its top left corner. A side of 0 or of over 32,767
    /// draws nothing.
    #[inline]
    fn scaled(self, size: Size) -> Scaled<'a> {
        Scaled { picture: self.styled(), size }
    }

    /// The same to the nearest size to a multiple of its own. One of 0 or less draws nothing.
    #[inline]
    fn zoomed(self, zoom: Fixed) -> Scaled<'a> {
        let picture = self.styled();
        Scaled { size: scaled::zoomed(picture.art.whole().size(), zoom), picture }
    }

    /// Turns it clockwise and zooms it, about the top left corner of its hot spot, or of itself if it has
    /// none. A negative zoom adds half a turn.
    #[inline]
    fn rotated(self, angle: Angle, zoom: Fixed) -> Rotated<'a> {
        Rotated::new(self.styled(), angle, zoom)
    }
}

macro_rules! has_style {
    ($($type:ty => $art:expr),* $(,)?) => {$(
        impl<'a> Style<'a> for $type {
            #[inline]
            fn styled(self) -> Styled<'a> {
                Styled { art: $art(self), flips: [false; 2], ink: Ink::Own }
            }
        }
    )*};
}

has_style! {
    &'a Sprite => Art::Sprite,
    &'a Rle => Art::Rle,
    &'a Rotatable => Art::Rotatable,
    &'a Bitmap => |bitmap: &'a Bitmap| Art::Opaque(bitmap.view()),
    View<'a> => Art::Opaque,
    Keyed<'a> => |keyed: Keyed<'a>| Art::Keyed(keyed.0),
}

impl<'a> Style<'a> for Styled<'a> {
    #[inline]
    fn styled(self) -> Self {
        self
    }
}

impl Styled<'_> {
    /// Lends the pen for plain pixels. It has a map for a flat colour.
    #[inline]
    fn with_pen(&self, draw: impl FnOnce(Pen)) {
        let flat;
        let map = match self.ink {
            Ink::Own => None,
            Ink::Mapped(map) => Some(map),
            Ink::Flat(colour) => {
                flat = ColourMap::flat(colour);
                Some(&flat)
            }
        };
        draw(Pen { is_keyed: !matches!(self.art, Art::Opaque(_)), map });
    }

    #[inline(never)]
    fn paint_pixels(&self, surface: &mut Surface, at: Point) {
        self.scaled(self.art.whole().size().size()).paint(surface, at);
    }
}

impl Draw for Styled<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.art.mirrored(&self.art.whole(), self.flips).rect_at(at)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        let runs = match (self.art, self.flips, self.ink) {
            (Art::Sprite(sprite), [false, false], Ink::Own) => return sprite.paint(surface, at),
            (Art::Sprite(Sprite(picture)) | Art::Rle(Rle(picture)), ..) => Some(picture),
            _ => None,
        };
        match runs.filter(|picture| picture.only_piece().is_some()) {
            Some(picture) => {
                let corner = self.art.mirrored(&picture.area(), self.flips).corner();
                surface.restyle(picture, corner + Place::new(at), self.flips, self.ink);
            }
            None => { *self }.paint_pixels(surface, at),
        }
    }
}
