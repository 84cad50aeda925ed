//! The kinds of picture that can be styled. Places count from the point that one is drawn at.

use blit13_formats::form::Form;

use super::Rotatable;
use crate::colour::Index;
use crate::draw::sprite::{Rle, Sprite, View};
use crate::geometry::{Extent, Window};
use crate::raster::effects;
use crate::raster::kernels::{Picture, Source};

#[derive(Clone, Copy, Debug)]
pub(super) enum Art<'a> {
    Sprite(&'a Sprite),
    Rle(&'a Rle),
    Rotatable(&'a Rotatable),
    Opaque(View<'a>),
    Keyed(View<'a>),
}

/// How a picture is kept. That may leave out a clear margin.
pub(super) enum Stored<'a> {
    Runs(&'a Picture<Index>),
    Pixels(Source<'a, Index>),
}

impl Stored<'_> {
    /// Hands it over as plain pixels. Runs are decoded only in the areas that are wanted.
    #[inline]
    pub fn each_source(&self, is_wanted: &dyn Fn(&Window) -> bool, visit: effects::Visit) {
        match self {
            Self::Pixels(source) => effects::each_band(source, visit),
            Self::Runs(picture) => effects::each_tile(picture, is_wanted, visit),
        }
    }
}

impl<'a> Art<'a> {
    /// Its rectangle, with any margin.
    #[inline]
    pub fn whole(&self) -> Window {
        match self {
            Self::Sprite(sprite) => sprite.area(),
            Self::Rle(runs) => runs.0.area(),
            Self::Rotatable(picture) => picture.whole,
            Self::Opaque(view) | Self::Keyed(view) => Window::whole(Extent::new(view.size())),
        }
    }

    #[inline]
    pub fn stored(&self) -> Stored<'a> {
        match *self {
            Self::Sprite(Sprite(picture)) if picture.form() == Form::Keyed => {
                Stored::Pixels(picture.source())
            }
            Self::Sprite(Sprite(picture)) | Self::Rle(Rle(picture)) => Stored::Runs(picture),
            Self::Rotatable(picture) => Stored::Pixels(picture.source()),
            Self::Opaque(view) | Self::Keyed(view) => Stored::Pixels(view.0),
        }
    }

    /// The sums of a place and its mirror image.
    #[inline]
    pub fn mirror(&self) -> [i32; 2] {
        match self {
            Self::Sprite(_) | Self::Rotatable(Rotatable { has_hot_spot: true, .. }) => [1, 1],
            _ => {
                let Window { right, bottom, .. } = self.whole();
                [right, bottom]
            }
        }
    }

    /// Where an area of it goes.
    #[inline]
    pub fn mirrored(&self, area: &Window, [across, down]: [bool; 2]) -> Window {
        let ([x, y], mut image) = (self.mirror(), *area);
        if across {
            (image.left, image.right) = (x - area.right, x - area.left);
        }
        if down {
            (image.top, image.bottom) = (y - area.bottom, y - area.top);
        }
        image
    }
}
