//! The spans between the edges of polygons, and the wide division that projects their ends.

mod sweep;

pub use sweep::{Edges, Sweep};

pub use crate::raster::kernels::spans::{Clip, FINE, Ink, MAX_EDGES};

use super::super::Page;
use crate::geometry::Window;
use crate::sys::Target;

/// A way to fill between two edges.
#[derive(Clone, Copy)]
pub struct Spans {
    pixel_bytes: u16,
    keeps: bool,
    is_planar: bool,
}

pub const BYTES: Spans = Spans { pixel_bytes: 1, keeps: false, is_planar: false };
pub const PLANAR: Spans = Spans { is_planar: true, ..BYTES };
pub const WORDS: Spans = Spans { pixel_bytes: 2, ..BYTES };
pub const PLANES: Spans = Spans { keeps: true, ..BYTES };

impl Spans {
    fn fill(self, target: &mut Target, ink: Ink, row: u16, [left, right]: [i32; 2]) {
        if self.is_planar {
            let page = Page { origin: i32::from(row) * 4 + ink.kept as i32, pitch: 0 };
            page.each_masked(&Window { left, top: 0, right, bottom: 1 }, |at, size| {
                target.span(page.rows(at).offset, size.width).fill(ink.pattern as u8);
            });
        } else if left < right {
            let offset = row.wrapping_add(left as u16 * self.pixel_bytes);
            let count = (right - left) as u32 * u32::from(self.pixel_bytes);
            let kept = if self.keeps { ink.kept as u8 } else { 0 };
            let pattern = ink.pattern.to_le_bytes().into_iter().cycle();
            for (byte, set) in target.span(offset.into(), count).iter_mut().zip(pattern) {
                *byte = *byte & kept | set;
            }
        }
    }
}

pub fn scale(value: i32, numerator: i32, denominator: i32) -> i32 {
    let product = i64::from(value) * i64::from(numerator);
    (product / i64::from(denominator)).try_into().expect("a division overflows")
}
