//! The rules. Positions are in sixteenths of a pixel, and there are 70 steps a second.

use blit13::prelude::*;

pub const PIXEL: i16 = 16;
/// The step of a level at which its boss comes.
const BOSS_TIME: u16 = 1750;
const BOSS_HEALTH: u16 = 40;
/// How long a blast lasts, and how long the boss takes to blow up.
pub const BLAST_STEPS: u16 = 32;
const BOSS_DEATH_STEPS: u16 = 120;
const SHIELD_STEPS: u16 = 150;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Drone,
    Dart,
    Saucer,
    Shot,
    Bolt,
    Blast,
    Gone,
}

#[derive(Clone, Copy)]
pub struct Actor {
    pub kind: Kind,
    pub at: Point,
    speed: Point,
    pub age: u16,
}

/// The later of two that happen in one step is heard.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Fire,
    Hit,
    Crash,
}

#[derive(Clone, Copy)]
pub struct Controls {
    pub way: Point,
    pub fires: bool,
}

pub struct World {
    pub actors: [Actor; 48],
    pub ship: Point,
    pub lives: u8,
    /// The steps for which nothing can hurt the ship; with no lives, until the game ends.
    pub shield: u16,
    pub score: u32,
    pub level: u16,
    pub age: u32,
    pub boss: Option<Point>,
    pub boss_health: u16,
    level_age: u16,
    dying_steps: u16,
    reload: u8,
    random: Random,
    sound: Option<Sound>,
}

fn is_near(a: Point, b: Point, pixels: u16) -> bool {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) < pixels * PIXEL as u16
}

/// A point some way along an angle.
fn polar(angle: Angle, length: i16) -> Point {
    Point::new((angle.cos() * length).floor(), (angle.sin() * length).floor())
}

impl World {
    pub const BUSIEST_LEVEL: u16 = 6;

    pub fn new(seed: u32) -> Self {
        Self {
            actors: [Actor { kind: Kind::Gone, at: Point::ZERO, speed: Point::ZERO, age: 0 }; _],
            ship: Point::new(160 * PIXEL, 170 * PIXEL),
            lives: 3,
            shield: 0,
            score: 0,
            level: 1,
            age: seed,
            boss: None,
            boss_health: 0,
            level_age: 0,
            dying_steps: 0,
            reload: 0,
            random: Random::new(seed),
            sound: None,
        }
    }

    /// Just before the boss of the level after which the game gets no harder.
    pub fn busiest() -> Self {
        let mut world = Self::new(0);
        (world.level, world.level_age) = (Self::BUSIEST_LEVEL, BOSS_TIME - 200);
        world
    }

    pub fn is_over(&self) -> bool {
        self.lives == 0 && self.shield == 0
    }

