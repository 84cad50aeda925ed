//! Sprites that cut a hole with a mask and put their colours in it. They read what they draw on,
//! so they are at their best in a back buffer.

use blit13_formats::{Store, masked};

use super::bitmap::{check_length, points};
use super::{Bitmap, View};
use crate::colour::Index;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Place, Point, Rect, Size, Window};
use crate::raster::kernels::{Loop, Picture, Source};
use crate::raster::{Draw, Surface};
use crate::sys::Embedded;

/// A sprite that can draw all 256 indices, 0 included: `pixel = pixel & mask | colour`.
/// It takes two bytes a pixel.
///
/// ```
/// use blit13::prelude::*;
///
/// let pupil = Masked::from_fn(Size::new(2, 1), |at| (at.x == 0).then_some(Index(0)))?;
/// let mut eye = Bitmap::from_fn(Size::new(2, 1), |_| Index(15))?;
/// eye.surface().draw(&pupil, Point::ZERO);
/// assert_eq!(eye.surface().pixel(Point::new(0, 0)), Some(Index(0)));
/// assert_eq!(eye.surface().pixel(Point::new(1, 0)), Some(Index(15)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Masked(
    /// Its two planes are the mask and the colours.
    pub(crate) Picture<Index>,
);

/// All or part of a [`Masked`] sheet.
#[derive(Clone, Copy, Debug)]
pub struct MaskedView<'a>(Source<'a, Index>);

/// A masked sprite in 16 colours, which each draw takes from one of the palette's 16 banks.
/// It takes one byte a pixel.
///
/// ```
/// use blit13::prelude::*;
///
/// let shirt = Masked16::from_fn(Size::new(1, 1), |_| Some(3))?;
/// let mut picture = Bitmap::new(Size::new(1, 1))?;
/// picture.surface().draw(&shirt.in_bank(2), Point::ZERO);
/// assert_eq!(picture.surface().pixel(Point::ZERO), Some(Index(2 * 16 + 3)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Masked16(Bitmap);

/// All or part of a [`Masked16`] sheet, in a bank of the palette.
#[derive(Clone, Copy, Debug)]
pub struct Banked<'a> {
    pixels: Pixels<'a>,
    bank: u8,
}

/// A whole picture is drawn straight from its header.
#[derive(Clone, Copy, Debug)]
enum Pixels<'a> {
    Whole(&'a Bitmap),
    Part(View<'a>),
}

impl Masked {
    /// A sprite from two pictures of one size. A mask of FFh over a colour of 0 is transparent,
    /// and a mask of 0 is opaque.
    pub fn new<'a>(mask: impl Into<View<'a>>, colours: impl Into<View<'a>>) -> Result<Self, Error> {
        let (mask, colours) = (mask.into(), colours.into());
        let size = colours.size();
        if mask.size() != size {
            let text = "A mask must be the size of its colours, which are #x# pixels.";
            return Err(Error::with_pair(ErrorKind::BadInput, text, size.width, size.height));
        }
        let mut planes = Picture::pixels(size, 2, true)?;
        for (plane, pixels) in (0..).zip([mask, colours]) {
            let mut surface = Surface::new(planes.canvas(plane));
            if pixels.0.has_margin() {
                surface.clear(Index(masked::pair(None)[plane as usize]));
            }
            surface.draw(&pixels, Point::ZERO);
        }
        Ok(Self(planes))
    }

    #[doc(hidden)]
    pub const fn embedded(planes: Embedded) -> Self {
        Self(Picture::embedded(planes))
    }

    /// A sprite from the colour at each position, or `None` where it is transparent.
    pub fn from_fn(
        size: Size,
        mut colour: impl FnMut(Point) -> Option<Index>,
    ) -> Result<Self, Error> {
        let (mut planes, width) = (Picture::pixels(size, 2, false)?, u32::from(size.width));
        let mut rows = planes.target();
        for at in points(size) {
            let [mask, colour] = masked::pair(colour(at).map(|Index(index)| index));
            let offset = at.y as u32 * width * 2 + at.x as u32;
            rows.set(offset, mask);
            rows.set(offset + width, colour);
        }
        Ok(Self(planes))
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// The far memory that its pixels take.
    pub fn bytes(&self) -> u32 {
        self.0.bytes()
    }

    /// The pixels that are in a rectangle, as for [`View::part`].
    #[inline]
    pub fn part(&self, area: Rect) -> MaskedView<'_> {
        MaskedView(self.0.source().part(&Window::new(area)))
    }
}

