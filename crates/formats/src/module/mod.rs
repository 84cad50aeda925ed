//! Tracker modules as the build stores them, and the [`Tracker`] that reads one tick by tick.
//!
//! | Offset | Holds |
//! |---|---|
//! | 0 | a byte each: the channels, the orders, the order to start again at, and 1 for an Amiga's range of notes |
//! | 4 | a dword: the ticks until the song ends or starts to repeat |
//! | 8 | 31 [`Instrument`]s |
//! | 628 | a dword for each order: where its pattern is |
//!
//! Patterns and samples follow. A pattern is 64 rows. A row is a byte with a bit for each channel
//! that has a [`Cell`], and then those. Numbers are little-endian, and samples are signed bytes.
//! Packs store this, so it never changes. Any bytes at all play as something, without a panic.

mod channel;
mod tracker;

pub use channel::Channel;
pub use tracker::{Place, Tracker};

use crate::Bytes;

/// The most channels in a module.
pub const CHANNELS: usize = 8;
/// How many instruments it has. A cell numbers them from 1.
pub const INSTRUMENTS: u8 = 31;
/// The rows in a pattern.
pub const ROWS: u8 = 64;
/// A channel's loudest volume.
pub const FULL_VOLUME: u8 = 64;
/// A channel plays this many samples a second, over its period. It is four times a PAL Amiga's.
pub const CLOCK: u32 = 4 * 3_546_895;

/// Where the count of ticks is.
pub const TICKS_AT: u32 = 4;
const INSTRUMENTS_AT: u32 = 8;
/// Where the orders are.
pub const ORDERS_AT: u32 = INSTRUMENTS_AT + INSTRUMENTS as u32 * Instrument::BYTES;

/// The bytes of a module. Past their end it reads as zeros.
#[derive(Clone, Copy, Debug)]
pub struct Song<B> {
    /// The bytes.
    pub bytes: B,
    /// How many there are.
    pub size: u32,
}

/// A stretch of a module's bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// Its first.
    pub start: u32,
    /// The one after its last.
    pub end: u32,
}

/// A sample, and how to play it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instrument {
    /// What a note plays first.
    pub attack: Span,
    /// What it then plays for ever. It is empty if there is no loop.
    pub repeat: Span,
    /// From 0 to [`FULL_VOLUME`].
    pub volume: u8,
    /// Eighths of a semitone, as a signed nibble.
    pub finetune: u8,
}

/// What a row tells a channel. Each part is 0 if it is blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// The note, as an Amiga's period of 12 bits.
    pub period: u16,
    /// ProTracker's number for the effect, of 4 bits.
    pub effect: u8,
    /// The effect's two digits.
    pub parameter: u8,
    /// The instrument.
    pub instrument: u8,
}

impl Span {
    /// No bytes.
    pub const EMPTY: Self = Self { start: 0, end: 0 };
}

impl Instrument {
    const BYTES: u32 = 20;

    /// The instrument as it is stored.
    pub fn to_dwords(self) -> [u32; 5] {
        let Self { attack, repeat, volume, finetune } = self;
        let rest = u32::from_le_bytes([volume, finetune, 0, 0]);
        [attack.start, attack.end, repeat.start, repeat.end, rest]
    }
}

impl Cell {
    /// The cell as it is stored.
    pub fn to_bytes(self) -> [u8; 4] {
        let [low, high] = (self.period | u16::from(self.effect) << 12).to_le_bytes();
        [low, high, self.parameter, self.instrument]
    }

    fn from_dword(bits: u32) -> Self {
        let [_, high, parameter, instrument] = bits.to_le_bytes();
        Self { period: bits as u16 & 0xFFF, effect: high >> 4, parameter, instrument }
    }
}

impl<B: Bytes> Song<B> {
    #[inline(never)]
    fn dword(&self, at: u32) -> u32 {
        if at < self.size.saturating_sub(3) { self.bytes.dword(at) } else { 0 }
    }

    /// The ticks until it ends or starts to repeat.
    pub fn ticks(&self) -> u32 {
        self.dword(TICKS_AT)
    }

    /// Its spans lie within the bytes.
    fn instrument(&self, number: u8) -> Instrument {
        let at = INSTRUMENTS_AT + u32::from(number.wrapping_sub(1)) * Instrument::BYTES;
        let span = |at| Span { start: self.dword(at), end: self.dword(at + 4).min(self.size) };
        let [volume, finetune, ..] = self.dword(at + 16).to_le_bytes();
        let volume = volume.min(FULL_VOLUME);
        Instrument { attack: span(at), repeat: span(at + 8), volume, finetune }
    }
}
