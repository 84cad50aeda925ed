//! The surface, and what can be drawn on it.

use super::kernels::{Band, Canvas, Picture};
use super::{Pages, Paint, Primitive};
use crate::colour::{Index, Pixel};
use crate::geometry::{Place, Point, Rect, Window};

/// Something that [`Surface::draw`] can draw on pixels of type `P`.
///
/// Make one of your own from other draws, or from [`Surface::paint_spans`]. The surface clips each
/// of those, so it works on any surface, in a [`TileMap`](crate::sprite::TileMap) and with a
/// [`Backdrop`](crate::sprite::Backdrop).
///
/// ```
/// use blit13::prelude::*;
///
/// struct HealthBar(i16);
///
/// impl Draw for HealthBar {
///     fn bounds(&self, at: Point) -> Rect {
///         Rect::at(at, Size::new(22, 4))
///     }
///
///     fn paint(&self, surface: &mut Surface, at: Point) {
///         surface.outline(self.bounds(at), Index(15));
///         surface.fill(Rect::new(1, 1, 1 + self.0.min(20), 3).moved(at), Index(4));
///     }
/// }
///
/// let mut picture = Bitmap::new(Size::new(8, 8))?;
/// picture.surface().draw(&HealthBar(9), Point::new(-5, 0));
/// assert_eq!(picture.pixel(Point::new(4, 1)), Some(Index(4)));
/// # Ok::<(), Error>(())
/// ```
pub trait Draw<P: Pixel = Index> {
    /// The rectangle that it stays within when it is drawn at a point. A backdrop saves just that.
    fn bounds(&self, at: Point) -> Rect;

    /// Draws it at a point. One draw may call this several times, with parts of the surface.
    fn paint(&self, surface: &mut Surface<P>, at: Point);

    /// The picture whose bounds it has, if it is one.
    #[doc(hidden)]
    fn picture(&self) -> Option<&Picture<P>> {
        None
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
#[repr(C)] // The canvas comes first, so that handing it on takes no addition.
pub struct Surface<'a, P: Pixel = Index> {
    pub(super) canvas: Canvas<'a, P>,
    /// The owner of its pixels, if the canvas lacks them.
    pub(super) pages: Option<&'a mut (dyn Pages<P> + 'static)>,
    /// [`Self::in_parts`], unless it can never be out of reach. So a program that draws only on the
    /// screen has no code for that.
    cutter: Cutter<P>,
}

type Cutter<P> = fn(&mut Surface<P>, &Window, &dyn Paint<P>, &Primitive<P>);

impl<'a, P: Pixel> Surface<'a, P> {
    pub(crate) fn new(canvas: Canvas<'a, P>) -> Self {
        Self {
            canvas,
            pages: None,
            cutter: |surface, area, paint, kind| surface.in_parts(area, paint, kind),
        }
    }

    /// One for a canvas that one segment reaches.
    pub(crate) fn in_reach(canvas: Canvas<'a, P>) -> Self {
        Self { canvas, pages: None, cutter: |_, _, _, _| {} }
    }

