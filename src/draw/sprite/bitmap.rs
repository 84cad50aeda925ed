//! Plain pixels in far memory.

use super::{Keyed, View};
use crate::colour::{Index, Pixel};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Place, Point, Rect, Size, Window};
use crate::raster::kernels::Picture;
use crate::raster::{Draw, Surface};
use crate::sys::Embedded;

/// A rectangle of pixels, to draw and to draw on. Drawn as it is, it is opaque.
///
/// ```
/// use blit13::prelude::*;
///
/// let sheet = Bitmap::from_bytes(Size::new(4, 1), &[1, 0, 3, 4])?;
/// let mut picture = Bitmap::<Index>::new(Size::new(3, 1))?;
/// let mut surface = picture.surface();
/// surface.clear(Index(9));
/// surface.draw(&sheet.part(Rect::new(1, 0, 3, 1)).keyed(), Point::new(1, 0));
///
/// let mut row = [0; 3];
/// surface.read_row(Point::ZERO, &mut row);
/// assert_eq!(row, [9, 9, 3]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Bitmap<P: Pixel = Index>(pub(crate) Picture<P>);

/// A way to mirror a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    /// Left and right change places.
    Horizontal,
    /// Top and bottom change places.
    Vertical,
    /// Both: half a turn.
    Both,
}

impl Flip {
    /// Where a point in a picture ends up.
    pub(crate) fn apply(self, point: Point, size: Size) -> Point {
        let mirrored = Point::new(size.width as i16 - 1, size.height as i16 - 1) - point;
        match self {
            Self::Horizontal => Point::new(mirrored.x, point.y),
            Self::Vertical => Point::new(point.x, mirrored.y),
            Self::Both => mirrored,
        }
    }
}

/// Checks that data is as long as its stated size needs.
pub(super) fn check_length(data: &[u8], wanted: u32) -> Result<(), Error> {
    let text = "A picture's data does not match its size, which needs $ bytes.";
    if data.len() == wanted as usize {
        Ok(())
    } else {
        Err(Error::with(ErrorKind::BadInput, text, wanted))
    }
}

/// Each position in a picture, row by row.
pub(super) fn points(size: Size) -> impl Iterator<Item = Point> {
    (0..size.height as i16).flat_map(move |y| (0..size.width as i16).map(move |x| Point::new(x, y)))
}

impl<P: Pixel> Bitmap<P> {
    /// A bitmap of zeros, at most [`MAX_SIDE`](super::MAX_SIDE) each way.
    pub fn new(size: Size) -> Result<Self, Error> {
        Picture::pixels(size, 1, true).map(Self)
    }

    /// The same with whatever pixels the memory held, for a caller that fills them all.
    pub(crate) fn uncleared(size: Size) -> Result<Self, Error> {
        Picture::pixels(size, 1, false).map(Self)
    }

    #[doc(hidden)]
    pub const fn embedded(pixels: Embedded) -> Self {
        Self(Picture::embedded(pixels))
    }

    /// A bitmap from its rows, low byte first.
    pub fn from_bytes(size: Size, bytes: &[u8]) -> Result<Self, Error> {
        check_length(bytes, size.area().saturating_mul(P::DEPTH.bytes().into()))?;
        Picture::from_bytes(size, bytes).map(Self)
    }

    /// A bitmap from the colour at each position.
    pub fn from_fn(size: Size, colour: impl FnMut(Point) -> P) -> Result<Self, Error> {
        let mut bitmap = Self::uncleared(size)?;
        bitmap.surface().paint_pixels(Rect::at(Point::ZERO, size), colour);
        Ok(bitmap)
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// The far memory that its pixels take.
    pub fn bytes(&self) -> u32 {
        self.0.bytes()
    }

    /// Reads one pixel, if it has it.
    pub fn pixel(&self, at: Point) -> Option<P> {
        self.view().pixel(at)
    }

    /// Reads a row of pixels, as [`View::read_row`] does.
    pub fn read_row(&self, at: Point, bytes: &mut [u8]) {
        self.view().read_row(at, bytes);
    }

    /// The whole of it, to draw on.
    pub fn surface(&mut self) -> Surface<'_, P> {
        Surface::new(self.0.canvas(0))
    }

    /// The pixels that are in a rectangle, as a surface whose (0, 0) is the rectangle's corner. If
    /// that is left of the bitmap or above it, the surface's [`bounds`](Surface::bounds) start later.
    pub fn surface_of(&mut self, area: Rect) -> Surface<'_, P> {
        Surface::new(self.0.canvas_of(&Window::new(area)))
    }

    /// The whole of it, borrowed.
    #[inline]
    pub fn view(&self) -> View<'_, P> {
        View(self.0.source_at_corner())
    }

    /// The pixels that are in a rectangle. See [`View::part`].
    #[inline]
    pub fn part(&self, area: Rect) -> View<'_, P> {
        self.view().part(area)
    }

    /// The same pixels with [`Pixel::KEY`] transparent.
    #[inline]
    pub fn keyed(&self) -> Keyed<'_, P> {
        self.view().keyed()
    }

    /// A mirrored copy.
    pub fn flipped(&self, flip: Flip) -> Result<Self, Error> {
        self.0.mirrored([flip != Flip::Vertical, flip != Flip::Horizontal]).map(Self)
    }
}

impl<P: Pixel> Draw<P> for Bitmap<P> {
    fn bounds(&self, at: Point) -> Rect {
        self.0.area().rect_at(at)
    }

    #[inline]
    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        surface.copy(&self.0, Place::new(at));
    }

    fn picture(&self) -> Option<&Picture<P>> {
        Some(&self.0)
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Copies a rectangle into a new bitmap. The clip window hides none of it; any pixels that are
    /// off the surface come out as zeros.
    pub fn grab(&mut self, area: Rect) -> Result<Bitmap<P>, Error> {
        self.copy_of(&area).map(Bitmap)
    }
}
