//! A voice's way through its samples.

use blit13_formats::module::Span;

use crate::sys::Far;
use crate::sys::bus::{Bus, LONGEST_STEP, Level, Stride};

/// Plays some bytes, and then others for ever.
#[derive(Clone, Copy)]
pub(super) struct Playhead {
    stride: Stride,
    /// What is left to play before the loop, or of this turn of it.
    rest: Span,
    pub repeat: Span,
}

impl Playhead {
    pub const IDLE: Self = Self {
        stride: Stride { step: 0, fraction: 0, level: Level::SILENT },
        rest: Span::EMPTY,
        repeat: Span::EMPTY,
    };

    pub fn start(&mut self, bytes: Span) {
        (self.rest, self.stride.fraction) = (bytes, 0);
    }

    /// Sets how far it moves for each sample, in 65536ths of a byte.
    pub fn set_step(&mut self, step: u32) {
        self.stride.step = step.min(LONGEST_STEP);
    }

    /// Sets its loudness, in 256ths.
    pub fn set_gain(&mut self, gain: u32) {
        self.stride.level = Level::of(gain);
    }

    pub fn has_ended(&self) -> bool {
        self.rest.start >= self.rest.end && self.repeat.start >= self.repeat.end
    }

    /// Adds its next samples to a part of the block. It reads no byte outside its spans.
    #[inline(always)]
    pub fn mix(&mut self, bus: &mut Bus, bytes: Far, first: u8, count: u8) {
        let distance = self.distance(count);
        if distance >> 16 < self.rest.end.saturating_sub(self.rest.start) {
            self.mix_within_span(bus, bytes, (first, count), distance);
        } else if !self.has_ended() {
            self.mix_past_span(bus, bytes, first, count);
        }
    }

    /// How far past its byte it is after some samples, in 65536ths.
    fn distance(&self, samples: u8) -> u32 {
        u32::from(self.stride.fraction) + u32::from(samples) * self.stride.step
    }

    #[inline(always)]
    fn mix_within_span(&mut self, bus: &mut Bus, bytes: Far, part: (u8, u8), distance: u32) {
        bus.add(&self.stride, bytes.skip(self.rest.start), part.0, part.1);
        self.rest.start += distance >> 16;
        self.stride.fraction = distance as u16;
    }

    #[inline(never)]
    fn mix_past_span(&mut self, bus: &mut Bus, bytes: Far, mut first: u8, mut left: u8) {
        while left > 0 {
            if let Some(past) = self.rest.start.checked_sub(self.rest.end) {
                let length = self.repeat.end.saturating_sub(self.repeat.start);
                let Some(past) = past.checked_rem(length) else { return };
                self.rest = Span { start: self.repeat.start + past, end: self.repeat.end };
            }
            // No block goes further than the limit here, which keeps this within 32 bits.
            let room = ((self.rest.end - self.rest.start).min(0x7FFF) << 16) - self.distance(0);
            let count = ((room - 1) / self.stride.step.max(1) + 1).min(left.into()) as u8;
            self.mix_within_span(bus, bytes, (first, count), self.distance(count));
            (first, left) = (first + count, left - count);
        }
    }
}
