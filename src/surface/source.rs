//! Pixels to copy from, and the clipping that all blits share.

use blit13_formats::{Image, REACH};

use super::{Band, Draw};
use crate::colour::Pixel;
use crate::geometry::{Extent, Fit, Place, Rect, Size, Visible, Window};
use crate::sys::loops::{self, Loop};
use crate::sys::{Blit, Far};

/// Rows of pixels in far memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub far: Far<'a>,
    pub size: Extent,
    pub pitch: u32,
    /// Whether there are pixels, and one segment register reaches them all.
    pub is_simple: bool,
}

/// What a blit hands its visible pixels to. On DOS it is always a [`Loop`], so that a program has
/// one copy of the clipping. On the host, a loop that borrows a table is a closure.
pub(crate) trait InnerLoop: Copy {
    fn run(self, blit: Blit);
}

impl InnerLoop for Loop {
    #[inline(always)]
    fn run(self, blit: Blit) {
        Loop::run(self, blit);
    }
}

impl<F: Fn(Blit) + Copy> InnerLoop for F {
    fn run(self, blit: Blit) {
        self(blit);
    }
}

impl<'a> Source<'a> {
    /// Rows that all lie within `bytes` of the first.
    #[inline(always)]
    pub fn new(far: Far<'a>, size: Extent, pitch: u32, bytes: u32) -> Self {
        Self { far, size, pitch, is_simple: bytes.wrapping_sub(1) < REACH }
    }

    /// The pixels that are in a rectangle.
    #[inline(never)]
    pub fn part<P: Pixel>(self, area: Rect) -> Self {
        let area = area.intersection(Window::whole(self.size).rect());
        if area.is_empty() {
            return Self { size: Extent { width: 0, height: 0 }, is_simple: false, ..self };
        }
        Self {
            far: self.skip::<P>(area.left as u32, area.top as u32),
            size: Extent::new(area.size()),
            ..self
        }
    }

    pub fn image<P: Pixel>(self) -> Image<Far<'a>> {
        let Size { width, height } = self.size.size();
        Image { bytes: self.far, depth: P::DEPTH, width, height, pitch: self.pitch as u16 }
    }

    #[inline(always)]
    pub fn skip<P: Pixel>(&self, columns: u32, rows: u32) -> Far<'a> {
        self.far.skip(rows * self.pitch + columns * P::DEPTH as u32)
    }

    /// Clips the pixels and hands what shows to an inner loop.
    #[inline(never)]
    pub fn blit<P: Pixel>(&self, band: &mut Band, at: Place, inner_loop: impl InnerLoop) {
        match band.window.fit_columns(at, self.size) {
            Fit::Outside => {}
            _ if !self.is_simple => self.blit_in_parts::<P>(band, at, inner_loop),
            Fit::Inside => {
                self.blit_visible::<P>(band, band.window.clip_rows(at, self.size), inner_loop)
            }
            Fit::Cut => self.blit_part::<P>(band, at, inner_loop),
        }
    }

    #[inline(never)]
    fn blit_part<P: Pixel>(&self, band: &mut Band, at: Place, inner_loop: impl InnerLoop) {
        self.blit_visible::<P>(band, band.window.clip(at, self.size), inner_loop);
    }

    /// Blits what shows of pixels that one segment register reaches.
    #[inline(always)]
    pub fn blit_visible<P: Pixel>(
        &self,
        band: &mut Band,
        visible: Option<Visible>,
        inner_loop: impl InnerLoop,
    ) {
        if let Some(visible) = visible {
            let from = self.skip::<P>(visible.skip_x, visible.skip_y);
            inner_loop.run(Blit { to: band.area::<P>(visible), from, from_pitch: self.pitch });
        }
    }

    #[cold]
    #[inline(never)]
    fn blit_in_parts<P: Pixel>(&self, band: &mut Band, mut at: Place, inner_loop: impl InnerLoop) {
        let (mut part, mut rows_left) = (*self, self.size.height);
        while rows_left > 0 && at.y < band.window.bottom {
            part.size.height = rows_left.min(REACH / self.pitch.max(1));
            part.blit_part::<P>(band, at, inner_loop);
            part.far = part.skip::<P>(0, part.size.height);
            at.y += part.size.height as i32;
            rows_left -= part.size.height;
        }
    }
}

/// Opaque.
impl<P: Pixel> Draw<P> for Source<'_> {
    #[inline]
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.size)
    }

    #[inline]
    fn paint(&self, band: &mut Band, at: Place) {
        self.blit::<P>(band, at, loops::COPY);
    }
}
