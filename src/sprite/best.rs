//! The sprite that chooses its own form.

use blit13_formats::form::{Form, default_budget};

use super::compiled::Compiled;
use super::{Bitmap, Flip, Rle, View};
use crate::colour::Index;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Point, Size};
use crate::surface::{Band, Draw};
use crate::sys::{Code, Embedded, rarely};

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
#[repr(C)] // The data comes first, so that handing it on takes no addition.
pub struct Sprite {
    pub(super) data: Data,
    hot_spot: Place,
    size: Extent,
    /// Draws the data if it is not compiled. It is a pointer so that a program carries the loops of
    /// only those forms that it makes.
    paint_uncompiled: fn(&Self, &mut Band, Place),
}

#[derive(Debug)]
pub(super) enum Data {
    Compiled(Compiled),
    Rle(Rle),
    Keyed(Bitmap),
}

impl Sprite {
    /// A sprite from a bitmap or a part of one, with a budget of 8 bytes a pixel and 16 a row,
    /// plus 64.
    pub fn new<'a>(pixels: impl Into<View<'a>>) -> Result<Self, Error> {
        pixels.into().encode(|pixels| {
            Self::within(pixels, default_budget(pixels.size().width, pixels.size().height))
        })
    }

    /// A sprite that takes at most `budget` bytes of far memory.
    pub fn with_budget<'a>(pixels: impl Into<View<'a>>, budget: u32) -> Result<Self, Error> {
        pixels.into().encode(|pixels| Self::within(pixels, budget))
    }

    fn within(pixels: View, budget: u32) -> Result<Self, Error> {
        let form = Form::choose(&pixels.source().image::<Index>(), budget);
        let text = "A sprite needs a budget of at least $ bytes.";
        let form = form.map_err(|least| Error::with(ErrorKind::OutOfMemory, text, least))?;
        Self::in_form(pixels, form)
    }

    #[inline(never)]
    fn in_form(pixels: View, form: Form) -> Result<Self, Error> {
        if form == Form::Keyed {
            return pixels.to_bitmap().map(Self::keyed);
        }
        let (runs, has_columns) = (Rle::encode(pixels)?, form == Form::Compiled);
        if form != Form::Rle
            && let Some(code) = Code::compile(&pixels.source().image::<Index>(), has_columns)?
        {
            return Ok(Self::compiled(Compiled::new(runs, code, has_columns)));
        }
        Ok(Self::runs(runs))
    }

    const fn of(data: Data, size: Extent, paint_uncompiled: fn(&Self, &mut Band, Place)) -> Self {
        Self { data, hot_spot: Place::ZERO, size, paint_uncompiled }
    }

    const fn compiled(compiled: Compiled) -> Self {
        let size = compiled.runs.size;
        Self::of(Data::Compiled(compiled), size, |_, _, _| {})
    }

    const fn runs(runs: Rle) -> Self {
        let size = runs.size;
        Self::of(Data::Rle(runs), size, |sprite, band, corner| {
            if let Data::Rle(runs) = &sprite.data {
                runs.paint(band, corner);
            }
        })
    }

    const fn keyed(pixels: Bitmap) -> Self {
        let size = pixels.size;
        Self::of(Data::Keyed(pixels), size, |sprite, band, corner| {
            if let Data::Keyed(pixels) = &sprite.data {
                pixels.keyed().paint(band, corner);
            }
        })
    }

    #[doc(hidden)]
    pub const fn embedded_code(runs: Embedded, code: Embedded, has_columns: bool) -> Self {
        Self::compiled(Compiled::new(Rle::embedded(runs), code.code(), has_columns))
    }

    #[doc(hidden)]
    pub const fn embedded_runs(runs: Embedded) -> Self {
        Self::runs(Rle::embedded(runs))
    }

    #[doc(hidden)]
    pub const fn embedded_pixels(pixels: Embedded) -> Self {
        Self::keyed(Bitmap::embedded(pixels))
    }

    /// Moves the pixel that lands on the point where the sprite is drawn. It starts at the top left.
    #[must_use]
    pub const fn with_hot_spot(mut self, hot_spot: Point) -> Self {
        self.hot_spot = Place::new(hot_spot);
        self
    }

    /// A mirrored sprite in the same form, with the hot spot mirrored too. It draws as fast.
    pub fn flipped(&self, flip: Flip) -> Result<Self, Error> {
        let pixels = self.to_bitmap()?.flipped(flip)?;
        let hot_spot = flip.apply(self.hot_spot(), self.size());
        Ok(Self::in_form(pixels.view(), self.form())?.with_hot_spot(hot_spot))
    }

    /// Its pixels.
    pub fn to_bitmap(&self) -> Result<Bitmap, Error> {
        match &self.data {
            Data::Compiled(Compiled { runs, .. }) | Data::Rle(runs) => runs.to_bitmap(),
            Data::Keyed(bitmap) => bitmap.view().to_bitmap(),
        }
    }

    /// The pixel that lands on the point where it is drawn.
    pub fn hot_spot(&self) -> Point {
        Point::new(self.hot_spot.x as i16, self.hot_spot.y as i16)
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size.size()
    }

    /// How it is kept.
    pub fn form(&self) -> Form {
        match &self.data {
            Data::Compiled(Compiled { has_columns: true, .. }) => Form::Compiled,
            Data::Compiled(_) => Form::CompiledRows,
            Data::Rle(_) => Form::Rle,
            Data::Keyed(_) => Form::Keyed,
        }
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        match &self.data {
            Data::Compiled(compiled) => compiled.runs.bytes() + compiled.code.size(),
            Data::Rle(runs) => runs.bytes(),
            Data::Keyed(bitmap) => bitmap.bytes(),
        }
    }

    #[inline(never)]
    fn paint_noted(&self, band: &mut Band, corner: Place) {
        let at = corner + self.hot_spot;
        band.noted(corner, self.size, |band, _| self.paint(band, at));
    }

    #[inline(always)]
    pub(super) fn corner(&self, at: Place) -> Place {
        at - self.hot_spot
    }
}

impl Draw for Sprite {
    #[inline]
    fn extent(&self, at: Place) -> (Place, Extent) {
        (self.corner(at), self.size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        match &self.data {
            Data::Compiled(compiled) => {
                let corner = self.corner(at);
                compiled.paint(band, corner, |band| self.paint_noted(band, corner));
            }
            _ => {
                rarely();
                let corner = self.corner(at);
                if !band.window.misses(corner, &self.size) {
                    (self.paint_uncompiled)(self, band, corner);
                }
            }
        }
    }

    #[inline(always)]
    fn paint_inside(&self, band: &mut Band, at: Place) {
        match &self.data {
            Data::Compiled(compiled) if compiled.suits(band) => {
                compiled.run_whole(band, self.corner(at))
            }
            _ => {
                rarely();
                self.paint(band, at);
            }
        }
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}
