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
    /// The first pixel, which is drawn at the end of the margin.
    pub far: Far<'a>,
    /// With the margin.
    pub size: Extent,
    pub pitch: u32,
    /// The columns and rows that have no pixels, where a part starts off its bitmap.
    pub margin: Margin,
    /// Whether there are pixels and no margin, and one segment register reaches them all.
    pub is_simple: bool,
}

/// Rows over columns, so that one instruction sets or tests both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Margin(u32);

impl Margin {
    pub const NONE: Self = Self(0);

    /// The margin before a first pixel, which is neither left of the corner nor above it.
    #[inline(always)]
    pub fn before(first: Place) -> Self {
        Self((first.y as u32) << 16 | first.x as u32)
    }

    #[inline(always)]
    fn first_pixel(self) -> Place {
        Place { x: (self.0 & 0xFFFF) as i32, y: (self.0 >> 16) as i32 }
    }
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
        Self { far, size, pitch, margin: Margin::NONE, is_simple: Self::is_simple(bytes) }
    }

    #[inline(always)]
    pub const fn is_simple(bytes: u32) -> bool {
        bytes.wrapping_sub(1) < REACH
    }

    /// The pixels that are in a rectangle, each at its place from the rectangle's corner.
    #[inline(always)]
    pub fn part<P: Pixel>(self, area: Rect) -> Self {
        let (corner, size) = Window::new(area).extent();
        self.within::<P>(corner, size)
    }

    #[inline(never)]
    fn within<P: Pixel>(self, corner: Place, size: Extent) -> Self {
        let first = self.margin.first_pixel();
        let Some(shown) = Window::whole(self.size).starting_at(first).clip(corner, size) else {
            return self.nothing();
        };
        let margin = Margin::before(Place { x: shown.skip_x as i32, y: shown.skip_y as i32 });
        Self {
            far: self.skip::<P>((shown.x - first.x) as u32, (shown.y - first.y) as u32),
            size: Extent { width: shown.skip_x + shown.width, height: shown.skip_y + shown.height },
            pitch: self.pitch,
            margin,
            is_simple: self.is_simple && margin == Margin::NONE,
        }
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
        let left = index % columns * size.width;
        if self.has_margin() {
            rarely();
            return self.within::<P>(Place { x: left as i32, y: top as i32 }, size);
        }
        Self { far: self.skip::<P>(left, top), size, ..self }
    }

    #[inline(always)]
    fn nothing(self) -> Self {
        let size = Extent { width: 0, height: 0 };
        Self { size, margin: Margin::NONE, is_simple: false, ..self }
    }

    #[inline(always)]
    pub fn has_margin(&self) -> bool {
        self.margin != Margin::NONE
    }

    /// Its pixels without the margin, and where they start.
    #[inline(always)]
    fn pixels(&self) -> (Place, Extent) {
        Window::whole(self.size).starting_at(self.margin.first_pixel()).extent()
    }

    /// It must have no margin.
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
        if self.is_simple {
            inner_loop.run(Blit {
                to: band.area::<P>(visible),
                from: self.far.skip(hidden),
                from_pitch: reread(&self.pitch),
            });
        } else {
            rarely();
            self.blit_in_parts::<P>(band, at, inner_loop);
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
    fn blit_in_parts<P: Pixel>(&self, band: &mut Band, at: Place, inner_loop: impl InnerLoop) {
        let (first, size) = self.pixels();
        let mut part = Self { size, margin: Margin::NONE, is_simple: true, ..*self };
        let (mut at, mut rows_left) = (at + first, size.height);
        while rows_left > 0 && size.width > 0 && at.y < band.window.bottom {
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
