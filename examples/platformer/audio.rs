//! The music and the effects.

use blit13::pc::sound::Mixer;

use crate::art;
use crate::save::Save;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tune {
    Woods,
    Caves,
    Queen,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Jump,
    Throw,
    Gem,
    Hit,
    Burst,
    Hurt,
    Bounce,
    Chime,
    Blip,
}

pub struct Audio<'a> {
    mixer: Mixer<'a>,
    tune: Option<Tune>,
}

impl<'a> Audio<'a> {
    pub fn new(mixer: Mixer<'a>, save: &Save) -> Self {
        let mut audio = Self { mixer, tune: None };
        audio.set_volumes(save);
        audio
    }

    pub fn set_volumes(&mut self, save: &Save) {
        let [music, effects] = save.volumes.map(|notches| notches * (u8::MAX / Save::LOUDEST));
        self.mixer.music().set_volume(music);
        self.mixer.set_sound_volume(effects);
    }

    /// Starts a tune, unless it is playing.
    pub fn keep_playing(&mut self, tune: Tune) {
        if self.tune.replace(tune) != Some(tune) {
            self.mixer.repeat_music(match tune {
                Tune::Woods => &art::WOODS_TUNE,
                Tune::Caves => &art::CAVES_TUNE,
                Tune::Queen => &art::QUEEN_TUNE,
            });
        }
    }

    pub fn play(&mut self, effect: Effect) {
        self.mixer.play(match effect {
            Effect::Jump => &art::JUMP,
            Effect::Throw => &art::THROW,
            Effect::Gem => &art::GEM,
            Effect::Hit => &art::HIT,
            Effect::Burst => &art::BURST,
            Effect::Hurt => &art::HURT,
            Effect::Bounce => &art::BOUNCE,
            Effect::Chime => &art::CHIME,
            Effect::Blip => &art::BLIP,
        });
    }
}