    pub(crate) fn paged(pages: &'a mut (dyn Pages<P> + 'static), whole: &Window) -> Self {
        Self { pages: Some(pages), ..Self::new(Canvas::without_pixels(whole)) }
    }

    /// The rectangle of all its pixels.
    pub fn bounds(&self) -> Rect {
        self.canvas.whole().rect()
    }

    /// The clip window.
    pub fn clip(&self) -> Rect {
        let Window { left, top, right, bottom } = *self.window();
        Rect::new(left as i16, top as i16, right as i16, bottom as i16)
    }

    /// Keeps all drawing within the part of a rectangle that is on the surface.
    pub fn set_clip(&mut self, window: Rect) {
        self.canvas.set_window(&Window::new(window));
    }

    /// Opens the clip window to the whole surface.
    pub fn reset_clip(&mut self) {
        self.canvas.set_window(&Window::POINTS);
    }

    /// Draws a bitmap, a sprite or anything else with its top left corner, or hot spot, at a point.
    #[inline]
    pub fn draw(&mut self, shape: &(impl Draw<P> + ?Sized), at: Point) {
        shape.paint(self, at);
    }

    pub(crate) fn window(&self) -> &Window {
        self.canvas.window()
    }

    pub(crate) fn set_window(&mut self, window: &Window) {
        self.canvas.set_window(window);
    }

    pub(super) fn pages(&mut self) -> Option<&mut (dyn Pages<P> + 'static)> {
        self.pages.as_deref_mut()
    }

    /// Has what shows of an area painted, on surfaces that need no more cutting or marking. So many
    /// draws can share that work.
    pub(crate) fn in_bands(&mut self, area: &Window, paint: &impl Fn(&mut Surface<P>)) {
        self.in_bands_as(area, paint, &Primitive::Other);
    }

    /// The same for a draw of some kind.
    #[inline(never)]
    pub(crate) fn in_bands_as(&mut self, area: &Window, paint: &dyn Paint<P>, kind: &Primitive<P>) {
        if !self.canvas.is_in_reach() {
            (self.cutter)(self, area, paint, kind);
        } else if let Some(part) = self.canvas.part(area) {
            paint.on(&mut Surface::in_reach(part));
        }
    }

    #[inline(never)]
    fn in_parts(&mut self, area: &Window, paint: &dyn Paint<P>, kind: &Primitive<P>) {
        let Some(area) = self.window().clip(area) else { return };
        match self.pages() {
            Some(pages) => pages.paint(&area, paint, kind),
            None => self.canvas.each_band(&area, |band| paint.on(&mut Surface::in_reach(band))),
        }
    }

    /// The same, for a draw that its canvas has refused.
    pub(super) fn cut_up(&mut self, area: &Window, paint: &impl Fn(&mut Surface<P>)) {
        self.cut_up_as(area, paint, &Primitive::Other);
    }

    pub(super) fn cut_up_as(
        &mut self,
        area: &Window,
        paint: &impl Fn(&mut Surface<P>),
        kind: &Primitive<P>,
    ) {
        (self.cutter)(self, area, paint, kind);
    }

    /// Has some draws made that stay within an area, which is cut up once for them all if it must be.
    pub(crate) fn together(&mut self, area: impl Fn() -> Window, paint: &impl Fn(&mut Surface<P>)) {
        if self.canvas.is_in_reach() { paint(self) } else { self.cut_up(&area(), paint) }
    }

    /// Has some draws made, which give the area that they have changed. That is marked once for them all.
    #[inline]
    pub(crate) fn marking_once(&mut self, paint: impl FnOnce(&mut Self) -> Window) {
        let (dirty, area) = (self.canvas.untrack(), paint(self));
        if let Some(dirty) = dirty {
            self.canvas.track(dirty);
            self.canvas.mark(&area);
        }
    }

    /// Has a glyph or a polygon painted. Its area is worked out only if the surface needs it.
    #[inline]
    pub(crate) fn trace(&mut self, area: impl FnOnce() -> Window, paint: impl Fn(&mut Band<P>)) {
        self.trace_as(|| Primitive::Other, area, paint);
    }

    /// The same for a draw of some kind.
    #[inline]
    pub(crate) fn trace_as<'k>(
        &mut self,
        kind: impl FnOnce() -> Primitive<'k, P>,
        area: impl FnOnce() -> Window,
        paint: impl Fn(&mut Band<P>),
    ) {
        match self.canvas.band(area) {
            Ok(band) => paint(band),
            Err(area) => self.trace_in_bands(&area, &{ paint }, &kind()),
        }
    }

    #[inline(never)]
    fn trace_in_bands(&mut self, area: &Window, paint: &dyn Fn(&mut Band<P>), kind: &Primitive<P>) {
        self.cut_up_as(area, &|surface| _ = surface.canvas.band(|| *area).map(paint), kind);
    }

    /// Fills the clip window.
    pub fn clear(&mut self, colour: P) {
        self.fill(self.clip(), colour);
    }

    /// Fills a rectangle.
    #[inline]
    pub fn fill(&mut self, area: Rect, colour: P) {
        if !self.canvas.fill(&area, colour) {
            self.fill_in_parts(area.corner(), area.end(), colour);
        }
    }

    /// Draws the outermost pixels of a rectangle.
    #[inline]
    pub fn outline(&mut self, area: Rect, colour: P) {
        if !self.canvas.outline(&area, colour) {
            self.outline_in_parts(area.corner(), area.end(), colour);
        }
    }

    #[cold]
    fn fill_in_parts(&mut self, corner: Point, end: Point, colour: P) {
        let area = &Rect::between(corner, end);
        let fill = &|band: &mut Surface<P>| _ = band.canvas.fill(area, colour);
        self.cut_up_as(&Window::new(*area), fill, &Primitive::Fill(colour));
    }

    #[cold]
    fn outline_in_parts(&mut self, corner: Point, end: Point, colour: P) {
        let area = &Rect::between(corner, end);
        let outline = &|band: &mut Surface<P>| _ = band.canvas.outline(area, colour);
        self.cut_up_as(&Window::new(*area), outline, &Primitive::Outline(area, colour));
    }

    /// Draws a line, both ends included. It has the same pixels from either end.
    #[inline]
    pub fn line(&mut self, start: Point, end: Point, colour: P) {
        if !self.canvas.line(start, end, colour) {
            self.line_in_bands(start, end, colour);
        }
    }

    #[cold]
    fn line_in_bands(&mut self, start: Point, end: Point, colour: P) {
        let area = Window::around(Place::new(start), Place::new(end));
        let kind = &Primitive::Line(start, end, colour);
        self.cut_up_as(&area, &|band| band.line(start, end, colour), kind);
    }
}
