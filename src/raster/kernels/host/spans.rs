//! The spans between the edges of polygons, and the wide division that finds those edges.

pub use crate::raster::kernels::spans::{Chain, Edge, Ink, List, Slab};

use crate::sys::Target;

/// A way to fill a slab.
#[derive(Clone, Copy)]
pub struct Spans {
    pixel_bytes: u16,
    cuts: bool,
    keeps: bool,
}

pub const UNCUT_BYTES: Spans = Spans { cuts: false, ..BYTES };
pub const BYTES: Spans = Spans { pixel_bytes: 1, cuts: true, keeps: false };
pub const WORDS: Spans = Spans { pixel_bytes: 2, ..BYTES };
pub const PLANES: Spans = Spans { keeps: true, ..BYTES };

impl Spans {
    pub fn run(self, target: &mut Target, ink: &Ink, slab: Slab) {
        assert!((1..0x8000).contains(&slab.rows), "a bad slab");
        let mut rest = Some(slab.edges);
        while let Some(left) = rest
            && let Some(right) = left.next.get()
        {
            let mut offset = slab.offset;
            for _ in 0..slab.rows {
                let columns = [left, right].map(|edge| {
                    (edge.column.replace(edge.column.get() + edge.slope.get()) >> 32) as i32
                });
                self.span(target, ink, offset, columns);
                offset = offset.wrapping_add(target.pitch());
            }
            rest = right.next.get();
        }
    }

    fn span(self, target: &mut Target, ink: &Ink, row: u16, [from, to]: [i32; 2]) {
        let (left, right) = (from.max(ink.left), to.min(ink.right));
        assert!(from <= to && (self.cuts || (left, right) == (from, to)), "a bad span");
        if left < right {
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

pub fn divide(dividend: u64, divisor: u32) -> (u32, u32) {
    let quotient = (dividend / u64::from(divisor)).try_into().expect("a division overflows");
    (quotient, (dividend % u64::from(divisor)) as u32)
}

pub fn scale(value: i32, numerator: i32, denominator: i32) -> i32 {
    let product = i64::from(value) * i64::from(numerator);
    (product / i64::from(denominator)).try_into().expect("a division overflows")
}
