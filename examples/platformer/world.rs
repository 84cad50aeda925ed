//! All that moves in a stage, and what happens when two things meet.

use alloc::vec::Vec;

use blit13::level::{Name, Object};
use blit13::prelude::*;

use crate::art::{class, layer, property};
use crate::audio::Effect;
use crate::boss::Boss;
use crate::dialogue::{Dialogue, Speaker};
use crate::enemy::{Enemy, Species};
use crate::hero::{Hero, collision};
use crate::input::Pad;
use crate::motion::{Motion, foot, wave};
use crate::picture::SCREEN;
use crate::save::Progress;

/// What is further than this from the camera stands still.
const AWAKE: Rect = Rect::new(-48, -48, 368, 264);
/// Where the camera looks, from the feet of a fox who faces right.
const AHEAD: Point = Point::new(24, -28);
const SPARK_REACH: i16 = 120;
const DYING_FRAMES: u8 = 60;
pub const BURST_FRAMES: u8 = 20;

/// An object from Tiled that stays where it is.
#[derive(Clone)]
pub struct Prop {
    pub class: Name,
    pub area: Rect,
    /// The world's age when it was last used.
    pub used_at: Option<u16>,
    id: u32,
}

/// A puff of smoke, or the glint of a gem.
#[derive(Clone)]
pub struct Burst {
    pub at: Point,
    pub is_smoke: bool,
    pub age: u8,
}

#[derive(Clone)]
pub struct World {
    pub progress: Progress,
    pub hero: Hero,
    pub enemies: Vec<Enemy>,
    pub boss: Option<Boss>,
    pub props: Vec<Prop>,
    pub sparks: Vec<Motion>,
    pub dust: Vec<Motion>,
    pub bursts: Vec<Burst>,
    pub dialogue: Option<Dialogue>,
    /// The sounds of the last step.
    pub effects: Vec<Effect>,
    pub camera: Point,
    pub age: u16,
    /// The frames until the fox comes back.
    pub dying: u8,
    /// What the camera is centred on.
    gaze: Motion,
    checkpoint: Point,
    is_cleared: bool,
}

fn speech(object: Option<Object>, speaker: Speaker) -> Option<Dialogue> {
    Some(Dialogue::new(speaker, object?.properties().text(property::SAYS)?))
}

impl World {
    pub fn new(level: &Level, progress: Progress) -> Result<Self, Error> {
        let start = level.object(progress.lantern.into());
        let start = start.or_else(|| level.objects_of(class::FOX).next());
        let checkpoint = foot(start.ok_or(Error::new("The level has no fox."))?.area());
        let (mut enemies, mut props, mut boss) = (Vec::new(), Vec::new(), None);
        for object in level.objects() {
            let (id, area) = (object.id(), object.area());
            match object.class() {
                class::FOX => {}
                class::BEETLE => enemies.push(Enemy::new(Species::Beetle, area)),
                class::FROG => enemies.push(Enemy::new(Species::Frog, area)),
                class::BAT => enemies.push(Enemy::new(Species::Bat, area)),
                class::QUEEN => boss = Some(Boss::new(area)),
                class => {
                    let used_at = (area.left < checkpoint.x).then_some(0);
                    props.push(Prop { class, area, used_at, id });
                }
            }
        }
        let mut world = Self {
            progress,
            hero: Hero::default(),
            enemies,
            boss,
            props,
            sparks: Vec::new(),
            dust: Vec::new(),
            bursts: Vec::new(),
            dialogue: None,
            effects: Vec::new(),
            camera: Point::ZERO,
            age: 0,
            dying: 0,
            gaze: Motion::default(),
            checkpoint,
            is_cleared: false,
        };
        world.place_hero(level, checkpoint);
        Ok(world)
    }

    pub fn place_hero(&mut self, level: &Level, at: Point) {
        self.hero = Hero::new(at);
        self.gaze = Motion::resting(at + AHEAD);
        self.camera = level.camera_on(at + AHEAD);
    }

    /// The progress to go on from, once the stage is cleared or the last life is lost.
    pub fn outcome(&self) -> Option<Progress> {
        if self.is_cleared && self.dialogue.is_none() {
            return Some(Progress { stage: self.progress.stage + 1, lantern: 0, ..self.progress });
        }
        (self.progress.lives == 0 && self.dying == 0).then_some(self.progress)
    }

    pub fn fight(&self) -> Option<&Boss> {
        self.boss.as_ref().filter(|boss| boss.is_fighting)
    }

