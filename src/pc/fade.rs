//! Changing the colours on the screen without snow or tearing.

use super::Monitor;
use crate::colour::{Index, Palette, Rgb};
use crate::sys;

impl Monitor<'_> {
    /// Waits for the retrace, and sets the colours from an index on while the beam is off.
    /// For a back buffer, see [`Frame::present_with_colours`](super::Frame::present_with_colours).
    pub fn set_colours_at_retrace(&mut self, first: Index, colours: &[Rgb]) {
        sys::video::wait_for_retrace();
        self.set_colours(first, colours);
        self.end_frame();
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
