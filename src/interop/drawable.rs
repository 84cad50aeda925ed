//! Bitmaps from whatever `embedded-graphics` can draw.

use core::convert::Infallible;
use core::marker::PhantomData;

use embedded_graphics::Pixel as Dot;
use embedded_graphics::prelude::{Dimensions, DrawTarget, DrawTargetExt, Drawable, PixelColor};
use embedded_graphics::primitives::Rectangle;

use super::target::to_rect;
use crate::colour::Pixel;
use crate::draw::sprite::Bitmap;
use crate::error::Error;
use crate::geometry::Size;
use crate::raster::Surface;

impl<P: Pixel> Bitmap<P> {
    /// The bounding box of an image, a shape or some text of `embedded-graphics`, in the pixels that
    /// `convert` gives for its colours. What it does not cover is [`Pixel::KEY`], so the bitmap suits
    /// [`Sprite::new`](crate::sprite::Sprite::new) and [`Rle::new`](crate::sprite::Rle::new).
    ///
    /// # Errors
    /// If the box is larger than [`MAX_SIDE`](crate::sprite::MAX_SIDE), or memory runs out.
    pub fn from_drawable<D: Drawable + Dimensions>(
        drawable: &D,
        convert: impl FnMut(D::Color) -> P,
    ) -> Result<Self, Error> {
        let Rectangle { top_left, size } = drawable.bounding_box();
        let side = |pixels: u32| pixels.try_into().unwrap_or(u16::MAX);
        let mut bitmap = Self::uncleared(Size::new(side(size.width), side(size.height)))?;
        let mut target = Converting { surface: bitmap.surface(), convert, colour: PhantomData };
        target.surface.clear(P::KEY);
        let Ok(_) = drawable.draw(&mut target.translated(-top_left));
        Ok(bitmap)
    }
}

/// A surface that takes colours of type `C`.
struct Converting<'a, P: Pixel, C, F> {
    surface: Surface<'a, P>,
    convert: F,
    colour: PhantomData<C>,
}

impl<P: Pixel, C, F> Dimensions for Converting<'_, P, C, F> {
    fn bounding_box(&self) -> Rectangle {
        self.surface.bounding_box()
    }
}

impl<P: Pixel, C: PixelColor, F: FnMut(C) -> P> DrawTarget for Converting<'_, P, C, F> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Dot<C>>>(&mut self, dots: I) -> Result<(), Infallible> {
        for Dot(at, colour) in dots {
            self.surface.set_any_pixel(at, (self.convert)(colour));
        }
        Ok(())
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = C>,
    {
        self.surface.fill_with(area, colours.into_iter().map(&mut self.convert));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: C) -> Result<(), Infallible> {
        self.surface.fill(to_rect(area), (self.convert)(colour));
        Ok(())
    }
}
