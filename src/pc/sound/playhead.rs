//! A voice's way through its samples.

use blit13_formats::module::Span;

use crate::sys::Far;
use crate::sys::bus::{Bus, LONGEST_STEP, Level, Stretch};

/// Plays some bytes, and then others for ever.
#[derive(Clone, Copy)]
pub(super) struct Playhead {
    /// What is left to play before the loop, or of this turn of it.
    rest: Span,
    /// How far it is past the first of those bytes, in 65536ths.
    fraction: u16,
    pub repeat: Span,
    step: u32,
    pub level: Level,
}

impl Playhead {
    pub const IDLE: Self =
        Self { rest: Span::EMPTY, fraction: 0, repeat: Span::EMPTY, step: 0, level: Level::SILENT };

    pub fn start(&mut self, bytes: Span) {
        (self.rest, self.fraction) = (bytes, 0);
    }

    /// Sets how far it moves for each sample, in 65536ths of a byte.
    pub fn set_step(&mut self, step: u32) {
        self.step = step.min(LONGEST_STEP);
    }

    pub fn has_ended(&self) -> bool {
        self.rest.start >= self.rest.end && self.repeat.start >= self.repeat.end
    }

    /// Adds its next samples to a part of the block. It reads no byte outside its spans.
    #[inline(never)]
    pub fn mix(&mut self, bus: &mut Bus, bytes: Far, mut first: u32, end: u32) {
        while first < end {
            if self.rest.start >= self.rest.end {
                let length = self.repeat.end.saturating_sub(self.repeat.start);
                let Some(past) = (self.rest.start - self.rest.end).checked_rem(length) else {
                    return;
                };
                self.rest = Span { start: self.repeat.start + past, end: self.repeat.end };
            }
            let Self { rest, fraction, step, level, .. } = *self;
            // No block goes further than the limit here, which keeps this within 32 bits.
            let room = ((rest.end - rest.start).min(0x7FFF) << 16) - u32::from(fraction);
            let mut count = end - first;
            if count * step > room {
                count = (room - 1) / step.max(1) + 1;
            }
            bus.add(bytes.skip(rest.start), Stretch { fraction, step, level, first, count });
            let moved = u32::from(fraction) + count * step;
            (self.rest.start, self.fraction) = (rest.start + (moved >> 16), moved as u16);
            first += count;
        }
    }
}
