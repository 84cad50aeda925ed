//! Surfaces as targets for `embedded-graphics`.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::raw::RawU8;
use embedded_graphics::pixelcolor::{self, IntoStorage, PixelColor};
use embedded_graphics::prelude::{self as eg, Dimensions, DrawTarget, RawData};
use embedded_graphics::primitives::Rectangle;

use crate::colour::{Index, Pixel, Rgb565};
use crate::geometry::{Extent, Place, Point, Rect, Window};
use crate::raster::Surface;
use crate::raster::kernels::{Loop, Source};
use crate::sys::Far;

impl PixelColor for Index {
    type Raw = RawU8;
}

impl From<RawU8> for Index {
    fn from(raw: RawU8) -> Self {
        Self(raw.into_inner())
    }
}

impl From<Index> for RawU8 {
    fn from(index: Index) -> Self {
        Self::new(index.0)
    }
}

impl From<pixelcolor::Rgb565> for Rgb565 {
    fn from(colour: pixelcolor::Rgb565) -> Self {
        Self(colour.into_storage())
    }
}

/// The same rectangle, cut short where `i16` ends, which is off every surface.
#[inline(always)]
pub(super) fn to_rect(area: &Rectangle) -> Rect {
    const NEAR: u32 = 0x2000;
    let Rectangle { top_left: eg::Point { x, y }, size: eg::Size { width, height } } = *area;
    if NEAR.wrapping_add_signed(x) | NEAR.wrapping_add_signed(y) | width | height >= 2 * NEAR {
        return Rect::new(edge(x, 0), edge(y, 0), edge(x, width), edge(y, height));
    }
    Rect::new(x as i16, y as i16, (x + width as i32) as i16, (y + height as i32) as i16)
}

#[cold]
#[inline(never)]
fn edge(start: i32, length: u32) -> i16 {
    start.saturating_add_unsigned(length).clamp(-0x8000, 0x7FFF) as i16
}

/// The whole surface, whatever its clip window: that crate lays out by this, and skips no work.
impl<P: Pixel> Dimensions for Surface<'_, P> {
    fn bounding_box(&self) -> Rectangle {
        let (corner, size) = (self.bounds().corner(), self.bounds().size());
        let corner = eg::Point::new(corner.x.into(), corner.y.into());
        Rectangle::new(corner, eg::Size::new(size.width.into(), size.height.into()))
    }
}

/// Colours in the order of an area's pixels. This is all that is built for each kind of iterator.
trait Colours<P> {
    /// Passes over some colours, and says if there were that many. It does nothing for an iterator
    /// that cannot tell its length, such as an image's, whose `nth` would only call `next`.
    fn jump(&mut self, count: usize) -> Option<bool>;

    /// Fills bytes with colours, and returns how many bytes were left without.
    fn pull(&mut self, bytes: &mut [u8]) -> usize;
}

impl<P: Pixel, I: Iterator<Item: Into<P>>> Colours<P> for Option<I> {
    fn jump(&mut self, count: usize) -> Option<bool> {
        let colours = self.as_mut().filter(|colours| colours.size_hint().0 > 0)?;
        Some(count == 0 || colours.nth(count - 1).is_some())
    }

    /// With no `nth`, this holds the one call of `next`, which is then inlined. Taking the iterator
    /// out lets it stay in registers.
    fn pull(&mut self, mut bytes: &mut [u8]) -> usize {
        let Some(mut colours) = self.take() else { return bytes.len() };
        while bytes.len() >= size_of::<P>() {
            let Some(colour) = colours.next() else { return bytes.len() };
            let (pixel, rest) = bytes.split_at_mut(size_of::<P>());
            pixel.copy_from_slice(&colour.into().bits().to_le_bytes()[..size_of::<P>()]);
            bytes = rest;
        }
        *self = Some(colours);
        0
    }
}

/// The pixels that are gathered for one blit.
const BATCH_BYTES: u32 = 256;

/// Passes over hidden colours, and says if there were that many. `scratch` holds at least one.
#[inline(never)]
fn pass<P: Pixel>(colours: &mut dyn Colours<P>, mut hidden: u64, scratch: &mut [u8]) -> bool {
    while hidden > 0 {
        let mut step = usize::try_from(hidden).unwrap_or(usize::MAX);
        let has_more = colours.jump(step).unwrap_or_else(|| {
            step = step.min(scratch.len() / size_of::<P>());
            colours.pull(&mut scratch[..step * size_of::<P>()]) == 0
        });
        if !has_more {
            return false;
        }
        hidden -= step as u64;
    }
    true
}

