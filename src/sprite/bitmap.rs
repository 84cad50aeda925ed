//! Plain pixels in far memory.

use core::marker::PhantomData;

use blit13_formats::{MAX_SIDE, Output, REACH};

use super::{Keyed, View};
use crate::colour::{Index, Pixel};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Point, Rect, Size, Visible, Window};
use crate::surface::{Band, Draw, Margin, Route, Source, Surface, cut_pixels};
use crate::sys::loops::{self, Loop};
use crate::sys::{Area, Blit, Block, Embedded, Far, Target, rarely, reread};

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
pub struct Bitmap<P: Pixel = Index> {
    pub(super) block: Block,
    pub(super) size: Extent,
    /// See [`Source::is_simple`].
    is_simple: bool,
    pixel: PhantomData<P>,
}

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

/// The bytes in a picture that is within the limit.
#[inline(always)]
fn bytes_for(size: Size, pixel_bytes: u32) -> Result<u32, Error> {
    if size.width > MAX_SIDE || size.height > MAX_SIDE {
        let text = "A picture of #x# pixels is too large: the limit is 4096 each way.";
        return Err(Error::with_pair(ErrorKind::BadInput, text, size.width, size.height));
    }
    Ok(size.area() * pixel_bytes)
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
    /// A bitmap of zeros, at most [`MAX_SIDE`] each way.
    pub fn new(size: Size) -> Result<Self, Error> {
        Ok(Self::in_block(Block::new(bytes_for(size, P::DEPTH as u32)?)?, size))
    }

    /// The same with whatever pixels the memory held, for a caller that fills them all.
    #[inline(always)]
    pub(crate) fn uncleared(size: Size) -> Result<Self, Error> {
        Ok(Self::in_block(Block::uncleared(bytes_for(size, P::DEPTH as u32)?)?, size))
    }

    #[doc(hidden)]
    pub const fn embedded(pixels: Embedded) -> Self {
        Self::in_block(pixels.block(), Size::new(pixels.width, pixels.height))
    }

    #[inline(always)]
    const fn in_block(block: Block, size: Size) -> Self {
        let is_simple = Source::is_simple(size.area() * P::DEPTH as u32);
        Self { block, size: Extent::new(size), is_simple, pixel: PhantomData }
    }

    /// A bitmap from its rows, low byte first.
    pub fn from_bytes(size: Size, bytes: &[u8]) -> Result<Self, Error> {
        check_length(bytes, size.area().saturating_mul(P::DEPTH.bytes().into()))?;
        let mut bitmap = Self::uncleared(size)?;
        bitmap.block.set_and_copy(0, &[], &Far::near(bytes), 0, bytes.len() as u32);
        Ok(bitmap)
    }

    /// A bitmap from the colour at each position.
    pub fn from_fn(size: Size, mut colour: impl FnMut(Point) -> P) -> Result<Self, Error> {
        let mut bitmap = Self::new(size)?;
        let mut surface = bitmap.surface();
        points(size).for_each(|at| surface.set_pixel(at, colour(at)));
        Ok(bitmap)
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size.size()
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        self.block.size()
    }

    /// The whole of it, to draw on.
    #[inline]
    pub fn surface(&mut self) -> Surface<'_, P> {
        self.surface_by(Route::to_ram(self.block.size()))
    }

    /// The pixels that are in a rectangle, as a surface whose (0, 0) is the rectangle's corner. If
    /// that is left of the bitmap or above it, the surface's [`bounds`](Surface::bounds) start later.
    pub fn surface_of(&mut self, area: Rect) -> Surface<'_, P> {
        let shown = area.intersection(Rect::at(Point::ZERO, self.size()));
        let (first, end) = (shown.corner(), Point::new(shown.right, shown.bottom));
        let (first, end) = (first - area.corner(), end - area.corner());
        let mut whole = Rect::new(first.x, first.y, end.x, end.y);
        let (pitch, route) = (self.pitch(), Route::to_ram(self.block.size()));
        let bytes_to =
            |at: Point| i32::from(at.y) * i32::from(pitch) + i32::from(at.x) * P::DEPTH as i32;
        let (mut origin, mut skipped) = (bytes_to(area.corner()), 0);
        if whole.is_empty() {
            (whole, origin) = (Rect::default(), 0);
        } else if let Route::Tall(_) = route {
            // A bitmap within one segment keeps its own offsets, right up to the end.
            skipped = bytes_to(shown.corner()) & !15;
        }
        let target = self.block.target(pitch).into_rest(skipped as u32);
        Surface::of_window(target, origin - skipped, Window::new(whole), route)
    }

    /// Its rows, which have no gap between them.
    #[inline(always)]
    pub(crate) fn target(&mut self) -> Target<'_> {
        self.block.target(self.pitch())
    }

    #[inline]
    pub(crate) fn surface_by<'a>(&'a mut self, route: Route<'a>) -> Surface<'a, P> {
        let size = self.size;
        Surface::new(self.target(), 0, size, route)
    }

    /// The whole of it, borrowed.
    #[inline(always)]
    pub fn view(&self) -> View<'_, P> {
        let Self { size, is_simple, .. } = *self;
        View::new(Source {
            far: self.block.far(),
            size,
            pitch: size.width * P::DEPTH as u32,
            margin: Margin::NONE,
            is_simple,
        })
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
        let mut copy = Self::uncleared(self.size())?;
        let (source, Extent { width, height }) = (self.view().source(), self.size);
        let down = flip != Flip::Horizontal;
        let mirror = loops::mirror(flip != Flip::Vertical, down, P::DEPTH);
        let mut whole = copy.target();
        let mut done = 0;
        while done < height && width > 0 {
            let rows = (height - done).min(REACH / source.pitch);
            let (mut target, offset) =
                whole.skip(if down { height - done - rows } else { done } * source.pitch);
            let to = Area { target: &mut target, offset, bytes: source.pitch, rows };
            mirror.run(Blit { to, from: source.skip::<P>(0, done), from_pitch: source.pitch });
            done += rows;
        }
        Ok(copy)
    }

    /// Blits it as pixels of type `Q`. Its own copy of the clipping saves describing the source.
    #[inline(always)]
    pub(super) fn blit<Q: Pixel>(&self, band: &mut Band, at: Place, inner_loop: Loop) {
        if self.is_simple {
            let pitch = || reread(&self.size.width) * P::DEPTH as u32;
            if let Some((visible, hidden)) = cut_pixels::<Q>(band, at, &self.size, pitch) {
                let to = band.area::<Q>(visible);
                inner_loop.run(Blit {
                    to,
                    from: self.block.far().skip(hidden),
                    from_pitch: pitch(),
                });
            }
        } else {
            self.blit_large::<Q>(band, at, inner_loop);
        }
    }

    #[cold]
    #[inline(never)]
    fn blit_large<Q: Pixel>(&self, band: &mut Band, at: Place, inner_loop: Loop) {
        self.view().source().blit::<Q>(band, at, inner_loop);
    }

    #[inline(always)]
    fn pitch(&self) -> u16 {
        self.size.width as u16 * P::DEPTH.bytes()
    }
}

impl<P: Pixel> Draw<P> for Bitmap<P> {
    #[inline]
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.size)
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        self.blit::<P>(band, at, loops::COPY);
    }

    #[inline(always)]
    fn paint_inside(&self, band: &mut Band, at: Place) {
        if !self.view().source().copy_inside::<P>(band, at) {
            rarely();
            self.paint(band, at);
        }
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Copies a rectangle into a new bitmap. The clip window hides none of it; any pixels that are
    /// off the surface come out as zeros.
    pub fn grab(&mut self, area: Rect) -> Result<Bitmap<P>, Error> {
        let (corner, size) = Window::new(area).extent();
        // A surface in bands may be a strip, which lacks some of its pixels.
        let has_them_all = self.whole_band().is_some() && self.whole().holds(corner, &size);
        if has_them_all && !area.is_empty() {
            let mut bitmap = Bitmap::uncleared(size.size())?;
            self.save(Visible::whole(corner, size), &mut bitmap.block, 0);
            return Ok(bitmap);
        }
        let mut bitmap = Bitmap::new(area.size())?;
        self.copy_out(area.corner(), &mut bitmap.surface());
        Ok(bitmap)
    }
}
