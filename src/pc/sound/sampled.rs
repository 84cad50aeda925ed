//! Sampled sounds, and how one is to be played.

use blit13_formats::Store;

use super::mixer;
use crate::error::Error;
use crate::math::Fixed;
use crate::sys::mixing::Lender;
use crate::sys::{Block, Embedded, ReadOnly};

/// A sampled sound in far memory, of any length. [`include_art!`](crate::include_art) and packs
/// make one from a WAV file. Dropping it stops every voice that plays it.
#[derive(Debug)]
pub struct Sound {
    pub(super) samples: Lender,
    rate: u16,
}

/// How to play a sound.
///
/// ```
/// # use blit13::{pc::sound::Playback, prelude::*};
/// const ENGINE: Playback = Playback { volume: 96, priority: 1, ..Playback::LOOP };
/// let squeak = Playback { pitch: Fixed::ratio(3, 2), ..Playback::ONCE };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playback {
    /// From 0 to 255, which is as loud as it was recorded.
    pub volume: u8,
    /// Its speed, from 0 to 16. At 2 it is an octave higher and half as long.
    pub pitch: Fixed,
    /// Whether it starts again each time that it ends.
    pub repeats: bool,
    /// It never takes the voice of a sound with a higher number.
    pub priority: u8,
}

impl Playback {
    /// Once, as it was recorded, at the lowest priority.
    pub const ONCE: Self = Self { volume: u8::MAX, pitch: Fixed::ONE, repeats: false, priority: 0 };
    /// The same until it is stopped.
    pub const LOOP: Self = Self { repeats: true, ..Self::ONCE };
}

impl Default for Playback {
    fn default() -> Self {
        Self::ONCE
    }
}

impl Sound {
    /// Signed samples, at some rate.
    pub(crate) const fn new(samples: ReadOnly, rate: u16) -> Self {
        Self { samples: Lender::new(samples), rate }
    }

    #[doc(hidden)]
    pub const fn embedded(samples: Embedded, rate: u16) -> Self {
        Self::new(samples.read_only(), rate)
    }

    /// Works out a sound, with `rate` samples to a second, from the number of each.
    ///
    /// ```
    /// # use blit13::{pc::sound::Sound, prelude::*};
    /// let mut random = Random::new(1);
    /// let hiss = Sound::from_fn(11_025, 2205, |_| random.bits() as i8 / 4)?;
    /// assert_eq!(hiss.milliseconds(), 200);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_fn(
        rate: u16,
        length: u32,
        mut sample: impl FnMut(u32) -> i8,
    ) -> Result<Self, Error> {
        let mut block = Block::uncleared(length)?;
        (0..length).for_each(|at| block.set(at, sample(at).cast_unsigned()));
        Ok(Self::new(ReadOnly::owning(block), rate))
    }

    /// Its samples in each second.
    pub fn rate(&self) -> u16 {
        self.rate
    }

    /// How many samples it has. Each takes a byte.
    pub fn length(&self) -> u32 {
        self.samples.size()
    }

    /// How long it lasts at its own pitch.
    pub fn milliseconds(&self) -> u32 {
        self.length().saturating_mul(1000) / u32::from(self.rate.max(1))
    }
}

impl Drop for Sound {
    fn drop(&mut self) {
        mixer::stop_voices_of(&self.samples);
    }
}