    /// The part of the level in which things move and are drawn.
    pub fn awake(&self) -> Rect {
        AWAKE.moved(self.camera)
    }

    pub fn step(&mut self, level: &mut Level, pad: Pad) -> Result<(), Error> {
        self.effects.clear();
        if let Some(dialogue) = &mut self.dialogue {
            if !dialogue.step(pad) {
                self.dialogue = None;
                self.hero.ignore_held_jump();
            }
            return Ok(());
        }
        self.age = self.age.wrapping_add(1);
        level.tick();
        if self.dying == 0 {
            self.move_hero(level, pad);
            self.touch_tiles(level)?;
            self.touch_props(level);
        }
        self.move_missiles(level);
        self.move_enemies();
        self.move_boss(level);
        self.live_or_die(level);
        self.move_camera(level);
        Ok(())
    }

    fn burst(&mut self, at: Point, is_smoke: bool, effect: Effect) {
        self.bursts.push(Burst { at, is_smoke, age: 0 });
        self.effects.push(effect);
    }

    fn move_hero(&mut self, level: &Level, pad: Pad) {
        let bounds = self.fight().map_or(Rect::at(Point::ZERO, level.size()), |boss| boss.arena);
        self.hero.step(level, bounds, pad, &mut self.effects);
        if pad.throw
            && let Some(spark) = self.hero.throw()
        {
            self.sparks.push(spark);
            self.effects.push(Effect::Throw);
        }
    }

    fn touch_tiles(&mut self, level: &mut Level) -> Result<(), Error> {
        let (body, mut gem) = (self.hero.body(), None);
        for (cell, tile) in level.tiles_in(layer::GROUND, body) {
            // Thorns and water fill only the lower part of their cells.
            let is_deep = || body.bottom > level.cell_bounds(layer::GROUND, cell).top + 9;
            match tile.class() {
                class::GEM => gem = Some(cell),
                class::THORNS if is_deep() => self.hero.hurt(&mut self.effects),
                class::WATER if is_deep() => self.hero.hearts = 0,
                _ => {}
            }
        }
        if let Some(cell) = gem {
            level.set_tile(layer::GROUND, cell, None)?;
            self.progress.earn(20);
            let centre = level.cell_bounds(layer::GROUND, cell).corner() + Point::new(8, 8);
            self.burst(centre, false, Effect::Gem);
        }
        Ok(())
    }

    fn touch_props(&mut self, level: &Level) {
        let Self { hero, props, .. } = self;
        let body = hero.body();
        let Some(prop) = props.iter_mut().find(|prop| prop.area.overlaps(body)) else { return };
        let effect = match prop.class {
            class::TOADSTOOL if hero.motion.dy > Fixed::ZERO => {
                hero.launch(Fixed::ratio(29, 4));
                Effect::Bounce
            }
            _ if prop.used_at.is_some() => return,
            class::HEART => {
                hero.hearts = Hero::HEARTS;
                self.progress.earn(100);
                Effect::Chime
            }
            class::LANTERN => {
                (self.checkpoint, self.progress.lantern) = (foot(prop.area), prop.id as u16);
                Effect::Chime
            }
            class::OWL if hero.is_standing() => {
                self.dialogue = speech(level.object(prop.id), Speaker::Owl);
                Effect::Blip
            }
            class::GATE | class::FLAME if self.boss.is_none() => {
                self.dialogue = speech(level.object(prop.id), Speaker::Owl);
                self.progress.earn(200 * u32::from(self.progress.lives));
                self.is_cleared = true;
                Effect::Chime
            }
            _ => return,
        };
        prop.used_at = Some(self.age);
        self.effects.push(effect);
    }

    fn move_missiles(&mut self, level: &Level) {
        let (body, view) = (self.hero.body(), SCREEN.moved(self.camera));
        self.sparks.retain_mut(|spark| {
            spark.advance();
            let tile = level.tile_at(layer::GROUND, spark.at());
            (spark.at().x - body.left).abs() < SPARK_REACH
                && tile.map(collision) != Some(Collision::Solid)
        });
        self.dust.retain_mut(|mote| {
            mote.advance();
            if body.contains(mote.at()) && self.dying == 0 {
                self.hero.hurt(&mut self.effects);
            }
            view.contains(mote.at())
        });
        self.bursts.retain_mut(|burst| {
            burst.age += 1;
            burst.age < BURST_FRAMES
        });
    }

