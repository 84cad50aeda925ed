//! Pixels to and from files.

use super::File;
use crate::colour::Pixel;
use crate::error::Error;
use crate::geometry::Point;
use crate::raster::Surface;
use crate::sys::Target;

/// The bytes that pass through the stack at a time, between a file and a paged surface.
const CHUNK: usize = 640;

impl File {
    /// Fills a surface's clip window with the next pixels in the file: by rows, low byte first.
    pub fn read_pixels<P: Pixel>(&mut self, surface: &mut Surface<P>) -> Result<(), Error> {
        let in_place =
            surface.each_stretch(true, |target, at, bytes| self.read_far(target, at, bytes));
        in_place.unwrap_or_else(|| {
            each_chunk(surface, |surface, at, bytes| {
                self.read_exact(bytes).map(|()| surface.write_row(at, bytes))
            })
        })
    }

    /// Writes the pixels in a surface's clip window: by rows, low byte first.
    pub fn write_pixels<P: Pixel>(&mut self, surface: &mut Surface<P>) -> Result<(), Error> {
        let write = |target: &mut Target, at, bytes| self.write_far(target.far().skip(at), bytes);
        surface.each_stretch(false, write).unwrap_or_else(|| {
            each_chunk(surface, |surface, at, bytes| {
                surface.read_row(at, bytes);
                self.write(bytes)
            })
        })
    }
}

/// Walks the clip window with a buffer for each stretch of a row.
#[inline(never)]
fn each_chunk<P: Pixel>(
    surface: &mut Surface<P>,
    mut transfer: impl FnMut(&mut Surface<P>, Point, &mut [u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let (window, size) = (surface.clip(), usize::from(P::DEPTH.bytes()));
    let mut buffer = [0; CHUNK];
    for y in window.top..window.bottom {
        let mut x = window.left;
        while x < window.right {
            let pixels = ((window.right - x) as usize).min(CHUNK / size);
            transfer(surface, Point::new(x, y), &mut buffer[..pixels * size])?;
            x += pixels as i16;
        }
    }
    Ok(())
}