impl Masked16 {
    /// A sprite from packed rows. Each two pixels are a byte of mask and then a byte of colours,
    /// with the left pixel in the top halves. A mask of Fh over a colour of 0 is transparent, and
    /// a mask of 0 is opaque. A row of odd width is padded to a whole pair.
    pub fn from_packed(size: Size, bytes: &[u8]) -> Result<Self, Error> {
        let pitch = u32::from(size.width).next_multiple_of(2);
        check_length(bytes, pitch * u32::from(size.height))?;
        let mut bad_pixel = None;
        let sprite = Self::from_fn(size, |at| {
            let pair = at.y as usize * pitch as usize + (at.x & !1) as usize;
            let half = |byte: usize| bytes[pair + byte] >> (4 - at.x % 2 * 4) & 15;
            if !matches!((half(0), half(1)), (0, _) | (15, 0)) {
                bad_pixel.get_or_insert(at);
            }
            (half(0) == 0).then(|| half(1))
        })?;
        let text = "The mask at (#, #) must be 0, or else Fh over a colour of 0.";
        bad_pixel.map_or(Ok(sprite), |at| {
            Err(Error::with_pair(ErrorKind::BadInput, text, at.x as u16, at.y as u16))
        })
    }

    #[doc(hidden)]
    pub const fn embedded(pixels: Embedded) -> Self {
        Self(Bitmap::embedded(pixels))
    }

    /// A sprite from the colour at each position, of which the low four bits count, or `None`
    /// where it is transparent.
    pub fn from_fn(size: Size, mut colour: impl FnMut(Point) -> Option<u8>) -> Result<Self, Error> {
        Bitmap::from_fn(size, |at| Index(masked::byte(colour(at)))).map(Self)
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// The far memory that its pixels take.
    pub fn bytes(&self) -> u32 {
        self.0.bytes()
    }

    /// The sprite in the 16 indices from `bank * 16` on. The bank's low four bits count.
    #[inline]
    pub fn in_bank(&self, bank: u8) -> Banked<'_> {
        Banked { pixels: Pixels::Whole(&self.0), bank }
    }
}

impl<'a> Banked<'a> {
    /// The pixels that are in a rectangle, as for [`View::part`].
    #[inline]
    #[must_use]
    pub fn part(self, area: Rect) -> Self {
        Self { pixels: Pixels::Part(self.view().part(area)), ..self }
    }

    #[inline]
    fn view(&self) -> View<'a> {
        match self.pixels {
            Pixels::Whole(bitmap) => bitmap.view(),
            Pixels::Part(view) => view,
        }
    }
}

impl Draw for Masked {
    fn bounds(&self, at: Point) -> Rect {
        self.0.area().rect_at(at)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        surface.blit_picture(&self.0, Place::new(at), Loop::MASKED);
    }

    fn picture(&self) -> Option<&Picture<Index>> {
        Some(&self.0)
    }
}

impl Draw for MaskedView<'_> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.0.size())
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        surface.blit(&self.0, Place::new(at), Loop::MASKED);
    }
}

impl Draw for Banked<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.view().bounds(at)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        let (at, inner) = (Place::new(at), Loop::masked16(self.bank));
        match &self.pixels {
            Pixels::Whole(bitmap) => surface.blit_picture(&bitmap.0, at, inner),
            Pixels::Part(view) => surface.blit(&view.0, at, inner),
        }
    }
}
