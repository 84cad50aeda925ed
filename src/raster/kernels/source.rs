//! Pixels to copy from.

use core::marker::PhantomData;

use blit13_formats::picture::tag;
use blit13_formats::{Image, MAX_SIDE, REACH};

use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Size, Window};
use crate::sys::Far;

/// What the prologue clips: where a rectangle ends, from the point that it is drawn at, and its
/// size. Columns count bytes. A picture's header starts with one.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Frame {
    pub right: i32,
    pub bottom: i32,
    pub bytes: u32,
    pub rows: u32,
}

impl Frame {
    pub fn new<P: Pixel>(area: &Window) -> Self {
        let (right, size) = (area.right * P::DEPTH as i32, area.size());
        Self { right, bottom: area.bottom, bytes: size.width * P::DEPTH as u32, rows: size.height }
    }

    pub fn area<P: Pixel>(&self) -> Window {
        let shift = P::DEPTH.bytes().ilog2();
        let (right, bottom) = (self.right >> shift, self.bottom);
        let (left, top) = (right - (self.bytes >> shift) as i32, bottom - self.rows as i32);
        Window { left, top, right, bottom }
    }
}

/// Rows of pixels, and where they go from the point that they are drawn at.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // The prologue reads it.
pub struct Source<'a, P> {
    pub(super) frame: Frame,
    pub(super) pitch: u32,
    /// The first pixel.
    pub(super) far: Far<'a>,
    /// As for a picture.
    pub(super) tags: u32,
    pub(super) pixel: PhantomData<P>,
}

impl<'a, P: Pixel> Source<'a, P> {
    /// Pixels that cover an area, whose edges must be in order.
    #[inline]
    pub fn new(far: Far<'a>, area: &Window, pitch: u32) -> Self {
        let frame = Frame::new::<P>(area);
        let is_whole = frame.bytes.wrapping_sub(1) < pitch && frame.rows.wrapping_sub(1) < REACH;
        let is_in_reach = is_whole && pitch <= REACH && frame.rows * pitch <= REACH;
        let tags = if is_in_reach { tag::PIXELS.into() } else { 0 };
        Self { frame, pitch, far, tags, pixel: PhantomData }
    }

    pub fn area(&self) -> Window {
        self.frame.area::<P>()
    }

    /// Whether it has pixels, and one segment reaches them.
    pub fn is_one_band(&self) -> bool {
        self.tags != 0
    }

    pub fn pitch(&self) -> u32 {
        self.pitch
    }

    #[must_use]
    pub fn moved(&self, by: Place) -> Self {
        Self { frame: Frame::new::<P>(&self.area().moved(by)), ..*self }
    }

    /// From the point that it is drawn at to its far corner, and so with any margin.
    pub fn size(&self) -> Size {
        Size::new((self.frame.right as u32 / P::DEPTH as u32) as u16, self.frame.bottom as u16)
    }

    /// Whether it starts right of the point that it is drawn at, or below.
    pub fn has_margin(&self) -> bool {
        self.frame.right != self.frame.bytes as i32 || self.frame.bottom != self.frame.rows as i32
    }

    /// The pixel at a place in its area.
    pub fn far_at(&self, at: Place) -> Far<'a> {
        let Place { x, y } = at - self.area().corner();
        self.far.skip(y as u32 * self.pitch + x as u32 * P::DEPTH as u32)
    }

    /// The pixels that are in an area, each at its place from the area's corner.
    pub fn part(&self, area: &Window) -> Self {
        let Some(mut part) = self.within(area) else {
            return Self { frame: Frame::new::<P>(&Window::EMPTY), tags: 0, ..*self };
        };
        part.frame.right -= area.left * P::DEPTH as i32;
        part.frame.bottom -= area.top;
        part
    }

    /// One cell of a grid, counting along the rows.
    #[inline]
    pub fn cell(&self, size: Extent, index: u32) -> Self {
        let sheet = Extent::new(self.size());
        if let Some(columns @ 1..) = sheet.width.checked_div(size.width)
            && let top = index / columns * size.height
            && size.height > 0
            && top + size.height <= sheet.height
        {
            let left = index % columns * size.width;
            if self.has_margin() || self.tags == 0 {
                return self.part(&size.at(Place { x: left as i32, y: top as i32 }));
            }
            let far = self.far.skip(top * self.pitch + left * P::DEPTH as u32);
            return Self { frame: Frame::new::<P>(&Window::whole(size)), far, ..*self };
        }
        Self { frame: Frame::new::<P>(&Window::EMPTY), tags: 0, ..*self }
    }

    pub fn pixel(&self, at: Place) -> Option<P> {
        self.area().contains(at).then(|| self.far_at(at).item(0))
    }

    /// Reads its top row into its place in a row of bytes that starts at a column.
    pub fn read_top_row(&self, left: i32, bytes: &mut [u8]) {
        let end = (self.frame.right - left * P::DEPTH as i32) as usize;
        self.far.read(
            bytes.get_mut(end.wrapping_sub(self.frame.bytes as usize)..end).unwrap_or_default(),
        );
    }

    /// The pixels that are in an area, each still at its own place.
    #[inline]
    pub fn within(&self, area: &Window) -> Option<Self> {
        let shown = self.area().clip(area)?;
        Some(Self::new(self.far_at(shown.corner()), &shown, self.pitch))
    }

    /// Its pixels, without any margin, and no more than the encoders take.
    #[inline]
    pub fn image(&self) -> Image<Far<'a>> {
        let side = |pixels: u32| pixels.min(MAX_SIDE.into()) as u16;
        let (width, height) = (side(self.frame.bytes / P::DEPTH as u32), side(self.frame.rows));
        Image { bytes: self.far, depth: P::DEPTH, width, height, pitch: self.pitch as u16 }
    }
}
