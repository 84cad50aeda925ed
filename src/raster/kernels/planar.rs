//! Pixels in the four planes of Mode X, and copying them in, out and about.

use blit13_formats::Store;

use super::{Canvas, Source, loops};
use crate::colour::Index;
use crate::geometry::{Extent, Place, Window};
use crate::raster::effects::each_band;
use crate::sys::vga::{self, ALL_PLANES};

/// Where some pixels lie in video memory. Whatever it says, a write reaches nothing else.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// The pixel address that (0, 0) would have.
    pub origin: i32,
    /// The addresses from one row to the next.
    pub pitch: u16,
}

/// Where some rows of bytes start in a segment.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub offset: u32,
    pub pitch: u16,
}

/// The VGA, while it writes the four pixels that it last read.
pub struct Latches(());

impl Page {
    /// One that the screen can show.
    pub const fn at(origin: i32) -> Self {
        Self { origin, pitch: vga::PITCH }
    }

    /// The same pixels, with their (0, 0) at a place.
    #[must_use]
    pub fn moved(self, Place { x, y }: Place) -> Self {
        Self { origin: self.origin - x - y * 4 * i32::from(self.pitch), ..self }
    }

    /// The plane that has a column.
    pub fn plane(self, x: i32) -> u8 {
        (self.origin + x) as u8 % 4
    }

    #[inline]
    pub(super) fn rows(self, Place { x, y }: Place) -> Rows {
        Rows {
            offset: (((self.origin + x) >> 2) + y * i32::from(self.pitch)) as u32,
            pitch: self.pitch,
        }
    }

    /// Hands over the addresses that an area starts in, those that it fills and those that it ends
    /// in, each under its map mask. They come as a pixel in the first, and a size.
    #[inline]
    pub(super) fn each_masked(self, area: &Window, mut visit: impl FnMut(Place, Extent)) {
        let mut x = area.left;
        while x < area.right {
            let (plane, rest) = (self.plane(x), (area.right - x) as u32);
            let pixels =
                if plane == 0 && rest >= 4 { rest & !3 } else { rest.min(4 - u32::from(plane)) };
            vga::write_planes(ALL_PLANES >> (4 - pixels.min(4)) << plane);
            visit(Place { x, y: area.top }, Extent { width: pixels.div_ceil(4), ..area.size() });
            x += pixels as i32;
        }
    }

    /// Copies in what some pixels have in an area, each to its own place.
    pub fn write(self, source: &Source<Index>, area: &Window) {
        each_band(source, |band, rows| {
            let Some(area) = &rows.clip(area) else { return };
            let (mut from, mut memory) = (band.far_at(area.corner()), vga::memory(self.pitch));
            for (corner, size) in planes_of(area) {
                vga::write_planes(1 << self.plane(corner.x));
                let (offset, pitch) = (self.rows(corner).offset, band.pitch as u16);
                // SAFETY: no offset can leave the segment, all of which is video memory.
                unsafe { loops::planar::scatter(&mut memory, offset, from, pitch, size) };
                from = from.skip(1);
            }
        });
    }

    /// Fills a canvas's clip window from its own place, if the canvas is in reach.
    pub fn read(self, canvas: &mut Canvas<Index>) {
        let Ok(band) = canvas.band(|| Window::POINTS) else { return };
        for (corner, size) in planes_of(&{ band.window }) {
            vga::read_plane(self.plane(corner.x));
            let offset = band.offset(corner.x, corner.y);
            // SAFETY: a band's window lies within its target and its segment.
            unsafe { loops::planar::gather(&mut band.target, offset, self.rows(corner), size) };
        }
    }

    pub fn set_pixel(self, at: Place, colour: Index) {
        vga::write_planes(1 << self.plane(at.x));
        vga::memory(self.pitch).set(self.rows(at).offset, colour.0);
    }

    /// One column as a canvas, until the planes are next chosen.
    pub fn column(self, area: &Window) -> Canvas<'static, Index> {
        let (plane, top) = (self.plane(area.left), Place { x: area.left, y: 0 });
        vga::write_planes(1 << plane);
        vga::read_plane(plane);
        let origin = self.rows(top).offset as i32 - area.left;
        Canvas::new(vga::memory(self.pitch), origin, &Window { right: area.left + 1, ..*area })
    }
}

/// For each plane that an area has pixels in, the first of them, and its columns and rows there.
fn planes_of(area: &Window) -> impl Iterator<Item = (Place, Extent)> + use<> {
    let Window { left, top, right, bottom } = *area;
    let firsts = left..if top < bottom { right.min(left + 4) } else { left };
    firsts.map(move |x| {
        let size =
            Extent { width: ((right - x) as u32).div_ceil(4), height: (bottom - top) as u32 };
        (Place { x, y: top }, size)
    })
}

impl Canvas<'_, Index> {
    /// Fills the clip window with every fourth column of some pixels, from one on. They must have that many.
    pub fn take_plane(&mut self, source: &Source<Index>, first: i32) {
        let (window, corner) = (*self.window(), source.area().corner());
        each_band(source, |source, rows| {
            let down = window.top - corner.y;
            let rows = Window { top: rows.top + down, bottom: rows.bottom + down, ..window };
            let Some(area) = window.clip(&rows) else { return };
            self.each_band(&area, |Canvas { mut band, .. }| {
                let Window { left, top, .. } = band.window;
                let (offset, size) = (band.offset(left, top), band.window.size());
                let from = source.far_at(Place { x: corner.x + first, y: top - down });
                // SAFETY: a band's window lies within its target and its segment.
                unsafe {
                    loops::planar::scatter(
                        &mut band.target,
                        offset,
                        from,
                        source.pitch as u16,
                        size,
                    )
                };
            });
        });
    }
}

impl Latches {
    pub fn new() -> Self {
        vga::write_planes(ALL_PLANES);
        vga::write_from_latches(true);
        Self(())
    }

    /// Copies an area, which is not empty, and any other pixels that share its addresses. The pages
    /// must have their columns in the same planes.
    #[inline]
    pub fn copy_roughly(&mut self, to: Page, from: Page, area: &Window) {
        let (corner, Extent { width, height }) = (area.corner(), area.size());
        let width = (u32::from(to.plane(area.left)) + width).div_ceil(4);
        loops::planar::latch(to.rows(corner), from.rows(corner), Extent { width, height });
    }

    /// The same with no other pixels.
    pub fn copy(self, to: Page, from: Page, area: &Window) {
        to.each_masked(area, |at, size| loops::planar::latch(to.rows(at), from.rows(at), size));
    }
}

impl Drop for Latches {
    fn drop(&mut self) {
        vga::write_from_latches(false);
    }
}
