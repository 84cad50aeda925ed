//! Filling an outline with more than one colour. Gradients count from the outline's own origin.

use core::ops::Range;

use arrayvec::ArrayVec;

use super::sweep::Outline;
use super::{Gradient, Pen, Row, Source, Texels, loops};
use crate::colour::Index;
use crate::geometry::Place;

/// The widest outline whose columns are looked up.
const MOST_COLUMNS: usize = 320;

/// A texture that is repeated, and the offset in it that each column adds to that of its row.
pub(super) struct Columns<'a> {
    pub texels: &'a Texels,
    /// The window's column that the first offset is for.
    pub first: u32,
    pub offsets: &'a [u16],
}

/// How a picture is walked at an angle.
///
/// The column is exact. The row's fraction is taken as the middle of one of a few *phases*, so that
/// each phase's steps can be listed once for the whole draw.
pub(super) struct Turn<'a> {
    pub source: &'a Source<'a, Index>,
    pub pen: Pen<'a>,
    pub phases: u32,
    /// The pixels that a list covers. A longer span starts afresh after each so many.
    pub longest: u32,
}

impl Turn<'_> {
    pub const MOST_PHASES: u32 = 32;
    pub const LONGEST: u32 = 64;
    /// The room for all the lists, before each is rounded up to a step over a multiple of 4.
    pub const STEPS: u32 = 512;
}

/// Whether half a texel is at most a pixel and a half.
fn is_steep(gradient: &Gradient) -> bool {
    let size = |step: u32| (step as i32).unsigned_abs();
    size(gradient.across).max(size(gradient.down)) >= Gradient::ONE / 3 || gradient.across == 0
}

impl<'b> Outline<'_, 'b, Index> {
    /// Fills it with the texel at each pixel's column and row.
    pub fn texture(self, texels: &Texels, [columns, rows]: &[Gradient; 2]) {
        let walk = texels.walk([columns.across, rows.across]);
        self.shade([*columns, rows.shifted_left(walk.row_shift())], |to| {
            loops::texture::fill(to, &walk)
        });
    }

    /// The same for an outline that keeps within some columns. If the texture is repeated, and not much
    /// enlarged, that is twice as fast, and each texel may be half a texel out.
    #[inline]
    pub fn texture_within(self, columns: Range<i32>, texels: &Texels, gradients: &[Gradient; 2]) {
        let window = self.window();
        let columns = columns.start.max(window.left)..columns.end.min(window.right);
        if texels.is_repeated() && columns.len() <= MOST_COLUMNS && gradients.iter().all(is_steep) {
            self.look_up(columns, texels, gradients);
        } else {
            self.texture(texels, gradients);
        }
    }

    /// A column's part is rounded to the nearest texel, and a row's part down.
    #[inline(never)]
    fn look_up(self, columns: Range<i32>, texels: &Texels, [across, down]: &[Gradient; 2]) {
        // A tie must not turn on the last bit of a gradient.
        const BIAS: u32 = Gradient::ONE >> 16;
        let (first, mut offsets) =
            (columns.start - self.window().left, ArrayVec::<u16, MOST_COLUMNS>::new());
        let start = |step: u32| {
            step.wrapping_mul(columns.start as u32).wrapping_add(Gradient::ONE / 2 + BIAS)
        };
        let (row_bits, steps) = (texels.row_bits(), [across.across, down.across]);
        loops::lookup::offsets(&mut offsets, columns.len(), texels, steps.map(start), steps);
        let by_row =
            |it: &Gradient| Gradient { value: it.value.wrapping_add(BIAS), across: 0, ..*it };
        let columns = Columns { texels, first: first as u32, offsets: &offsets };
        let gradients = [by_row(across), by_row(down).shifted_left(9 - row_bits)];
        self.shade(gradients, |to| loops::lookup::fill(to, &columns));
    }

    /// Fills it with the whole part of a gradient.
    pub fn gouraud(self, shades: &Gradient) {
        self.shade([*shades, Gradient::ZERO], loops::gouraud::fill);
    }

    /// Fills it from a source, whose columns and rows have 16 bits of fraction. A pixel's row may be
    /// `1 / (2 * phases)` out, and even so must be in the source. `longest` is a guess at the widest span.
    #[inline]
    pub fn turn(
        self,
        source: &Source<Index>,
        pen: Pen,
        gradients: &[Gradient; 2],
        phases: u32,
        longest: u32,
    ) {
        if source.is_in_reach() {
            let phases = phases.clamp(1, Turn::MOST_PHASES);
            let longest = longest.clamp(1, Turn::LONGEST).min(Turn::STEPS / phases);
            // The loop's column must have a fraction to add.
            let columns = Gradient { across: gradients[0].across | 1, ..gradients[0] };
            let turn = Turn { source, pen, phases, longest };
            self.shade([columns, gradients[1]], |to| loops::turn::fill(to, &turn));
        }
    }

    /// Hands over each span that shows.
    pub fn each_row(self, mut paint: impl FnMut(Row)) {
        let columns = Gradient { across: 1, ..Gradient::ZERO };
        self.shade([columns, Gradient { down: 1, ..Gradient::ZERO }], |to| to.each_row(&mut paint));
    }

    #[inline]
    fn shade(self, gradients: [Gradient; 2], fill: impl FnOnce(loops::shaded::Shaded)) {
        let (Place { x, y }, band) = (self.window().corner(), self.band);
        let corner = band.offset(band.window.left, band.window.top) as u16;
        let gradients = gradients.map(|it| it.counted_from(Place { x, y }));
        fill(loops::shaded::Shaded {
            sweep: self.sweep,
            target: &mut band.target,
            corner,
            gradients,
        });
    }
}
