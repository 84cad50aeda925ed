//! Sprites that cut a hole with a mask and put their colours in it. They read what they draw on,
//! so they are at their best in a back buffer.

use blit13_formats::Store;

use super::bitmap::{check_length, points};
use super::{Bitmap, View};
use crate::colour::{Index, Rgb565};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Point, Rect, Size};
use crate::surface::{Band, Draw, Route, Source, Surface};
use crate::sys::{Embedded, loops};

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
    /// It has the size and the pitch of hi-colour, but holds each row of the mask and then the
    /// same row of the colours.
    Bitmap<Rgb565>,
);

/// All or part of a [`Masked`] sheet.
#[derive(Clone, Copy, Debug)]
pub struct MaskedView<'a>(Source<'a>);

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
    source: Source<'a>,
    bank: u8,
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
        let mut rows = Bitmap::new(size)?;
        let block = &mut rows.block;
        let (both, route) = (Size::new(size.width * 2, size.height), Route::to_ram(block.size()));
        let mut surface = Surface::new(block.target(both.width), 0, Extent::new(both), route);
        if mask.source().has_margin() {
            surface.fill(Rect::at(Point::ZERO, size), Index(0xFF));
        }
        surface.draw(&mask, Point::ZERO);
        surface.draw(&colours, Point::new(size.width as i16, 0));
        Ok(Self(rows))
    }

    /// From each row of the mask, followed by the same row of the colours.
    #[doc(hidden)]
    pub const fn embedded(rows: Embedded) -> Self {
        Self(Bitmap::embedded(rows))
    }

    /// A sprite from the colour at each position, or `None` where it is transparent.
    pub fn from_fn(
        size: Size,
        mut colour: impl FnMut(Point) -> Option<Index>,
    ) -> Result<Self, Error> {
        let mut rows = Bitmap::new(size)?;
        let block = &mut rows.block;
        for at in points(size) {
            let mask = at.y as u32 * u32::from(size.width) * 2 + at.x as u32;
            match colour(at) {
                Some(Index(index)) => block.set(mask + u32::from(size.width), index),
                None => block.set(mask, 0xFF),
            }
        }
        Ok(Self(rows))
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        self.0.bytes()
    }

    /// The pixels that are in a rectangle, as for [`View::part`].
    #[inline]
    pub fn part(&self, area: Rect) -> MaskedView<'_> {
        MaskedView(self.view().0.part::<Index>(area))
    }

    #[inline(always)]
    fn view(&self) -> MaskedView<'_> {
        MaskedView(self.0.view().source())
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

    /// From a byte a pixel: 0 if it is transparent, or else F0h plus its colour.
    #[doc(hidden)]
    pub const fn embedded(pixels: Embedded) -> Self {
        Self(Bitmap::embedded(pixels))
    }

    /// A sprite from the colour at each position, of which the low four bits count, or `None`
    /// where it is transparent.
    pub fn from_fn(size: Size, mut colour: impl FnMut(Point) -> Option<u8>) -> Result<Self, Error> {
        // A pixel's mask and colour share its byte: no larger, and any column is a whole byte.
        Bitmap::from_fn(size, |at| Index(colour(at).map_or(0, |colour| 0xF0 | colour))).map(Self)
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        self.0.bytes()
    }

    /// The sprite in the 16 indices from `bank * 16` on. The bank's low four bits count.
    #[inline]
    pub fn in_bank(&self, bank: u8) -> Banked<'_> {
        Banked { source: self.0.view().source(), bank }
    }
}

impl Banked<'_> {
    /// The pixels that are in a rectangle, as for [`View::part`].
    #[inline]
    #[must_use]
    pub fn part(self, area: Rect) -> Self {
        Self { source: self.source.part::<Index>(area), ..self }
    }
}

impl Draw for Masked {
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, Extent::new(self.size()))
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        self.0.blit::<Index>(band, at, loops::MASKED);
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}

impl Draw for MaskedView<'_> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.0.size)
    }

    #[inline]
    fn paint(&self, band: &mut Band, at: Place) {
        self.0.blit::<Index>(band, at, loops::MASKED);
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}

impl Draw for Banked<'_> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.source.size)
    }

    #[inline]
    fn paint(&self, band: &mut Band, at: Place) {
        self.source.blit::<Index>(band, at, loops::masked16(self.bank));
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}