    /// Settles a meeting of a creature with the fox or a spark. Gives the damage to the creature.
    fn clash(&mut self, body: Rect) -> Option<u8> {
        if self.dying == 0 && body.overlaps(self.hero.body()) {
            if self.hero.lands_on(body) {
                self.hero.bounce();
                self.effects.push(Effect::Hit);
                return Some(3);
            }
            // She is not hurt by what she has just bounced off.
            if self.hero.motion.dy >= Fixed::ZERO || self.hero.body().bottom > body.top + 10 {
                self.hero.hurt(&mut self.effects);
            }
        }
        let target = Rect { top: body.top - 4, bottom: body.bottom + 4, ..body };
        let spark = self.sparks.iter().position(|spark| target.contains(spark.at()))?;
        let at = self.sparks.swap_remove(spark).at();
        self.burst(at, false, Effect::Hit);
        Some(1)
    }

    fn move_enemies(&mut self) {
        let (awake, fox) = (self.awake(), self.hero.motion.at());
        let mut enemies = core::mem::take(&mut self.enemies);
        enemies.retain_mut(|enemy| {
            if !awake.contains(enemy.motion.at()) {
                return true;
            }
            enemy.step(fox);
            if let Some(damage) = self.clash(enemy.body()) {
                enemy.health.take(damage);
            }
            if enemy.health.left == 0 {
                self.progress.earn(100);
                self.burst(enemy.motion.at() - Point::new(0, 7), true, Effect::Burst);
            }
            enemy.health.left > 0
        });
        self.enemies = enemies;
    }

    fn move_boss(&mut self, level: &Level) {
        let Some(mut boss) = self.boss.take() else { return };
        if boss.health.left == 0 {
            boss.fading += 1;
            self.dust.clear();
            self.enemies.iter_mut().for_each(|bat| bat.health.left = 0);
            if boss.fading.is_multiple_of(8) {
                let scatter = Point::new(wave(boss.fading, 37, 30), wave(boss.fading, 23, 20));
                self.burst(boss.motion.at() + scatter, true, Effect::Burst);
            }
            if boss.fading == 140 {
                return self.progress.earn(2000);
            }
        } else if boss.is_fighting {
            boss.step(&mut self.dust, &mut self.enemies);
            // Her crown takes the weight out of a stamp.
            if self.clash(boss.body()).is_some() {
                boss.health.take(1);
            }
        } else if self.hero.motion.at().x > boss.arena.left + 110 && self.hero.is_standing() {
            boss.is_fighting = true;
            self.enemies.clear();
            // She greets the fox only once.
            if boss.age == 0 {
                self.dialogue = speech(level.objects_of(class::QUEEN).next(), Speaker::Queen);
            }
        }
        self.boss = Some(boss);
    }

    fn live_or_die(&mut self, level: &Level) {
        if self.dying == 0 && self.hero.hearts == 0 {
            self.dying = DYING_FRAMES;
            self.progress.lives -= 1;
            self.burst(self.hero.motion.at() - Point::new(0, 10), true, Effect::Hurt);
        } else if self.dying > 0 {
            self.dying -= 1;
            if self.dying == 0 && self.progress.lives > 0 {
                self.place_hero(level, self.checkpoint);
                self.dust.clear();
                if let Some(boss) = &mut self.boss {
                    boss.is_fighting = false;
                }
            }
        }
    }

    /// Eases towards a point ahead of the fox, or to the arena as she nears it.
    fn move_camera(&mut self, level: &Level) {
        let fox = self.hero.motion.at();
        let arena = self.boss.as_ref().map(|boss| boss.arena).filter(|arena| fox.x > arena.left);
        let mut goal = Motion::resting(match arena {
            Some(arena) => foot(arena) - Point::new(0, 100),
            _ if self.hero.faces_left => fox + Point::new(-AHEAD.x, AHEAD.y),
            _ => fox + AHEAD,
        });
        if arena.is_none() && !self.hero.is_standing() {
            // It does not rise with a jump, so the ground stays in view.
            goal.y = self.gaze.y.clamp(goal.y, goal.y + Fixed::new(56));
        }
        let lead =
            if arena.is_some() || self.dying > 0 { Fixed::ZERO } else { self.hero.motion.dx };
        self.gaze.x += (goal.x - self.gaze.x) / 16 + lead;
        // It follows a long fall closely, so that she can see where she will land.
        let lag = if goal.y - self.gaze.y > Fixed::new(20) { 6 } else { 16 };
        self.gaze.y += (goal.y - self.gaze.y) / lag;
        self.camera = level.camera_on(Point::new(self.gaze.x.round(), self.gaze.y.round()));
    }
}
