//! The devices, and the loop that every scene shares.

use blit13::pc::{Files, Pace};
use blit13::prelude::*;

use crate::art;
use crate::audio::Audio;
use crate::input::Input;
use crate::save::Save;

const FADE_FRAMES: u16 = 12;

pub struct Machine<'a> {
    pub screen: Screen<'a>,
    pub input: Input<'a>,
    pub audio: Audio<'a>,
    pub pace: Pace<'a>,
    pub files: &'a Files,
    pub save: Save,
}

pub trait Scene {
    type Outcome;

    /// Moves on by a seventieth of a second, and gives the outcome once the scene is over.
    fn step(&mut self, machine: &mut Machine) -> Result<Option<Self::Outcome>, Error>;

    fn draw(&mut self, frame: &mut Surface, input: &Input, save: &Save);
}

impl Machine<'_> {
    /// Fades a scene in, plays it to its end, and fades it out.
    pub fn run<S: Scene>(&mut self, scene: &mut S) -> Result<S::Outcome, Error> {
        self.show(scene);
        self.screen.fade_to(&art::PALETTE, FADE_FRAMES);
        self.pace.restart();
        loop {
            for () in self.pace.steps() {
                if let Some(outcome) = scene.step(self)? {
                    self.screen.fade_to(&Palette::BLACK, FADE_FRAMES);
                    return Ok(outcome);
                }
            }
            self.show(scene);
        }
    }

    fn show(&mut self, scene: &mut impl Scene) {
        let mut frame = self.screen.frame();
        scene.draw(&mut frame, &self.input, &self.save);
        frame.present();
    }

    pub fn write_save(&mut self) -> Result<(), Error> {
        self.save.bindings = self.input.controls.map.to_bytes();
        self.save.write(self.files)
    }
}
