//! Pixels to copy from, and the clipping that all blits share.

use blit13_formats::{Image, REACH};

use super::{Band, Draw};
use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Rect, Size, Visible, Window};
use crate::sys::loops::{self, Loop};
use crate::sys::{Blit, Far, rarely, reread};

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
        Self { far, size, pitch, is_simple: Self::is_simple(bytes) }
    }

    #[inline(always)]
    pub const fn is_simple(bytes: u32) -> bool {
        bytes.wrapping_sub(1) < REACH
    }

    /// The pixels that are in a rectangle.
    #[inline(never)]
    pub fn part<P: Pixel>(self, area: Rect) -> Self {
        let (corner, size) = Window::new(area).extent();
        let Some(Visible { x, y, width, height, .. }) = Window::whole(self.size).clip(corner, size)
        else {
            return self.nothing();
        };
        Self { far: self.skip::<P>(x as u32, y as u32), size: Extent { width, height }, ..self }
    }

    /// One cell of a grid, counting along the rows.
    #[inline(always)]
    pub fn cell<P: Pixel>(self, size: Extent, index: u32) -> Self {
        let Some(columns @ 1..) = self.size.width.checked_div(size.width) else {
            return self.nothing();
        };
        let top = index / columns * size.height;
        if size.height == 0 || top + size.height > self.size.height {
            return self.nothing();
        }
        Self { far: self.skip::<P>(index % columns * size.width, top), size, ..self }
    }

    #[inline(always)]
    fn nothing(self) -> Self {
        Self { size: Extent { width: 0, height: 0 }, is_simple: false, ..self }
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
        let Some((visible, hidden)) = cut_pixels::<P>(band, at, &self.size, || reread(&self.pitch))
        else {
            return;
        };
        let from = self.far.skip(hidden);
        if self.is_simple {
            inner_loop.run(Blit {
                to: band.area::<P>(visible),
                from,
                from_pitch: reread(&self.pitch),
            });
        } else {
            rarely();
            let (corner, size) = visible.window().extent();
            Self { far: from, size, ..*self }.blit_in_parts::<P>(band, corner, inner_loop);
        }
    }

    /// Copies all of it, if it is simple, to where the window holds it. Returns whether it did.
    #[inline(always)]
    pub fn copy_inside<P: Pixel>(&self, band: &mut Band, at: Place) -> bool {
        if self.is_simple {
            let to = band.unnoted_area::<P>(Visible::whole(at, self.size));
            loops::COPY.run(Blit { to, from: self.far, from_pitch: self.pitch });
        }
        self.is_simple
    }

    #[cold]
    #[inline(never)]
    fn blit_in_parts<P: Pixel>(&self, band: &mut Band, mut at: Place, inner_loop: impl InnerLoop) {
        let (mut part, mut rows_left) = (Self { is_simple: true, ..*self }, self.size.height);
        while rows_left > 0 && self.size.width > 0 && at.y < band.window.bottom {
            part.size.height = rows_left.min(REACH / self.pitch.max(1));
            part.blit::<P>(band, at, inner_loop);
            part.far = part.skip::<P>(0, part.size.height);
            at.y += part.size.height as i32;
            rows_left -= part.size.height;
        }
    }
}

/// What shows of some rows of pixels, and the bytes before it. If they are empty, so may it be.
#[inline(always)]
pub(crate) fn cut_pixels<P: Pixel>(
    band: &Band,
    at: Place,
    size: &Extent,
    pitch: impl Fn() -> u32,
) -> Option<(Visible, u32)> {
    let mut hidden = 0;
    let visible = band
        .window
        .cut(at, size, |columns, rows| hidden += rows * pitch() + columns * P::DEPTH as u32)?;
    Some((visible, hidden))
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

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
    }
}
