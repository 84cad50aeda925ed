//! Surfaces as targets for `embedded-graphics`, so that its fonts and shapes work.
//!
//! An 8-bit surface takes [`Index`], and a 16-bit one that crate's own `Rgb565`.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::raw::RawU8;
use embedded_graphics_core::pixelcolor::{self, IntoStorage, PixelColor};
use embedded_graphics_core::prelude::{self as eg, Dimensions, DrawTarget, RawData};
use embedded_graphics_core::primitives::Rectangle;

use crate::colour::{Index, Pixel, Rgb565};
use crate::geometry::{Point, Rect};
use crate::surface::Surface;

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

/// What is past `i16` is off every surface either way.
fn narrow(coordinate: i32) -> i16 {
    coordinate.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

fn to_rect(area: &Rectangle) -> Rect {
    let eg::Point { x, y } = area.top_left;
    let right = x.saturating_add_unsigned(area.size.width);
    Rect::new(
        narrow(x),
        narrow(y),
        narrow(right),
        narrow(y.saturating_add_unsigned(area.size.height)),
    )
}

impl<P: Pixel> Dimensions for Surface<'_, P> {
    fn bounding_box(&self) -> Rectangle {
        let (corner, size) = (self.bounds().corner(), self.bounds().size());
        let corner = eg::Point::new(corner.x.into(), corner.y.into());
        Rectangle::new(corner, eg::Size::new(size.width.into(), size.height.into()))
    }
}

/// Gathers the pixels of each row, to draw them by the stretch.
fn fill_rows<P: Pixel>(
    surface: &mut Surface<P>,
    area: &Rectangle,
    mut colours: impl Iterator<Item = P>,
) {
    const STRETCH: u32 = 64;
    let mut bytes = [0; STRETCH as usize * 2];
    let size = size_of::<P>();
    for y in area.rows() {
        for x in (0..area.size.width).step_by(STRETCH as usize) {
            let wanted = (area.size.width - x).min(STRETCH) as usize * size;
            let mut filled = 0;
            for (pixel, colour) in bytes[..wanted].chunks_exact_mut(size).zip(&mut colours) {
                pixel.copy_from_slice(&colour.bits().to_le_bytes()[..size]);
                filled += size;
            }
            let at = Point::new(narrow(area.top_left.x.saturating_add_unsigned(x)), narrow(y));
            surface.write_row(at, &bytes[..filled]);
            if filled < wanted {
                return;
            }
        }
    }
}

macro_rules! draw_target {
    ($pixel:ty, $colour:ty) => {
        impl DrawTarget for Surface<'_, $pixel> {
            type Color = $colour;
            type Error = Infallible;

            fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
            where
                I: IntoIterator<Item = eg::Pixel<$colour>>,
            {
                for eg::Pixel(at, colour) in pixels {
                    self.set_pixel(Point::new(narrow(at.x), narrow(at.y)), colour.into());
                }
                Ok(())
            }

            fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), Infallible>
            where
                I: IntoIterator<Item = $colour>,
            {
                fill_rows(self, area, colours.into_iter().map(Into::into));
                Ok(())
            }

            fn fill_solid(&mut self, area: &Rectangle, colour: $colour) -> Result<(), Infallible> {
                self.fill(to_rect(area), colour.into());
                Ok(())
            }
        }
    };
}

draw_target!(Index, Index);
draw_target!(Rgb565, pixelcolor::Rgb565);
