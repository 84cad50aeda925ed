//! The devices, and the loop that every screen of the game shares.

use blit13::pc::{Clock, Pace};
use blit13::prelude::*;

use crate::art;
use crate::effects::Effects;
use crate::panel::Panel;
use crate::picture::{self, Scenery};
use crate::record::Record;
use crate::world::{Controls, World};

/// The player pressed Escape.
pub struct Quit;

pub struct Cabinet<'a> {
    pub screen: Screen<'a>,
    pub panel: Panel<'a>,
    pub effects: Effects<'a>,
    pub pace: Pace<'a>,
    pub scenery: Scenery,
}

impl Cabinet<'_> {
    /// Runs the steps that are due, until one says that its screen is done. Returns whether one did.
    pub fn step(
        &mut self,
        step: &mut dyn FnMut(&mut Panel, &mut Effects) -> bool,
    ) -> Result<bool, Quit> {
        for () in self.pace.steps() {
            if self.panel.keys.was_pressed(Key::Escape) {
                return Err(Quit);
            }
            if step(&mut self.panel, &mut self.effects) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn show(&mut self, draw: &mut dyn FnMut(&mut Surface, &Scenery)) {
        let mut frame = self.screen.frame();
        draw(&mut frame, &self.scenery);
        frame.present();
    }

    pub fn fade_in(&mut self, record: &Record) {
        self.show(&mut |frame, scenery| picture::title(frame, scenery, &World::new(0), record));
        self.screen.fade_to(&art::PALETTE, 20);
        self.pace.restart();
    }

    /// The most microseconds that two steps, their picture and its copy to the screen take, while
    /// a late boss and its escort fight and it blows up.
    pub fn time_busiest_scene(&mut self, clock: &Clock) -> u32 {
        self.screen.set_palette(&art::PALETTE);
        let (mut world, mut slowest) = (World::busiest(), 0);
        while world.level == World::BUSIEST_LEVEL {
            let start = clock.now();
            for _ in 0..2 {
                let way = Point::new(if world.age & 64 == 0 { 1 } else { -1 }, 0);
                world.shield = 1;
                world.step(Controls { way, fires: true });
            }
            let mut frame = self.screen.frame();
            picture::game(&mut frame, &self.scenery, &world, false);
            frame.present_now();
            slowest = clock.now().micros_since(start).max(slowest);
            self.screen.wait_for_retrace();
        }
        slowest
    }
}
