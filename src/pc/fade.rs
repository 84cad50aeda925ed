//! Changing the palette without snow or tearing: fades and colour cycling.

use core::ops::RangeInclusive;

use super::DirectScreen;
use crate::colour::{Index, Palette, Rgb};
use crate::sys::{self, Moment};

impl Palette {
    /// Moves the colours of some indices along by `steps` places, wrapping round.
    pub fn cycle(&mut self, indices: RangeInclusive<Index>, steps: i16) {
        let range = usize::from(indices.start().0)..=usize::from(indices.end().0);
        let Some(colours @ [_, ..]) = self.0.get_mut(range) else { return };
        // Three reversals take a tenth of the code of `rotate_right`.
        colours.reverse();
        let (moved, rest) = colours.split_at_mut(steps.rem_euclid(colours.len() as i16) as usize);
        moved.reverse();
        rest.reverse();
    }

    /// Sets each colour to `step` parts in `steps` of the way from one palette to another.
    #[inline(never)]
    pub fn mix(&mut self, from: &Self, to: &Self, step: u16, steps: u16) {
        let share =
            (i32::from(step) << 8).checked_div(steps.into()).map_or(256, |share| share.min(256));
        let mix = |from: u8, to: u8| {
            (i32::from(from) + (((i32::from(to) - i32::from(from)) * share) >> 8)) as u8
        };
        for ((mixed, from), to) in self.0.iter_mut().zip(&from.0).zip(&to.0) {
            *mixed = Rgb(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2));
        }
    }
}

impl DirectScreen<'_> {
    /// Waits for the retrace, and sets the colours from an index on while the beam is off.
    /// For a back buffer, see [`Frame::present_with_colours`](super::Frame::present_with_colours).
    pub fn set_colours_at_retrace(&mut self, first: Index, colours: &[Rgb]) {
        sys::video::wait_for_retrace();
        self.set_colours(first, colours);
        self.offer_picture(Moment::Frame);
    }

    /// Fades from the colours that show to a palette, over some frames, and returns when it is done.
    #[inline(never)]
    pub fn fade_to(&mut self, palette: &Palette, frames: u16) {
        let (mut from, mut mixed) = (Palette::BLACK, Palette::BLACK);
        for (index, colour) in from.0.iter_mut().enumerate() {
            *colour = self.colour(Index(index as u8));
        }
        for frame in 0..frames.max(1) {
            mixed.mix(&from, palette, frame + 1, frames);
            self.set_colours_at_retrace(Index(0), &mixed.0);
        }
    }
}
