//! The volume of the AdLib's music. The chip has none, so the operators that are heard are each
//! turned down.

use core::mem;

use super::adlib::{CONNECTION, Deck, FREQUENCY, KEY_AND_OCTAVE, KEY_ON, LEVEL, RHYTHM, VOICES};
use super::adlib::{modulator_of, most_writes};
use super::controls::{FULL, Status};
use crate::sys::sound::write_opl;

/// The most that a level's six bits take off, in steps of 0.75 dB.
const QUIETEST: u8 = 63;
const DRUMS_ON: u8 = 0x20;
const DRUM_KEYS: u8 = 0x1F;
/// From this voice up, the modulators are drums of their own while the drums are on.
const FIRST_SPLIT_VOICE: u8 = 7;

/// How the chip differs from what the music has written.
pub(super) struct Levels {
    attenuation: u8,
    are_keys_up: bool,
    /// What has been added to each operator's level.
    added: [u8; 32],
}

/// Eight steps halve the gain.
fn attenuation(gain: u32) -> u8 {
    let Some(doublings) = gain.checked_ilog2() else { return QUIETEST };
    let eighths = ((gain << 4 >> doublings) - 15) / 2;
    ((8 * (FULL.ilog2() - doublings)).saturating_sub(eighths) as u8).min(QUIETEST)
}

/// Takes the place of the plain tick once a program has asked for the music's controls.
pub(super) fn tick(Deck { song, transport, written, levels, .. }: &mut Deck, counts: u16) {
    let Some(song) = song.as_mut().filter(|song| !song.has_ended()) else { return };
    let gain = transport.advance(counts.into());
    let is_silent = transport.status != Status::Playing;
    let attenuation = if is_silent { QUIETEST } else { attenuation(gain) };
    if mem::replace(&mut levels.attenuation, attenuation) != attenuation {
        (0..VOICES).for_each(|voice| levels.follow(written, voice));
    }
    if mem::replace(&mut levels.are_keys_up, is_silent) != is_silent {
        let keys = (KEY_AND_OCTAVE..KEY_AND_OCTAVE + VOICES).map(|register| (register, KEY_ON));
        for (register, keys) in keys.chain([(RHYTHM, DRUM_KEYS)]) {
            let value = written[usize::from(register)];
            if value & keys != 0 {
                write_opl(register, if is_silent { value & !keys } else { value });
            }
        }
    }
    match transport.status {
        Status::Playing => song.advance(counts, most_writes(counts), |register, value| {
            levels.write(written, register, value);
        }),
        Status::Paused => {}
        Status::Stopped => song.end(),
    }
}

impl Levels {
    pub const AS_WRITTEN: Self = Self { attenuation: 0, are_keys_up: false, added: [0; _] };

    /// A level is right before the write that makes its operator heard.
    #[inline(never)]
    fn write(&mut self, written: &mut [u8; 256], register: u8, value: u8) {
        written[usize::from(register)] = value;
        match register {
            LEVEL..0x56 => return self.send_level(written, register - LEVEL),
            RHYTHM => (6..VOICES).for_each(|voice| self.follow(written, voice)),
            KEY_AND_OCTAVE..0xB9 | CONNECTION..0xC9 => self.follow(written, register & 15),
            _ => {}
        }
        write_opl(register, value);
    }

    /// Brings a voice's levels up to date, unless the music leaves it to the program's effects.
    #[inline(never)]
    fn follow(&mut self, written: &[u8; 256], voice: u8) {
        if written[usize::from(FREQUENCY + voice)] | written[usize::from(KEY_AND_OCTAVE + voice)]
            != 0
        {
            for operator in [modulator_of(voice), modulator_of(voice) + 3] {
                if self.added[usize::from(operator % 32)] != self.due(written, operator) {
                    self.send_level(written, operator);
                }
            }
        }
    }

    /// What to add to an operator's level. One that only bends another sets the tone, and is left.
    #[inline(never)]
    fn due(&self, written: &[u8; 256], operator: u8) -> u8 {
        let (voice, is_carrier) = (operator / 8 * 3 + operator % 8 % 3, operator % 8 >= 3);
        let is_added = written[usize::from(CONNECTION + voice)] & 1 != 0;
        let is_drum = voice >= FIRST_SPLIT_VOICE && written[usize::from(RHYTHM)] & DRUMS_ON != 0;
        if is_carrier || is_added || is_drum { self.attenuation } else { 0 }
    }

    #[inline(never)]
    fn send_level(&mut self, written: &[u8; 256], operator: u8) {
        let (level, added) = (written[usize::from(LEVEL + operator)], self.due(written, operator));
        self.added[usize::from(operator % 32)] = added;
        write_opl(LEVEL + operator, level & !QUIETEST | ((level & QUIETEST) + added).min(QUIETEST));
    }
}