impl<P: Pixel> Surface<'_, P> {
    #[inline(always)]
    pub(super) fn set_any_pixel(&mut self, eg::Point { x, y }: eg::Point, colour: P) {
        if (x | y) as u32 <= i16::MAX as u32 {
            self.set_pixel(Point::new(x as i16, y as i16), colour);
        }
    }

    #[inline(always)]
    pub(super) fn fill_with(&mut self, area: &Rectangle, colours: impl Iterator<Item: Into<P>>) {
        if let Some(shown) = self.window().clip(&Window::new(to_rect(area))) {
            self.fill_part(area, shown, &mut Some(colours));
        }
    }

    /// Draws what shows of an area, as many rows at a time as a batch holds.
    #[inline(never)]
    fn fill_part(&mut self, area: &Rectangle, mut part: Window, colours: &mut dyn Colours<P>) {
        let depth = P::DEPTH as u32;
        // Where hidden colours cost as much as any, it is quicker to let the blit hide them.
        if area.size.width <= BATCH_BYTES / depth && colours.jump(0).is_none() {
            (part.left, part.right) = (area.top_left.x, area.top_left.x + area.size.width as i32);
        }
        let above = u64::from(part.top.abs_diff(area.top_left.y)) * u64::from(area.size.width);
        let mut batch = [0; BATCH_BYTES as usize];
        if !pass(colours, above + u64::from(part.left.abs_diff(area.top_left.x)), &mut batch) {
            return;
        }

        let columns = (part.right - part.left) as u32;
        let gap = area.size.width - columns;
        let most_rows = (BATCH_BYTES / depth / columns.max(1)).max(1);
        let mut at = Place { x: part.left, y: part.top };
        while at.y < part.bottom {
            let width = ((part.right - at.x) as u32).min(BATCH_BYTES / depth);
            let height = ((part.bottom - at.y) as u32).min(most_rows);
            let (pitch, end) = ((width * depth) as usize, (width * depth * height) as usize);
            // Rows with nothing hidden between them are pulled as one.
            let (stretch, mut filled) = (if gap == 0 { end } else { pitch }, 0);
            while filled < end {
                let follows_gap = gap > 0 && at.x == part.left && (filled > 0 || at.y > part.top);
                let room = &mut batch[filled..];
                let missing = match follows_gap && !pass(colours, gap.into(), room) {
                    true => stretch,
                    false => colours.pull(&mut room[..stretch]),
                };
                filled += stretch - missing;
                if missing > 0 {
                    return self.write_rows(at, &batch[..filled], pitch);
                }
            }
            let rows =
                Source::new(Far::near(&batch), &Extent { width, height }.at(at), pitch as u32);
            self.blit(&rows, Place::ZERO, Loop::COPY);
            at.x += width as i32;
            if at.x == part.right {
                at = Place { x: part.left, y: at.y + height as i32 };
            }
        }
    }

    /// Draws rows of which the last may be short.
    #[cold]
    fn write_rows(&mut self, at: Place, bytes: &[u8], pitch: usize) {
        for (y, row) in (at.y..).zip(bytes.chunks(pitch.max(1))) {
            self.write_row(Point::new(at.x as i16, y as i16), row);
        }
    }
}

macro_rules! draw_target {
    ($pixel:ty, $colour:ty) => {
        impl DrawTarget for Surface<'_, $pixel> {
            type Color = $colour;
            type Error = Infallible;

            #[inline]
            fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
            where
                I: IntoIterator<Item = eg::Pixel<$colour>>,
            {
                for eg::Pixel(at, colour) in pixels {
                    self.set_any_pixel(at, colour.into());
                }
                Ok(())
            }

            fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), Infallible>
            where
                I: IntoIterator<Item = $colour>,
            {
                self.fill_with(area, colours.into_iter());
                Ok(())
            }

            #[inline]
            fn fill_solid(&mut self, area: &Rectangle, colour: $colour) -> Result<(), Infallible> {
                self.fill(to_rect(area), colour.into());
                Ok(())
            }
        }
    };
}

draw_target!(Index, Index);
draw_target!(Rgb565, pixelcolor::Rgb565);
