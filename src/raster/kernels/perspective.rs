//! Filling an outline in perspective. Each span is cut into pieces, whose ends are worked out exactly,
//! and which are short enough that no pixel between them is more than one out.

use super::sweep::Outline;
use super::{Gradient, Texels, loops};
use crate::colour::Index;
use crate::geometry::Place;

/// The steps that a piece can have. One of two steps cannot be a pixel out.
const LENGTHS: [i32; 8] = [Course::MOST_STEPS, 45, 32, 22, 16, 8, 4, 2];

/// Two values that change evenly across a plane in space. Each is in 65536ths of a texture's side, or of
/// 256 shades.
pub struct Perspective {
    /// The pixel that the gradients count from.
    pub origin: Place,
    /// Any positive multiple of one over the depth.
    pub nearness: Gradient,
    /// How far each value is through its range, times the nearness.
    pub shares: [Gradient; 2],
    /// The least of each value and the greatest, under 2^24 apart. No pixel has one outside them.
    pub ranges: [[i32; 2]; 2],
}

/// A perspective in the form that the loops use. Values have [`Self::EXTRA_BITS`] more bits.
#[derive(Clone, Copy)]
#[repr(C)] // The loops read it.
pub(super) struct Course {
    /// The nearness and the shares: each at the origin, and its steps across and down.
    pub planes: [[i32; 3]; 3],
    pub starts: [u32; 2],
    pub extents: [u32; 2],
    /// From the longest down: the least nearness at which a piece may start, and its steps.
    pub pieces: [[i32; 2]; LENGTHS.len()],
    pub mask: u16,
    /// What brings a column's number, or a shade, to the top byte.
    pub column_shift: u8,
    pub row_bits: u8,
}

impl Course {
    pub const EXTRA_BITS: u32 = 7;
    /// What brings a whole side to 2^32.
    pub const SIDE_SHIFT: u32 = 16 - Self::EXTRA_BITS;
    /// A span's last piece has a pixel more than it has steps.
    pub const MOST_STEPS: i32 = 63;

    #[inline(never)]
    fn new(&Perspective { nearness, shares: [first, second], ranges, .. }: &Perspective) -> Self {
        // Over `n` steps the error is at most `n * n * slope / 4`, over the lesser nearness.
        let (slope, mut pieces) = (nearness.across as i32, [[i32::MIN, 0]; _]);
        let falls = i32::from(slope < 0);
        for (piece, &steps) in pieces.iter_mut().zip(&LENGTHS) {
            let factor = steps * steps / 4 + steps * falls;
            *piece = [slope.saturating_abs().saturating_mul(factor), steps];
        }
        pieces[LENGTHS.len() - 1][0] = i32::MIN;
        let plane = |it: Gradient| [it.value as i32, it.across as i32, it.down as i32];
        let extent = |[least, most]: [i32; 2]| {
            (most.wrapping_sub(least) as u32 & 0xFF_FFFF) << Self::EXTRA_BITS
        };
        Self {
            planes: [plane(nearness), plane(first), plane(second)],
            starts: ranges.map(|[least, _]| (least as u32) << Self::EXTRA_BITS),
            extents: ranges.map(extent),
            pieces,
            mask: 0,
            column_shift: Self::SIDE_SHIFT as u8,
            row_bits: 0,
        }
    }
}

impl Perspective {
    /// What gives a span its place from the origin.
    fn places(&self) -> [Gradient; 2] {
        let Place { x, y } = self.origin;
        [
            Gradient { value: x.wrapping_neg() as u32, across: 1, down: 0 },
            Gradient { value: y.wrapping_neg() as u32, across: 0, down: 1 },
        ]
    }
}

impl Outline<'_, '_, Index> {
    /// Fills it with the texel at each pixel's two values.
    pub fn texture_in_perspective(self, texels: &Texels, perspective: &Perspective) {
        let mut course = Course::new(perspective);
        (course.mask, course.row_bits) = (texels.mask(), texels.row_bits() as u8);
        course.column_shift = (Course::SIDE_SHIFT - 8 + texels.size().width.ilog2()) as u8;
        course.starts[1] >>= u8::from(texels.is_repeated());
        course.extents[1] >>= u8::from(texels.is_repeated());
        self.shade(perspective.places(), |to| {
            loops::perspective::texture(to, texels.far(), &course)
        });
    }

    /// Fills it with the shade that is each pixel's first value.
    pub fn gouraud_in_perspective(self, perspective: &Perspective) {
        let course = Course::new(perspective);
        self.shade(perspective.places(), |to| loops::perspective::gouraud(to, &course));
    }
}
