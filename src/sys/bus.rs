//! The mixer's bus, on which voices are summed a block at a time.
//!
//! A voice's sample is looked up in the table for its level, which gives sixteenths of an output
//! step, and is added to a word. Sixteen voices fit that. The loops add two words as one dword, so
//! a carry from one reaches the other: a sixteenth of a step for each voice, at most.

use blit13_formats::Store;

use super::{Block, Far, Target, mixing};
use crate::error::Error;

/// The samples in a block.
pub const BLOCK: u32 = 128;
/// The middle of the card's range.
pub const SILENCE: u8 = 0x80;
/// The furthest that a voice can move for each sample, in 65536ths.
pub const LONGEST_STEP: u32 = 64 << 16;

const LOUDEST: u8 = 48;
/// A word for each value of a sample. Level 0 needs none, so the sums lie in its place.
pub(super) const TABLE_BYTES: u32 = 512;
/// Where the sums are. The block's last sample has the first.
pub(super) const SUMS: u32 = 16;
/// Two sums with nothing added: silence, and half a step for rounding.
pub(super) const AT_REST: u32 = 0x0808_0808;

/// A loudness that has a table. They go up by 256ths as far as 16, and then by eight to each doubling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Level(pub(super) u8);

/// How a voice goes through its samples. The loop reads these fields.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Stride {
    /// How far it moves for each sample, in 65536ths, up to [`LONGEST_STEP`].
    pub step: u32,
    /// How far it is past its first byte.
    pub fraction: u16,
    pub level: Level,
}

#[derive(Debug)]
pub struct Bus {
    memory: Block,
    is_silent: bool,
}

impl Level {
    pub const SILENT: Self = Self(0);

    /// The nearest to some 256ths.
    #[inline]
    pub fn of(gain: u32) -> Self {
        let shift = (gain | 8).ilog2() - 3;
        Self((((gain * 2) >> shift).div_ceil(2) + 8 * shift).min(LOUDEST.into()) as u8)
    }

    fn gain(self) -> i32 {
        let shift = (self.0 / 8).saturating_sub(1);
        i32::from(self.0 - 8 * shift) << shift
    }
}

impl Bus {
    pub fn new() -> Result<Self, Error> {
        let mut memory = Block::uncleared((u32::from(LOUDEST) + 1) * TABLE_BYTES)?;
        for level in 0..=LOUDEST {
            let (table, gain) = (u32::from(level) * TABLE_BYTES, Level(level).gain());
            for byte in 0..=u8::MAX {
                let entry = ((i32::from(byte.cast_signed()) * gain) >> 4) as u16;
                let word = if level == 0 { AT_REST as u16 } else { entry };
                memory.set_word(table + 2 * u32::from(byte), word);
            }
        }
        Ok(Self { memory, is_silent: true })
    }

    /// Adds signed samples to the block, from its place `first` on. If they would pass its end, they
    /// are left out.
    #[inline(never)]
    pub fn add(&mut self, stride: &Stride, samples: Far, first: u8, count: u8) {
        if stride.level != Level::SILENT && u32::from(first) + u32::from(count) <= BLOCK {
            self.is_silent = false;
            // SAFETY: the memory is a bus's, and the samples are within the block.
            unsafe { mixing::add(&mut self.memory, samples, stride, first, count) };
        }
    }

    /// Writes the block at the start of a target, clipped and unsigned, and starts the next.
    pub fn drain(&mut self, out: &mut Target) {
        if out.size() >= BLOCK {
            let is_silent = core::mem::replace(&mut self.is_silent, true);
            // SAFETY: the memory is a bus's, and the target has room.
            unsafe {
                if is_silent { mixing::silence(out) } else { mixing::drain(&mut self.memory, out) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gain_has_the_nearest_level() {
        for gain in 0..=256 {
            let error = |level: Level| level.gain().abs_diff(gain);
            let least = (0..=LOUDEST).map(Level).map(error).min().unwrap();
            assert_eq!(error(Level::of(gain as u32)), least, "{gain}");
            assert!(least * 16 <= gain as u32, "{gain}");
        }
    }
}
