//! RGB565 pixels with a blend.

use core::fmt;

use blit13_formats::Depth;
use blit13_formats::mixing::STEPS;

use crate::colour::Rgb565;
use crate::geometry::{Extent, Place};
use crate::sprite::{Bitmap, View};
use crate::surface::{Band, Draw, Source};
use crate::sys::loops::{self, Loop, blend};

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
    fn inner_loop(self, is_keyed: bool) -> Loop {
        match self {
            Self::Opaque if is_keyed => loops::keyed(Depth::Word),
            Self::Opaque => loops::COPY,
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
/// use blit13::blend::Blend;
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
    source: Source<'a>,
    inner_loop: Loop,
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
        Blended { source: self.source(), inner_loop, blend, is_keyed: false }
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
    #[inline(always)]
    pub(super) fn is_solid(&self) -> bool {
        matches!(self.blend, Blend::Opaque) && !self.is_keyed && !self.source.has_margin()
    }
}

impl Draw<Rgb565> for Blended<'_> {
    #[inline]
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.source.size)
    }

    #[inline]
    fn paint(&self, band: &mut Band, at: Place) {
        self.source.blit::<Rgb565>(band, at, self.inner_loop);
    }
}

impl fmt::Debug for Blended<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Blended")
            .field("size", &self.source.size)
            .field("blend", &self.blend)
            .field("is_keyed", &self.is_keyed)
            .finish()
    }
}
