//! Tracker modules, on the mixer.

use blit13_formats::module::{CHANNELS, CLOCK, FULL_VOLUME, Song, Tracker};

use super::controls::{FULL, Status, Transport};
use super::playhead::Playhead;
use super::{Mixer, MusicControls, mixer};
use crate::math::Fixed;
use crate::sys::bus::{BLOCK, Bus};
use crate::sys::mixing::{Lender, Lent};
use crate::sys::{COUNTS_A_SECOND, Embedded, Far, ReadOnly};

/// A tracker's song with its samples, in far memory. [`include_art!`](crate::include_art) and packs
/// make one from a MOD file. Dropping it stops it.
#[derive(Debug)]
pub struct Module {
    bytes: Lender,
}

/// A module that is playing.
struct Player {
    bytes: Lent,
    size: u32,
    tracker: Tracker,
    playheads: [Playhead; CHANNELS],
    /// `None` if it repeats.
    ticks_left: Option<u32>,
    /// Until the next tick, and the fraction of a sample that the ticks so far are owed.
    samples_left: u32,
    owed: u16,
    rate: u32,
    /// The step at a period of 1.
    clock: u32,
}

struct Deck {
    transport: Transport,
    player: Option<Player>,
}

crate::sys::shared!(static DECK: Deck = Deck { transport: Transport::IDLE, player: None });

fn mix(bus: Option<&mut Bus>) {
    DECK.update(|Deck { transport, player }| {
        let Some(bus) = bus else { return (*transport, *player) = (Transport::IDLE, None) };
        let Some(player) = player else { return };
        let gain = transport.advance(BLOCK * COUNTS_A_SECOND / player.rate.max(1));
        if transport.status == Status::Playing
            && player.bytes.clone().read(|bytes| player.mix(bus, bytes, gain)).is_none()
        {
            transport.status = Status::Stopped;
        }
    });
}

impl Player {
    /// It is `None` once the song has ended.
    fn mix(&mut self, bus: &mut Bus, bytes: Far, gain: u32) -> Option<()> {
        let (mut first, channels) = (0, self.tracker.channels().len());
        while first < BLOCK {
            if self.samples_left == 0 {
                self.tick(bytes, gain)?;
            }
            let count = self.samples_left.min(BLOCK - first);
            for playhead in &mut self.playheads[..channels.min(CHANNELS)] {
                playhead.mix(bus, bytes, first as u8, count as u8);
            }
            self.samples_left -= count;
            first += count;
        }
        Some(())
    }

    #[inline(never)]
    fn tick(&mut self, bytes: Far, gain: u32) -> Option<()> {
        if let Some(left) = &mut self.ticks_left {
            *left = left.checked_sub(1)?;
        }
        self.tracker.tick(&Song { bytes, size: self.size });
        // A tick lasts 2.5 seconds over the tempo, here in 256ths of a sample.
        let samples = (self.rate * 640) / u32::from(self.tracker.tempo().max(1));
        let samples = samples + u32::from(self.owed);
        (self.samples_left, self.owed) = (samples >> 8, samples as u16 & 0xFF);

        let channels = self.tracker.channels();
        // One of four channels gets 3/8 of the card's range, and one of eight gets 1/4.
        let gain = gain * (128 - 8 * channels.len() as u32);
        const ALL: u32 = FULL * FULL_VOLUME as u32;
        for (channel, playhead) in channels.iter_mut().zip(&mut self.playheads) {
            let Some(step) = self.clock.checked_div(channel.period.into()) else { continue };
            if let Some(attack) = channel.attack.take() {
                playhead.start(attack);
            }
            playhead.set_step(step);
            playhead.repeat = channel.repeat;
            playhead.set_gain((u32::from(channel.volume) * gain + ALL / 2) / ALL);
        }
        Some(())
    }
}

impl Module {
    /// Any bytes will do: the player checks what it reads.
    pub(crate) const fn new(bytes: ReadOnly) -> Self {
        Self { bytes: Lender::new(bytes) }
    }

    #[doc(hidden)]
    pub const fn embedded(bytes: Embedded) -> Self {
        Self::new(bytes.read_only())
    }
}

impl Drop for Module {
    #[inline(never)]
    fn drop(&mut self) {
        DECK.update(|deck| {
            if deck.player.take_if(|player| self.bytes.has_lent(&player.bytes)).is_some() {
                deck.transport.status = Status::Stopped;
            }
        });
    }
}

impl Mixer<'_> {
    /// Starts a module in place of any other, and returns at once. It takes none of the sounds' voices.
    pub fn play_music(&mut self, module: &Module) {
        self.start_music(module, false);
    }

    /// The same, but at its end it goes back to where the song says, or to its start.
    pub fn repeat_music(&mut self, module: &Module) {
        self.start_music(module, true);
    }

    /// The music's volume, pause and fades.
    pub fn music(&mut self) -> MusicControls<'_> {
        if self.rate == 0 {
            return MusicControls::new(|_| ());
        }
        mixer::attach_music(mix);
        MusicControls::new(|action| DECK.update(|deck| action(&mut deck.transport)))
    }

    #[inline(never)]
    fn start_music(&mut self, module: &Module, repeats: bool) {
        if self.rate == 0 {
            return;
        }
        let (bytes, size) = (module.bytes.lend(), module.bytes.size());
        let (tracker, ticks) = bytes.read(|bytes| {
            let song = Song { bytes, size };
            (Tracker::new(&song), song.ticks())
        });
        let clock = Fixed::from_bits(CLOCK as i32) / Fixed::from_bits(self.rate as i32);
        let player = Player {
            bytes,
            size,
            tracker,
            playheads: [Playhead::IDLE; _],
            ticks_left: (!repeats).then_some(ticks),
            samples_left: 0,
            owed: 0,
            rate: self.rate,
            clock: clock.to_bits() as u32,
        };
        mixer::attach_music(mix);
        DECK.update(|deck| {
            deck.player = Some(player);
            deck.transport.start();
        });
    }
}
