//! The rows between two edges, for fills that work out each pixel.

use super::super::{Gradient, Pen, Row};
use super::spans::Sweep;
use crate::sys::Target;

/// An outline that is ready to fill. The gradients count from the window's corner.
pub struct Shaded<'a, 'b, 'c> {
    pub sweep: Sweep<'a>,
    pub target: &'b mut Target<'c>,
    pub corner: u16,
    pub gradients: [Gradient; 2],
}

impl Shaded<'_, '_, '_> {
    /// Hands over each span, with its place in the window and the gradients there.
    pub(super) fn fill(self, mut paint: impl FnMut(Row, [u32; 2])) {
        let Self { sweep, target, corner, gradients } = self;
        let pitch = target.pitch();
        sweep.each_span(|at, count| {
            let offset =
                corner.wrapping_add((at.y as u16).wrapping_mul(pitch)).wrapping_add(at.x as u16);
            paint(Row { target, offset, count, at }, gradients.map(|gradient| gradient.at(at)));
        });
    }
}

impl<'a> Row<'a, '_> {
    pub(super) fn pixels(self) -> &'a mut [u8] {
        self.target.span(self.offset.into(), self.count)
    }
}

impl Pen<'_> {
    pub(super) fn put(self, pixel: u8, place: &mut u8) {
        if pixel != 0 || !self.is_keyed {
            *place = self.map.map_or(pixel, |map| map.0[usize::from(pixel)].0);
        }
    }
}

/// A register, and the carry out of the last addition to it.
pub(super) fn add_with_carry(register: &mut u32, step: u32, carry: &mut bool) {
    (*register, *carry) = register.carrying_add(step, *carry);
}
