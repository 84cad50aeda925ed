//! Pixels to draw on: the screen, a back buffer or a bitmap, behind a clip window.

mod band;
mod changes;
mod layout;
mod paged;
mod pixels;
mod route;
mod saving;
mod source;
mod strip;

use core::marker::PhantomData;

use blit13_formats::Depth;

pub(crate) use band::Band;
pub(crate) use paged::Paged;
pub(crate) use route::Route;
pub(crate) use source::{Margin, Source, cut_pixels};
pub(crate) use strip::Strip;

use crate::colour::{Index, Pixel};
use crate::geometry::{Extent, Place, Point, Rect, Window};
use crate::sys::Target;

/// Something that [`Surface::draw`] can draw on pixels of type `P`.
///
/// Only this crate's types implement it, since the loops behind them check nothing.
pub trait Draw<P: Pixel = Index> {
    /// The rectangle that it stays within when it is drawn at a point.
    fn bounds(&self, at: Point) -> Rect
    where
        Self: Sized,
    {
        let (corner, size) = self.extent(Place::new(at));
        size.at(corner)
    }

    /// The same as a corner and a size, which take less code.
    #[doc(hidden)]
    fn extent(&self, at: Place) -> (Place, Extent);

    /// Draws what the band's window shows.
    #[doc(hidden)]
    fn paint(&self, band: &mut Band, at: Place);

    /// The same where the window holds all its extent, and a back buffer has noted that.
    #[doc(hidden)]
    #[inline(always)]
    fn paint_inside(&self, band: &mut Band, at: Place) {
        self.paint(band, at);
    }

    /// Whether painting notes its own changes in a back buffer, which saves clipping twice. If
    /// not, its whole extent is noted for it.
    #[doc(hidden)]
    #[inline(always)]
    fn notes_itself(&self) -> bool {
        false
    }
}

/// Borrowed pixels and a clip window. Nothing that is drawn leaves the window, wherever it is put.
///
/// ```
/// use blit13::prelude::*;
///
/// let mut picture = Bitmap::new(Size::new(8, 8))?;
/// let mut surface = picture.surface();
/// surface.set_clip(Rect::new(0, 0, 4, 8));
/// surface.line(Point::new(-100, -100), Point::new(100, 100), Index(15));
/// assert_eq!(surface.pixel(Point::new(3, 3)), Some(Index(15)));
/// assert_eq!(surface.pixel(Point::new(4, 4)), Some(Index(0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
#[repr(C)]
pub struct Surface<'a, P: Pixel = Index> {
    /// The whole surface, if it lies within one segment. Otherwise the route cuts it up.
    band: Band<'a>,
    route: Route<'a>,
    /// The pixels that exist. The clip window never leaves them.
    whole: Window,
    /// The band's origin, not wrapped. It is negative if the pixels start late enough.
    origin: i32,
    pixel: PhantomData<P>,
}

impl<'a, P: Pixel> Surface<'a, P> {
    /// A surface whose top left pixel is at an offset in the target.
    #[inline]
    pub(crate) fn new(target: Target<'a>, origin: u16, size: Extent, route: Route<'a>) -> Self {
        Self::of_window(target, origin.into(), Window::whole(size), route)
    }

    /// A surface that has only the pixels in a window. Pixel (0, 0) would be at the offset.
    #[inline]
    pub(crate) fn of_window(
        target: Target<'a>,
        origin: i32,
        whole: Window,
        route: Route<'a>,
    ) -> Self {
        let mut band = Band { target, origin: origin as u16, window: whole };
        if let Route::Tracked(marks) = route {
            band.target.note_in(Some(marks));
        }
        Self { band, route, whole, origin, pixel: PhantomData }
    }

    /// The rectangle of all its pixels.
    pub fn bounds(&self) -> Rect {
        self.whole.rect()
    }

    /// The clip window.
    pub fn clip(&self) -> Rect {
        self.band.window.rect()
    }

    /// Keeps all drawing within the part of a rectangle that is on the surface.
    pub fn set_clip(&mut self, window: Rect) {
        self.band.window = Window::new(window.intersection(self.bounds()));
    }

    /// Opens the clip window to the whole surface.
    pub fn reset_clip(&mut self) {
        self.band.window = self.whole;
    }

    /// Draws a bitmap, a sprite or anything else with its top left corner, or hot spot, at a point.
    #[inline(always)]
    pub fn draw(&mut self, shape: &impl Draw<P>, at: Point) {
        self.draw_at(shape, Place::new(at));
    }

    #[inline(always)]
    pub(crate) fn draw_at(&mut self, shape: &impl Draw<P>, at: Place) {
        match self.route {
            Route::Direct => {}
            Route::Tracked(_) if shape.notes_itself() => {}
            _ => return self.draw_routed(shape, at),
        }
        shape.paint(&mut self.band, at);
    }

    /// The one band that holds all its pixels, if there is one. What paints on it must note itself.
    #[inline(always)]
    pub(crate) fn whole_band(&mut self) -> Option<&mut Band<'a>> {
        matches!(self.route, Route::Direct | Route::Tracked(_)).then_some(&mut self.band)
    }

    #[inline(always)]
    pub(crate) fn whole(&self) -> &Window {
        &self.whole
    }

    /// The bytes from the start of the target to a pixel that exists.
    #[inline(always)]
    fn bytes_to(&self, at: Place) -> u32 {
        bytes_to(at, self.origin, &self.band, P::DEPTH)
    }

    #[inline(always)]
    pub(crate) fn window(&self) -> &Window {
        &self.band.window
    }
}

/// The bytes from the start of a band's target to a pixel, where pixel (0, 0) is at `origin`.
#[inline(always)]
fn bytes_to(at: Place, origin: i32, band: &Band, depth: Depth) -> u32 {
    (origin + at.y * i32::from(band.target.pitch()) + at.x * depth as i32) as u32
}
