//! The AdLib's OPL2 synthesiser: notes and music.

use super::adlib_levels::{self, Levels};
use super::controls::{Status, Transport};
use super::music::Cursor;
use super::{AdLibPort, Music, MusicControls};
use crate::pc::Clock;
use crate::pc::loan::Loan;
use crate::sys::{self, sound::write_opl};

pub(super) const VOICES: u8 = 9;
pub(super) const LEVEL: u8 = 0x40;
pub(super) const FREQUENCY: u8 = 0xA0;
pub(super) const KEY_AND_OCTAVE: u8 = 0xB0;
pub(super) const KEY_ON: u8 = 0x20;
pub(super) const RHYTHM: u8 = 0xBD;
pub(super) const CONNECTION: u8 = 0xC0;
/// A write takes about 50 of the timer's counts. Music may spend under half of a tick on them, so
/// that a burst of writes never loses the next tick.
const COUNTS_A_WRITE: u16 = 128;

/// One of the two oscillators of a voice, as the chip's registers have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operator {
    /// Register 20h: tremolo, vibrato, sustain, key scaling and the frequency's multiple.
    pub character: u8,
    /// Register 40h: key scaling and attenuation.
    pub level: u8,
    /// Register 60h: the rates of attack and decay.
    pub attack_decay: u8,
    /// Register 80h: the level of sustain and the rate of release.
    pub sustain_release: u8,
    /// Register E0h: the waveform, from 0 to 3.
    pub wave: u8,
}

/// What a voice sounds like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instrument {
    /// The oscillator that bends the other.
    pub modulator: Operator,
    /// The oscillator that is heard.
    pub carrier: Operator,
    /// Register C0h: feedback, and whether the two are simply added.
    pub connection: u8,
}

/// The AdLib, with nine voices, numbered from 0; a higher number is ignored. IMF music leaves
/// voice 0 free for effects by custom. Dropping this silences it.
///
/// ```
/// use blit13::pc::sound::Music;
/// use blit13::prelude::*;
///
/// fn game(pc: &mut Pc) -> Result<(), Error> {
///     let clock = pc.timer.start(140)?;
///     let mut adlib = pc.sound.adlib.open(&clock);
///     if let Some(adlib) = &mut adlib {
///         adlib.repeat(Music::load(&mut pc.files.open("THEME.IMF")?)?);
///     }
///     pc.keyboard.wait();
///     Ok(())
/// }
/// # let pc = blit13::simulator::Simulator::new().file("THEME.IMF", [0, 0, 9, 0]);
/// # assert_eq!(pc.key(3, Key::Escape).play(game).exit_code, 0);
/// ```
#[derive(Debug)]
pub struct AdLib<'a> {
    _device: sys::sound::Opl,
    /// Each voice's octave register, so that a note keeps its pitch as it dies away.
    octaves: [u8; VOICES as usize],
    _loan: Loan<'a>,
}

pub(super) struct Deck {
    pub song: Option<Cursor>,
    pub transport: Transport,
    /// What music last gave each register.
    pub written: [u8; 256],
    pub levels: Levels,
    /// A pointer, so that a program which leaves the music's controls alone carries none of them.
    controlled_tick: Option<fn(&mut Deck, u16)>,
}

crate::sys::shared!(static DECK: Deck = Deck {
    song: None,
    transport: Transport::IDLE,
    written: [0; _],
    levels: Levels::AS_WRITTEN,
    controlled_tick: None,
});

pub(super) fn most_writes(counts: u16) -> u16 {
    counts / COUNTS_A_WRITE + 1
}

/// The number of a voice's first operator. Its second is three on.
pub(super) fn modulator_of(voice: u8) -> u8 {
    voice / 3 * 8 + voice % 3
}

fn on_tick(counts: u16) {
    DECK.update(|deck| {
        if let Some(tick) = deck.controlled_tick {
            tick(deck, counts);
        } else if let Some(song) = &mut deck.song {
            song.advance(counts, most_writes(counts), |register, value| {
                deck.written[usize::from(register)] = value;
                write_opl(register, value);
            });
        }
    });
}

/// The old piece is dropped here, with interrupts on.
#[inline(never)]
fn change_song(new: Option<Cursor>) {
    DECK.update(|deck| {
        deck.transport.start();
        deck.written[KEY_AND_OCTAVE.into()..CONNECTION.into()].fill(0);
        core::mem::replace(&mut deck.song, new)
    });
}