    /// Moves only the scenery.
    pub fn drift(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    pub fn step(&mut self, controls: Controls) -> Option<Sound> {
        self.drift();
        self.level_age = self.level_age.saturating_add(1).min(BOSS_TIME);
        self.send_enemies();
        self.move_boss();
        for index in 0..self.actors.len() {
            if self.actors[index].kind != Kind::Gone {
                self.actors[index] = self.moved(self.actors[index]);
            }
        }
        self.shield = self.shield.saturating_sub(1);
        if self.lives > 0 {
            self.fly(controls);
        }
        self.sound.take()
    }

    fn danger(&self) -> i16 {
        self.level.min(Self::BUSIEST_LEVEL) as i16
    }

    fn is_time_for(&self, period: i16) -> bool {
        self.age.is_multiple_of(period as u32)
    }

    fn spawn(&mut self, kind: Kind, at: Point, speed: Point) {
        if let Some(free) = self.actors.iter_mut().find(|actor| actor.kind == Kind::Gone) {
            *free = Actor { kind, at, speed, age: 0 };
        }
    }

    fn fly(&mut self, Controls { way, fires }: Controls) {
        self.ship.x = (self.ship.x + way.x * 36).clamp(12 * PIXEL, 308 * PIXEL);
        self.ship.y = (self.ship.y + way.y * 30).clamp(24 * PIXEL, 186 * PIXEL);
        self.reload = self.reload.saturating_sub(1);
        if fires && self.reload == 0 {
            self.reload = 10;
            self.spawn(
                Kind::Bolt,
                Point::new(self.ship.x, self.ship.y - 12 * PIXEL),
                Point::new(0, -80),
            );
            self.sound = self.sound.max(Some(Sound::Fire));
        }
    }

    fn send_enemies(&mut self) {
        let calm = if self.boss.is_some() { 110 } else { 50 };
        if self.is_time_for(calm - self.danger() * 5) && self.dying_steps == 0 {
            let at = Point::new(self.random.between(30..290) * PIXEL, -12 * PIXEL);
            let (kind, speed) = match self.random.below(5) {
                0 | 1 => (Kind::Drone, 12),
                2 | 3 => (Kind::Dart, 22),
                _ => (Kind::Saucer, 7),
            };
            self.spawn(kind, at, Point::new(0, speed + self.danger()));
        }
    }

    fn move_boss(&mut self) {
        let Some(boss) = self.boss else {
            if self.level_age == BOSS_TIME {
                self.boss = Some(Point::new(160 * PIXEL, -50 * PIXEL));
                self.boss_health = BOSS_HEALTH + self.danger() as u16 * 10;
            }
            return;
        };
        if self.boss_health == 0 {
            return self.blow_up(boss);
        }
        let goal = polar(Angle(110) * self.age as u16, 110 * PIXEL).x + 160 * PIXEL;
        let at = Point::new(boss.x + (goal - boss.x) / 48, (boss.y + 8).min(58 * PIXEL));
        self.boss = Some(at);
        if self.is_time_for(90 - self.danger() * 8) {
            for arm in 0..6 {
                let angle = Angle(10923) * arm + Angle(300) * self.age as u16;
                self.spawn(Kind::Shot, at + polar(angle, 30 * PIXEL), polar(angle, 20));
            }
        }
        if is_near(at, self.ship, 36) {
            self.hurt_ship();
        }
    }

    fn blow_up(&mut self, boss: Point) {
        self.dying_steps += 1;
        if self.dying_steps.is_multiple_of(4) {
            let spread =
                polar(Angle(self.random.bits() as u16), self.random.between(0..45 * PIXEL));
            self.spawn(Kind::Blast, boss + spread, Point::ZERO);
            self.sound = Some(Sound::Crash);
        }
        if self.dying_steps == BOSS_DEATH_STEPS {
            self.score += 5000;
            (self.boss, self.dying_steps, self.level_age) = (None, 0, 0);
            self.level = self.level.saturating_add(1);
        }
    }

    fn moved(&mut self, mut actor: Actor) -> Actor {
        const ROOM: Rect = Rect::new(-20 * PIXEL, -20 * PIXEL, 340 * PIXEL, 220 * PIXEL);
        actor.at += actor.speed;
        actor.age += 1;
        let to_ship = Point::new(self.ship.x - actor.at.x, self.ship.y - actor.at.y);
        let is_spent = match actor.kind {
            Kind::Blast => actor.age == BLAST_STEPS,
            Kind::Bolt => self.strike(actor.at),
            Kind::Drone => {
                actor.speed.x = polar(Angle(500) * actor.age, 20).x;
                false
            }
            Kind::Dart => {
                actor.speed.x = (actor.speed.x + to_ship.x.signum()).clamp(-14, 14);
                false
            }
            Kind::Saucer if actor.age % 100 == 50 => {
                let steps = to_ship.x.abs().max(to_ship.y.abs()) / 22 + 1;
                self.spawn(Kind::Shot, actor.at, Point::new(to_ship.x / steps, to_ship.y / steps));
                false
            }
            _ => false,
        };
        let reach = if actor.kind == Kind::Shot { 6 } else { 13 };
        let is_hostile = !matches!(actor.kind, Kind::Bolt | Kind::Blast);
        let has_crashed = is_hostile && is_near(actor.at, self.ship, reach) && self.hurt_ship();
        if is_spent || has_crashed || !ROOM.contains(actor.at) {
            actor.kind = Kind::Gone;
        }
        actor
    }

    /// Whether a bolt at a point hits anything.
    fn strike(&mut self, at: Point) -> bool {
        let is_struck = |actor: &&mut Actor| {
            actor.kind as u8 <= Kind::Saucer as u8 && is_near(actor.at, at, 12)
        };
        if let Some(enemy) = self.actors.iter_mut().find(is_struck) {
            self.score += 100 + enemy.kind as u32 * 50;
            *enemy = Actor { kind: Kind::Blast, speed: Point::new(0, 6), age: 0, ..*enemy };
        } else if self.boss_health > 0 && self.boss.is_some_and(|boss| is_near(boss, at, 28)) {
            self.boss_health -= 1;
            self.score += 10;
            self.spawn(Kind::Blast, at, Point::ZERO);
        } else {
            return false;
        }
        self.sound = self.sound.max(Some(Sound::Hit));
        true
    }

    /// Takes a life, unless the ship is shielded or lost, and returns whether it did.
    fn hurt_ship(&mut self) -> bool {
        let is_hurt = self.shield == 0 && self.lives > 0;
        if is_hurt {
            (self.lives, self.shield, self.sound) =
                (self.lives - 1, SHIELD_STEPS, Some(Sound::Crash));
            for third in 0..3 {
                self.spawn(Kind::Blast, self.ship, polar(Angle(21845) * third, 8));
            }
        }
        is_hurt
    }
}
