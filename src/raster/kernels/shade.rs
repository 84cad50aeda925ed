//! Filling an outline with more than one colour. Gradients count from the outline's own origin.

use super::sweep::Outline;
use super::{Gradient, Pen, Source, Texels, loops};
use crate::colour::Index;

/// How a repeated texture is walked, two pixels at a time.
///
/// The texels for the first two pixels of a span are found exactly. Each pair after
/// them adds one offset to both, from a list that is made once for the whole draw. The sum stays within the
/// texture, since that is there twice over.
pub(super) struct Pairs<'a> {
    pub texels: &'a Texels,
    /// The pixels that the list covers: an even number. A longer span starts afresh after each so many.
    pub longest: u32,
}

impl Pairs<'_> {
    pub const LONGEST: u32 = 128;
    /// A tie must not turn on the last bit of a gradient.
    const BIAS: u32 = Gradient::ONE >> 13;
    /// What the list counts from, so that each of its offsets is to the nearest texel.
    pub const ROUNDING: u32 = Gradient::ONE / 2 + Self::BIAS;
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
    let is_large = |step: u32| step.wrapping_add(Gradient::ONE / 3) >= Gradient::ONE / 3 * 2;
    is_large(gradient.across) || is_large(gradient.down) || gradient.across == 0
}

impl<'b> Outline<'_, 'b, Index> {
    /// Fills it with the texel at each pixel's column and row.
    #[inline(never)]
    pub fn texture(self, texels: &Texels, [columns, rows]: &[Gradient; 2]) {
        let walk = texels.walk([columns.across, rows.across]);
        self.shade([*columns, rows.shifted_left(walk.row_shift())], |to| {
            loops::texture::fill(to, &walk)
        });
    }

    /// The same, with a guess at the widest span. If the texture is repeated, and not much enlarged, that is
    /// over twice as fast, and each texel may be half a texel out.
    #[inline]
    pub fn texture_roughly(self, texels: &Texels, [columns, rows]: [Gradient; 2], widest: u32) {
        if !(texels.is_repeated() && is_steep(&columns) && is_steep(&rows)) {
            return self.texture(texels, &[columns, rows]);
        }
        let pairs = Pairs { texels, longest: (widest | 1).min(Pairs::LONGEST - 1) + 1 };
        let biased = |it: Gradient| Gradient { value: it.value.wrapping_add(Pairs::BIAS), ..it };
        // The row wraps by itself at the top of its 32 bits.
        let gradients = [biased(columns), biased(rows).shifted_left(9 - texels.row_bits())];
        self.shade(gradients, |to| loops::pairs::fill(to, &pairs));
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
        if source.is_one_band() {
            let phases = phases.clamp(2, Turn::MOST_PHASES);
            let longest = longest.clamp(1, Turn::LONGEST).min(Turn::STEPS / phases);
            // The loop's column must have a fraction to add.
            let columns = Gradient { across: gradients[0].across | 1, ..gradients[0] };
            let turn = Turn { source, pen, phases, longest };
            self.shade([columns, gradients[1]], |to| loops::turn::fill(to, &turn));
        }
    }

    #[inline]
    pub(super) fn shade(
        self,
        [first, second]: [Gradient; 2],
        fill: impl FnOnce(loops::shaded::Shaded),
    ) {
        let (origin, band) = (self.window().corner(), self.band);
        let corner = band.offset(band.window.left, band.window.top) as u16;
        let gradients = [first.counted_from(origin), second.counted_from(origin)];
        fill(loops::shaded::Shaded {
            sweep: self.sweep,
            target: &mut band.target,
            corner,
            gradients,
        });
    }
}
