//! The scene that plays a stage.

use blit13::pc::Clock;
use blit13::prelude::*;

use crate::art::{self, STAGES, class};
use crate::audio::Tune;
use crate::boss::Boss;
use crate::enemy::{Enemy, Species};
use crate::hero::Hero;
use crate::input::{Input, Pad, Press};
use crate::machine::{Machine, Scene};
use crate::picture;
use crate::save::{Progress, Save};
use crate::world::World;

pub const BUSIEST_FRAMES: u16 = 320;
const NAME_FRAMES: u16 = 100;

pub enum Ending {
    Finished(Progress),
    Left,
}

pub struct Play {
    pub level: Level,
    pub world: World,
    is_paused: bool,
    /// The frames for which the stage's name still shows.
    naming: u16,
    /// The world's age when it was last drawn, and whether it was paused and whether someone spoke.
    drawn: Option<(u16, bool, bool)>,
}

impl Play {
    pub fn new(progress: Progress) -> Result<Self, Error> {
        let level = STAGES[usize::from(progress.stage)].0.open()?;
        let world = World::new(&level, progress)?;
        Ok(Self { level, world, is_paused: false, naming: NAME_FRAMES, drawn: None })
    }

    /// The fight with the angry queen, and more of her creatures than she ever calls.
    pub fn busiest() -> Result<Self, Error> {
        let progress = Progress { stage: 1, ..Progress::START };
        let mut play = Self { naming: 0, ..Self::new(progress)? };
        let queen = play.level.objects_of(class::QUEEN).next();
        let arena = queen.ok_or(Error::new("The level has no queen."))?.area();
        let world = &mut play.world;
        world.place_hero(&play.level, Point::new(arena.left + 160, arena.bottom - 32));
        world.boss = Some(Boss { is_fighting: true, age: 78, ..Boss::new(arena) });
        world.enemies.clear();
        for place in 0..9 {
            let species = [Species::Beetle, Species::Bat, Species::Frog][place as usize % 3];
            let corner = arena.corner() + Point::new(place * 28, 68);
            world.enemies.push(Enemy::new(species, Rect::at(corner, Size::new(96, 100))));
        }
        Ok(play)
    }

    /// The fox runs about, jumping and throwing, and nobody is ever beaten.
    pub fn busiest_pad(&mut self) -> Pad {
        let World { hero, boss, enemies, age, .. } = &mut self.world;
        hero.hearts = Hero::HEARTS;
        boss.iter_mut().for_each(|boss| boss.health.left = Boss::HEALTH / 2);
        enemies.iter_mut().for_each(|enemy| enemy.health.left = u8::MAX);
        Pad {
            run: if *age & 64 == 0 { 1 } else { -1 },
            drop: false,
            jump: *age & 32 == 0,
            throw: true,
        }
    }

    fn advance(&mut self, machine: &mut Machine, pad: Pad) -> Result<(), Error> {
        let lantern = self.world.progress.lantern;
        self.world.step(&mut self.level, pad)?;
        self.naming = if self.world.dialogue.is_some() { 0 } else { self.naming.saturating_sub(1) };
        self.world.effects.iter().for_each(|&effect| machine.audio.play(effect));
        machine.audio.keep_playing(match self.world.progress.stage {
            _ if self.world.fight().is_some() => Tune::Queen,
            0 => Tune::Woods,
            _ => Tune::Caves,
        });
        if self.world.progress.lantern != lantern {
            machine.save.progress = self.world.progress;
            machine.write_save()?;
        }
        Ok(())
    }
}

impl Scene for Play {
    type Outcome = Ending;

    fn step(&mut self, machine: &mut Machine) -> Result<Option<Ending>, Error> {
        if self.is_paused {
            match machine.input.press() {
                Some(Press::Back) => return Ok(Some(Ending::Left)),
                Some(Press::Accept) => self.is_paused = false,
                _ => self.world.hero.ignore_held_jump(),
            }
        } else if machine.input.controls.keys.was_pressed(Key::Escape) {
            self.is_paused = true;
        } else {
            let pad = machine.input.pad();
            self.advance(machine, pad)?;
        }
        Ok(self.world.outcome().map(Ending::Finished))
    }

    fn draw(&mut self, frame: &mut Surface, _: &Input, _: &Save) {
        // The back buffer keeps its pixels, so a world that stands still is drawn only once.
        let view = (self.world.age, self.is_paused, self.world.dialogue.is_some());
        if self.drawn.replace(view) != Some(view) {
            picture::world(frame, &self.level, &self.world);
        }
        if let Some(dialogue) = &self.world.dialogue {
            dialogue.draw(frame);
        }
        if self.is_paused {
            picture::panel(frame, Rect::new(70, 76, 250, 124));
            picture::heading(frame, 83, "Paused");
            picture::label(
                frame,
                Point::new(160, 106),
                Align::Centre,
                "Enter goes on. Escape leaves.",
            );
        } else if self.naming > 0 {
            picture::heading(frame, 40, STAGES[usize::from(self.world.progress.stage)].1);
        }
    }
}

/// The most microseconds that a frame takes: the keys, a step, the sound, the picture and its copy to
/// the screen.
pub fn time_busiest_scene(machine: &mut Machine, clock: &Clock) -> Result<u32, Error> {
    let (mut play, mut slowest) = (Play::busiest()?, 0);
    machine.screen.set_palette(&art::PALETTE);
    machine.audio.keep_playing(Tune::Queen);
    for _ in 0..BUSIEST_FRAMES {
        machine.screen.wait_for_retrace();
        let start = clock.now();
        machine.input.pad();
        let pad = play.busiest_pad();
        play.advance(machine, pad)?;
        let mut frame = machine.screen.frame();
        play.draw(&mut frame, &machine.input, &machine.save);
        frame.present_now();
        slowest = slowest.max(clock.now().micros_since(start));
    }
    Ok(slowest)
}
