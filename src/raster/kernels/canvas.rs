//! Pixels in memory, behind a clip window.

use core::marker::PhantomData;

use blit13_formats::picture::tag;
use blit13_formats::{Depth, REACH, compiled};

use super::{Band, DirtyCells, Source, loops};
use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Window};
use crate::sys::{Far, Target};

/// The most bytes from a canvas's first pixel to its last, for it to be saved in one go.
const MOST_SAVED: u32 = REACH - 16;

/// Every pixel in its window lies within its target, unless it has none at all.
#[derive(Debug)]
#[repr(C)] // The prologue reads it.
pub struct Canvas<'a, P> {
    pub(super) band: Band<'a, P>,
    /// The clip window, in bytes.
    pub(super) edges: Window,
    /// The pixels that exist, in bytes. The clip window never leaves them.
    pub(super) limits: Window,
    /// The low word of the band's origin. A sprite's prologue adds it and the next as one dword.
    pub(super) short_origin: u16,
    /// All ones while there are dirty cells.
    tracking: u16,
    /// Where changes are marked, until everything has changed.
    pub(super) dirty: Option<&'a DirtyCells>,
    pub(super) door: loops::Door,
    pub(super) takes: Takes,
}

/// The tags of the pictures that each loop can take, so that one test covers canvas and picture.
#[derive(Debug, Default)]
pub(super) struct Takes {
    pub pixels: u32,
    pub runs: u32,
    /// Zero, or [`loops::takes_code`].
    pub code: u32,
    pub saved: u32,
    /// Whether it can be saved in one go, and its pixels start at (0, 0).
    pub restored: bool,
    /// Whether it has its pixels, in reach or not, so that a single row can be copied.
    pub rows: bool,
}

impl Takes {
    /// For a canvas that is in reach, and has so many bytes from its first pixel to its last.
    fn new<P: Pixel>(pitch: u16, span: u32) -> Self {
        let suits_code = P::DEPTH == Depth::Byte && pitch == compiled::PITCH;
        Self {
            pixels: tag::PIXELS.into(),
            runs: tag::RUNS.into(),
            code: if suits_code { loops::takes_code() } else { 0 },
            saved: if span <= MOST_SAVED { (tag::PIXELS | tag::RUNS).into() } else { 0 },
            restored: span <= MOST_SAVED,
            rows: true,
        }
    }
}

fn in_bytes<P: Pixel>(window: &Window) -> Window {
    let depth = P::DEPTH as i32;
    Window { left: window.left * depth, right: window.right * depth, ..*window }
}

impl<'a, P: Pixel> Canvas<'a, P> {
    /// The pixels in a window, where pixel (0, 0) would be at an offset in the target. If the target
    /// lacks any of them, the canvas has none.
    pub fn new(target: Target<'a>, origin: i32, whole: &Window) -> Self {
        let mut canvas = Self::without_pixels(whole);
        (canvas.band.target, canvas.band.origin) = (target, origin);
        canvas.settle();
        canvas
    }

    /// The same for a size of pixels that start the target, which takes fewer checks. If one
    /// segment does not reach the target, the canvas has none.
    #[inline(never)]
    pub fn small(target: Target<'a>, Extent { width, height }: Extent) -> Self {
        let (pitch, size) = (u32::from(target.pitch()), target.size());
        let is_there = (width | height) <= 0x7FFF && width * P::DEPTH as u32 <= pitch;
        let is_there = is_there && height * pitch <= size && size <= REACH;
        let whole = Window::whole(Extent { width, height: if is_there { height } else { 0 } });
        let mut canvas = Self::without_pixels(&whole);
        (canvas.takes, canvas.band.target) = (Takes::new::<P>(pitch as u16, size), target);
        canvas
    }

    /// Just a clip window, for pixels that are elsewhere.
    #[inline(never)]
    pub fn without_pixels(whole: &Window) -> Self {
        let band = Band { target: Target::none(), origin: 0, window: *whole, pixel: PhantomData };
        let (edges, door) = (in_bytes::<P>(whole), loops::Door::new());
        let takes = Takes::default();
        Self { band, edges, limits: edges, short_origin: 0, tracking: 0, dirty: None, door, takes }
    }

    /// Checks the memory, starts the segment at the first pixel, and sees what can draw there.
    #[inline(never)]
    fn settle(&mut self) {
        let (Window { left, top, right, bottom }, band) = (self.limits, &mut self.band);
        let (pitch, first) = (u32::from(band.target.pitch()), band.offset(band.window.left, top));
        let (bytes, gaps) = ((right - left) as u32, (bottom - top - 1) as u32);
        let span = gaps.wrapping_mul(pitch).wrapping_add(bytes);
        if self.limits.is_empty() {
            return;
        }
        let ends = (band.window.right | bottom) << 1;
        let is_there = (left | top | right | bottom | ends) as u32 <= 0xFFFF && bytes <= pitch;
        if !is_there || first.saturating_add(span) > band.target.size() {
            debug_assert!(false, "a canvas is larger than its memory");
            (band.window.bottom, self.edges.bottom, self.limits.bottom) = (top, top, top);
            return;
        }
        band.target.advance(first & !15);
        band.origin -= (first & !15) as i32;
        self.short_origin = band.origin as u16;
        self.takes.rows = bytes <= REACH;
        if first % 16 + span <= 0x1_0000 {
            self.takes = Takes::new::<P>(band.target.pitch(), span);
            self.takes.restored &= left | top == 0;
        }
    }

