//! The mixer, which plays sampled sounds on a Sound Blaster from its interrupt.

use core::mem;

use blit13_formats::module::Span;

use super::playhead::Playhead;
use super::{BlasterPort, Playback, Sound};
use crate::math::Fixed;
use crate::pc::loan::Loan;
use crate::sys::blaster::Card;
use crate::sys::bus::{BLOCK, Bus};
use crate::sys::mixing::{Lender, Lent};
use crate::sys::{self, Target};

/// Eight voices for sounds, and a module beside them. Dropping it silences the card.
///
/// The default has no card and plays nothing, so that a game need not ask which it has.
///
/// ```
/// use blit13::pc::sound::Sound;
/// use blit13::prelude::*;
///
/// fn game(pc: &mut Pc) -> Result<(), Error> {
///     let beep = Sound::from_fn(8000, 800, |at| if at % 16 < 8 { 50 } else { -50 })?;
///     let mut mixer = pc.sound.blaster.open().unwrap_or_default();
///     let voice = mixer.play(&beep);
///     while mixer.is_playing(voice) {}
///     Ok(())
/// }
/// # use blit13::simulator::Simulator;
/// # assert!(Simulator::new().play(game).recording.samples.contains(&178));
/// # assert_eq!(Simulator::new().without_blaster().play(game).frames, 0);
/// ```
#[derive(Debug)]
pub struct Mixer<'a> {
    card: Option<Card>,
    /// It is 0 if this mixer plays nothing.
    pub(super) rate: u32,
    _loan: Loan<'a>,
}

/// One playing of a sound. Once that has ended or been replaced, this names nothing, as does the
/// default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice(u32);

struct Effect {
    voice: Voice,
    samples: Lent,
    playhead: Playhead,
    /// The step at a pitch of 1.
    own_step: Fixed,
    volume: u8,
    /// Its priority, over a bit for whether it repeats.
    rank: u16,
}

struct Engine {
    bus: Option<Bus>,
    effects: [Option<Effect>; Mixer::VOICES],
    /// What every effect's volume is lessened by, in 256ths.
    quieter_by: u8,
    latest: Voice,
    /// A pointer, so that a program with no module carries no tracker. `None` stops the module.
    music: Option<fn(Option<&mut Bus>)>,
}

crate::sys::shared!(static ENGINE: Engine = Engine {
    bus: None,
    effects: [const { None }; _],
    quieter_by: 0,
    latest: Voice(0),
    music: None,
});

#[inline(never)]
pub(super) fn fill(block: &mut Target) {
    ENGINE.update(|engine| {
        let Some(bus) = &mut engine.bus else { return };
        for slot in &mut engine.effects {
            if let Some(Effect { samples, playhead, .. }) = slot {
                samples.read(|samples| playhead.mix(bus, samples, 0, BLOCK as u8));
                if playhead.has_ended() {
                    *slot = None;
                }
            }
        }
        if let Some(music) = engine.music {
            music(Some(bus));
        }
        bus.drain(block);
    });
}

/// Starts afresh, on a bus or with none. The old one is freed with interrupts on.
#[inline(never)]
fn restart(bus: Option<Bus>) {
    ENGINE.update(|engine| {
        engine.effects.fill_with(|| None);
        engine.quieter_by = 0;
        engine.music.take().inspect(|music| music(None));
        mem::replace(&mut engine.bus, bus)
    });
}

pub(super) fn attach_music(music: fn(Option<&mut Bus>)) {
    ENGINE.update(|engine| engine.music = Some(music));
}

#[inline(never)]
pub(super) fn stop_voices_of(samples: &Lender) {
    ENGINE.update(|engine| {
        for slot in &mut engine.effects {
            slot.take_if(|effect| samples.has_lent(&effect.samples));
        }
    });
}

impl BlasterPort {
    /// The card that the variable `BLASTER` names, at 11,025 samples a second.
    ///
    /// It is `None`, within a tenth of a second, if there is no card or the variable is wrong. So
    /// it is if the 26 KiB of far memory that the mixer needs are not free.
    pub fn open(&mut self) -> Option<Mixer<'_>> {
        self.open_at(Mixer::USUAL_RATE)
    }

    /// The same at another rate, which is kept from 8,000 to 22,050. Mixing takes time in proportion.
    #[inline(never)]
    pub fn open_at(&mut self, rate: u16) -> Option<Mixer<'_>> {
        let rate = rate.clamp(8000, 22_050).into();
        restart(None);
        // Until there is a bus, the card plays the silence that it started with.
        Mixer::start(Some(Card::open(rate, fill)?), rate).ok()
    }
}

impl Default for Mixer<'_> {
    fn default() -> Self {
        Self { card: None, rate: 0, _loan: Loan::new() }
    }
}

