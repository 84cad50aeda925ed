//! The sounds: sampled on a Sound Blaster, and else beeps on the speaker.

use blit13::pc::sound::{BlasterPort, Mixer, Speaker, Tone};

use crate::art;
use crate::world::Sound;

pub struct Effects<'a> {
    mixer: Option<Mixer<'a>>,
    speaker: Speaker<'a>,
}

// These stay out of line so that the test of the game's size can tell them from the rest.
impl<'a> Effects<'a> {
    #[inline(never)]
    pub fn open(blaster: &'a mut BlasterPort, speaker: Speaker<'a>) -> Self {
        Self { mixer: blaster.open(), speaker }
    }

    #[inline(never)]
    pub fn play(&mut self, sound: Sound) {
        const fn tone(hertz: u16) -> Tone {
            Tone::new(hertz, 21)
        }
        static FIRE: [Tone; 2] = [Tone::new(1400, 7), Tone::new(900, 7)];
        static HIT: [Tone; 4] = [tone(220), tone(110), tone(160), tone(70)];
        static CRASH: [Tone; 8] =
            [tone(400), tone(90), tone(300), tone(70), tone(200), tone(60), tone(120), tone(45)];
        let (sampled, tones): (_, &[_]) = match sound {
            Sound::Fire => (&art::FIRE, &FIRE),
            Sound::Hit => (&art::HIT, &HIT),
            Sound::Crash => (&art::CRASH, &CRASH),
        };
        match &mut self.mixer {
            Some(mixer) => _ = mixer.play(sampled),
            // The speaker has one voice, which a shot does not take from a blast.
            None if sound == Sound::Fire && self.speaker.is_playing() => {}
            None => self.speaker.play(tones),
        }
    }
}