impl AdLibPort {
    /// The AdLib, or `None` if there is none. Music is timed by the clock's ticks: 140 a second
    /// will do, and the music's own rate is exact.
    #[inline(never)]
    pub fn open<'a>(&'a mut self, _clock: &'a Clock) -> Option<AdLib<'a>> {
        change_song(None);
        DECK.update(|deck| (deck.controlled_tick, deck.written) = (None, [0; _]));
        let device = sys::sound::Opl::open(on_tick)?;
        Some(AdLib { _device: device, octaves: [0; _], _loan: Loan::new() })
    }
}

impl AdLib<'_> {
    /// Gives a voice its sound.
    #[inline(never)]
    pub fn set_instrument(&mut self, voice: u8, instrument: &Instrument) {
        if voice >= VOICES {
            return;
        }
        let modulator = modulator_of(voice);
        for (slot, operator) in
            [(modulator, &instrument.modulator), (modulator + 3, &instrument.carrier)]
        {
            write_opl(0x20 + slot, operator.character);
            write_opl(LEVEL + slot, operator.level);
            write_opl(0x60 + slot, operator.attack_decay);
            write_opl(0x80 + slot, operator.sustain_release);
            write_opl(0xE0 + slot, operator.wave);
        }
        write_opl(CONNECTION + voice, instrument.connection);
    }

    /// Starts a note by its MIDI number: 60 is middle C. The chip's highest is 107.
    #[inline(never)]
    pub fn note_on(&mut self, voice: u8, note: u8) {
        /// The chip's frequency numbers for the octave from middle C, in its block 4.
        const NUMBERS: [u16; 12] = [345, 365, 387, 410, 435, 460, 488, 517, 547, 580, 614, 651];
        self.note_off(voice);
        let Some(octave) = self.octaves.get_mut(usize::from(voice)) else { return };
        let note = note.clamp(12, 107);
        let [low, high] = NUMBERS[usize::from(note % 12)].to_le_bytes();
        *octave = (note / 12 - 1) << 2 | high;
        write_opl(FREQUENCY + voice, low);
        write_opl(KEY_AND_OCTAVE + voice, *octave | KEY_ON);
    }

    /// Lets a voice's note die away.
    #[inline(never)]
    pub fn note_off(&mut self, voice: u8) {
        if let Some(&octave) = self.octaves.get(usize::from(voice)) {
            write_opl(KEY_AND_OCTAVE + voice, octave);
        }
    }

    /// Starts a piece, in place of any other, and returns at once.
    pub fn play(&mut self, music: Music) {
        self.stop();
        change_song(Some(Cursor::new(music, false)));
    }

    /// The same, but each time that it ends it goes back to its loop point, or else to its start.
    pub fn repeat(&mut self, music: Music) {
        self.stop();
        change_song(Some(Cursor::new(music, true)));
    }

    /// Stops the music and every note.
    #[inline(never)]
    pub fn stop(&mut self) {
        change_song(None);
        (0..VOICES).for_each(|voice| self.note_off(voice));
        write_opl(RHYTHM, 0);
    }

    /// Whether a piece has yet to end.
    pub fn is_playing(&self) -> bool {
        sys::timer::let_time_pass();
        DECK.update(|deck| deck.status() != Status::Stopped)
    }

    /// The music's volume, pause and fades. They leave alone any voice that it does not use.
    pub fn music(&mut self) -> MusicControls<'_> {
        DECK.update(|deck| {
            if deck.controlled_tick.replace(adlib_levels::tick).is_none() {
                deck.transport = Transport::IDLE;
                deck.transport.start();
                deck.levels = Levels::AS_WRITTEN;
            }
        });
        MusicControls::new(|action| {
            DECK.update(|deck| {
                deck.transport.status = deck.status();
                action(&mut deck.transport);
            });
        })
    }
}

impl Deck {
    fn status(&self) -> Status {
        let has_more = self.song.as_ref().is_some_and(|song| !song.has_ended());
        if has_more { self.transport.status } else { Status::Stopped }
    }
}

impl Drop for AdLib<'_> {
    fn drop(&mut self) {
        change_song(None);
    }
}