impl Mixer<'_> {
    /// How many sounds can play at once.
    pub const VOICES: usize = 8;
    /// The samples in a second, of the mixer and of a converted WAV file, unless they are given.
    pub const USUAL_RATE: u16 = blit13_formats::sound::USUAL_RATE;

    pub(super) fn start(card: Option<Card>, rate: u32) -> Result<Self, crate::error::Error> {
        restart(Some(Bus::new()?));
        Ok(Self { card, rate, _loan: Loan::new() })
    }

    /// Whether it plays on a card.
    pub fn has_card(&self) -> bool {
        self.card.is_some()
    }

    /// Starts a sound, and returns at once. It is heard within 50 ms.
    pub fn play(&mut self, sound: &Sound) -> Voice {
        self.play_with(sound, Playback::ONCE)
    }

    /// The same, but it starts again each time that it ends.
    pub fn repeat(&mut self, sound: &Sound) -> Voice {
        self.play_with(sound, Playback::LOOP)
    }

    /// The same at any volume, pitch and priority.
    ///
    /// If no voice is free, it replaces the sound with the lowest priority: of those, one that does
    /// not repeat, and then the oldest. If all have a higher priority than its own, it is not played.
    #[inline(never)]
    pub fn play_with(&mut self, sound: &Sound, playback: Playback) -> Voice {
        let Playback { volume, pitch, repeats, priority } = playback;
        let Some(step) = (u32::from(sound.rate()) << 16).checked_div(self.rate) else {
            return Voice::default();
        };
        let mut effect = Effect {
            voice: Voice::default(),
            samples: sound.samples.lend(),
            playhead: Playhead::IDLE,
            own_step: Fixed::from_bits(step as i32),
            volume,
            rank: u16::from(priority) << 1 | u16::from(repeats),
        };
        let whole = Span { start: 0, end: sound.length() };
        effect.playhead.start(whole);
        effect.playhead.repeat = if repeats { whole } else { Span::EMPTY };
        effect.set_pitch(pitch);
        ENGINE.update(|engine| {
            let worth = |slot: &Option<Effect>| slot.as_ref().map(|it| (it.rank, it.voice.0));
            let slot = engine.effects.iter_mut().min_by_key(|slot| worth(slot));
            let may_take =
                |slot: &&mut _| worth(slot).is_none_or(|(rank, _)| rank <= effect.rank | 1);
            let Some(slot) = slot.filter(may_take) else { return Voice::default() };
            engine.latest.0 = engine.latest.0.wrapping_add(1);
            effect.set_volume(volume, engine.quieter_by);
            *slot = Some(Effect { voice: engine.latest, ..effect });
            engine.latest
        })
    }

    /// Changes the volume of a sound that is playing.
    pub fn set_volume(&mut self, voice: Voice, volume: u8) {
        let quieter_by = self.with_engine(|engine| engine.quieter_by).unwrap_or(0);
        self.with(voice, |slot| slot.as_mut().map(|effect| effect.set_volume(volume, quieter_by)));
    }

    /// Changes its pitch. At 0 it waits where it is.
    pub fn set_pitch(&mut self, voice: Voice, pitch: Fixed) {
        self.with(voice, |slot| slot.as_mut().map(|effect| effect.set_pitch(pitch)));
    }

    /// Stops it.
    pub fn stop(&mut self, voice: Voice) {
        self.with(voice, |slot| *slot = None);
    }

    /// Whether some of it has yet to be mixed. The card plays that up to 50 ms later.
    pub fn is_playing(&self, voice: Voice) -> bool {
        sys::timer::let_time_pass();
        self.with(voice, |_| ()).is_some()
    }

    /// Stops every sound. The music goes on.
    pub fn stop_sounds(&mut self) {
        self.with_engine(|engine| engine.effects.fill_with(|| None));
    }

    /// Scales the volume of every sound, now and later, but not the music's. It starts at 255.
    pub fn set_sound_volume(&mut self, volume: u8) {
        self.with_engine(|engine| {
            engine.quieter_by = u8::MAX - volume;
            for effect in engine.effects.iter_mut().flatten() {
                effect.set_volume(effect.volume, engine.quieter_by);
            }
        });
    }

    fn with_engine<T>(&self, action: impl FnOnce(&mut Engine) -> T) -> Option<T> {
        (self.rate != 0).then(|| ENGINE.update(action))
    }

    fn with<T>(&self, voice: Voice, action: impl FnOnce(&mut Option<Effect>) -> T) -> Option<T> {
        let is_it = |slot: &&mut Option<Effect>| slot.as_ref().is_some_and(|it| it.voice == voice);
        self.with_engine(|engine| engine.effects.iter_mut().find(is_it).map(action))?
    }
}

impl Effect {
    fn set_volume(&mut self, volume: u8, quieter_by: u8) {
        self.volume = volume;
        self.playhead.set_gain((u32::from(volume) * (256 - u32::from(quieter_by))) >> 8);
    }

    fn set_pitch(&mut self, pitch: Fixed) {
        let pitch = pitch.max(Fixed::ZERO).min(Fixed::new(16));
        self.playhead.set_step((self.own_step * pitch).to_bits() as u32);
    }
}

impl Drop for Mixer<'_> {
    #[inline(never)]
    fn drop(&mut self) {
        if self.rate != 0 {
            restart(None);
        }
    }
}
