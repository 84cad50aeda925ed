//! RGB565 pixels with a blend.

use core::fmt;

use blit13_formats::mixing::STEPS;

use crate::colour::Rgb565;
use crate::draw::sprite::{Bitmap, View};
use crate::geometry::{Place, Point, Rect};
use crate::raster::kernels::{Loop, Source, blend};
use crate::raster::{Draw, Surface};

/// How each channel of a pixel, `over`, combines with the one `under` it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// `over`.
    Opaque,
    /// `under + over`, stopping at the channel's maximum. It is exact.
    Add,
    /// `under - over`, stopping at 0. It is exact.
    Subtract,
    /// `(under + over) / 2`, rounded down: the same as `Alpha(16)`, and faster.
    Average,
    /// `(over * alpha + under * (32 - alpha)) / 32`, rounded down. An alpha of 0 is invisible, and
    /// one of 32 or more is opaque.
    Alpha(u8),
}

impl Blend {
    /// Inlined, so that a program carries the loops of only those blends that it names.
    #[inline(always)]
    fn inner_loop(self, is_keyed: bool) -> Loop<'static, Rgb565> {
        match self {
            Self::Opaque if is_keyed => Loop::KEYED,
            Self::Opaque => Loop::COPY,
            Self::Add => blend::add(is_keyed),
            Self::Subtract => blend::subtract(is_keyed),
            Self::Average => blend::average(is_keyed),
            Self::Alpha(alpha) => blend::alpha(is_keyed, alpha.min(STEPS)),
        }
    }
}

/// Borrowed RGB565 pixels and a [`Blend`], to [`draw`](crate::surface::Surface::draw).
///
/// ```
/// use blit13::prelude::*;
///
/// let light = Bitmap::from_fn(Size::new(4, 4), |_| Rgb565::from_rgb(Rgb(200, 64, 0)))?;
/// let mut picture = Bitmap::from_fn(Size::new(8, 8), |_| Rgb565::from_rgb(Rgb(96, 96, 96)))?;
/// let mut surface = picture.surface();
/// surface.draw(&light.blended(Blend::Add), Point::new(-1, -1));
/// assert_eq!(surface.pixel(Point::ZERO), Some(Rgb565::from_rgb(Rgb(255, 160, 96))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Blended<'a> {
    pub(super) source: Source<'a, Rgb565>,
    pub(super) inner_loop: Loop<'static, Rgb565>,
    blend: Blend,
    is_keyed: bool,
}

impl Bitmap<Rgb565> {
    /// The same pixels, to be blended with what they are drawn on.
    #[inline(always)]
    pub fn blended(&self, blend: Blend) -> Blended<'_> {
        self.view().blended(blend)
    }
}

impl<'a> View<'a, Rgb565> {
    /// The same pixels, to be blended with what they are drawn on.
    #[inline(always)]
    pub fn blended(self, blend: Blend) -> Blended<'a> {
        let inner_loop = blend.inner_loop(false);
        Blended { source: self.0, inner_loop, blend, is_keyed: false }
    }
}

impl Blended<'_> {
    /// The same with [`Pixel::KEY`](crate::colour::Pixel::KEY) transparent.
    #[inline(always)]
    #[must_use]
    pub fn keyed(self) -> Self {
        Self { inner_loop: self.blend.inner_loop(true), is_keyed: true, ..self }
    }

    /// Whether nothing shows through it.
    pub(super) fn is_solid(&self) -> bool {
        matches!(self.blend, Blend::Opaque) && !self.is_keyed
    }
}

impl Draw<Rgb565> for Blended<'_> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.source.size())
    }

    #[inline(always)]
    fn paint(&self, surface: &mut Surface<Rgb565>, at: Point) {
        surface.blit(&self.source, Place::new(at), self.inner_loop);
    }
}

impl fmt::Debug for Blended<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Blended")
            .field("size", &self.source.size())
            .field("blend", &self.blend)
            .field("is_keyed", &self.is_keyed)
            .finish()
    }
}