    /// Marks each change from now on, if the dirty cells cover it.
    pub fn track(&mut self, dirty: &'a DirtyCells) {
        let Window { right, bottom, .. } = self.limits;
        if right <= DirtyCells::WIDTH as i32 && bottom <= DirtyCells::HEIGHT as i32 {
            (self.dirty, self.tracking) = (Some(dirty), u16::MAX);
        }
    }

    /// Stops marking changes, and gives the dirty cells if it did.
    pub fn untrack(&mut self) -> Option<&'a DirtyCells> {
        self.tracking = 0;
        self.dirty.take()
    }

    /// Its memory, from the paragraph of its first pixel.
    pub fn far(&self) -> Far<'_> {
        self.band.target.far()
    }

    pub fn whole(&self) -> Window {
        let Window { left, right, .. } = self.limits;
        let shift = P::DEPTH.bytes().ilog2();
        Window { left: left >> shift, right: right >> shift, ..self.limits }
    }

    pub fn window(&self) -> &Window {
        &self.band.window
    }

    /// Moves the clip window to what exists of another.
    pub fn set_window(&mut self, window: &Window) {
        self.band.window = self.whole().clip(window).unwrap_or(Window::EMPTY);
        self.edges = in_bytes::<P>(&self.band.window);
    }

    /// Whether one segment reaches all its pixels.
    pub fn is_in_reach(&self) -> bool {
        self.takes.pixels != 0
    }

    fn is_tracked(&self) -> bool {
        P::DEPTH == Depth::Byte && self.dirty.is_some()
    }

    /// Notes that what shows of an area has changed.
    pub fn mark(&mut self, area: &Window) {
        if self.is_tracked()
            && let Some(shown) = self.band.window.clip(area)
        {
            loops::mark(self, &shown);
        }
    }

    /// Lends itself to draw within an area. If it is not in reach, it gives the area back.
    #[inline]
    pub fn band(&mut self, area: impl FnOnce() -> Window) -> Result<&mut Band<'a, P>, Window> {
        if !self.is_in_reach() || self.is_tracked() {
            let area = area();
            if !self.is_in_reach() {
                return Err(area);
            }
            self.mark(&area);
        }
        Ok(&mut self.band)
    }

    /// Marks what shows of an area, and lends it as a canvas that takes the same pictures.
    #[inline]
    pub fn part(&mut self, area: &Window) -> Option<Canvas<'_, P>> {
        let mut part = Canvas::without_pixels(&self.band.window.clip(area)?);
        self.mark(area);
        part.takes = Takes { restored: false, ..self.takes };
        (part.band.origin, part.short_origin) = (self.band.origin, self.short_origin);
        part.band.target = self.band.target.lend();
        Some(part)
    }

    /// Hands over what shows of an area as canvases that are in reach.
    pub fn each_band(&mut self, area: &Window, mut paint: impl FnMut(Canvas<P>)) {
        let Some(mut rest) = self.band.window.clip(area) else { return };
        self.mark(&rest);
        let rows = (MOST_SAVED / u32::from(self.band.target.pitch()).max(1)).max(1) as i32;
        while rest.top < rest.bottom {
            let band = Window { bottom: rest.bottom.min(rest.top + rows), ..rest };
            paint(Canvas::new(self.band.target.lend(), self.band.origin, &band));
            rest.top = band.bottom;
        }
    }

    /// Hands over the offset and the bytes of each row of the clip window, or of all of them at
    /// once if they have no gap between them.
    pub fn each_stretch<E>(
        &mut self,
        mut visit: impl FnMut(&mut Target, u32, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.edges.is_empty() {
            return Ok(());
        }
        let (mut at, size) =
            (self.band.offset(self.band.window.left, self.edges.top), self.edges.size());
        let pitch = u32::from(self.band.target.pitch());
        let (bytes, rows) =
            if size.width == pitch { (pitch * size.height, 1) } else { (size.width, size.height) };
        for _ in 0..rows {
            visit(&mut self.band.target, at, bytes)?;
            at += pitch;
        }
        Ok(())
    }

    /// Its pixels in an area that it has, each at its own place.
    pub fn source(&self, area: &Window) -> Source<'_, P> {
        let far = self.far().skip(self.band.offset(area.left, area.top));
        Source::new(far, area, self.band.target.pitch().into())
    }

    #[inline]
    pub fn pixel(&self, at: Place) -> Option<P> {
        loops::pixel(self, at)
    }

    /// It gives `false` if it lacks its pixels.
    #[inline]
    pub fn set_pixel(&mut self, at: Place, colour: P) -> bool {
        self.takes.rows.then(|| loops::set_pixel(self, at, colour)).is_some()
    }
}
