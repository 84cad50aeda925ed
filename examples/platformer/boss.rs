//! The Moth Queen. She hovers and sheds rings of dust, then dives along the floor.

use alloc::vec::Vec;

use blit13::prelude::*;

use crate::enemy::{Enemy, Health, Species};
use crate::motion::{Motion, foot, wave};

/// The frames of her round at which she draws back, dives and rises again.
const WARNING: u16 = 400;
const DIVE: u16 = 480;
const ROUND: u16 = 600;
const MOST_BATS: usize = 3;

#[derive(Clone)]
pub struct Boss {
    pub motion: Motion,
    pub health: Health,
    /// The screenful that the fight is kept to.
    pub arena: Rect,
    pub is_fighting: bool,
    pub age: u16,
    /// The frames since she was beaten.
    pub fading: u16,
}

impl Boss {
    pub const HEALTH: u8 = 36;

    pub fn new(arena: Rect) -> Self {
        let motion = Motion::resting(foot(arena) + Point::new(90, -102));
        let health = Health::new(Self::HEALTH);
        Self { motion, health, arena, is_fighting: false, age: 0, fading: 0 }
    }

    pub fn body(&self) -> Rect {
        Rect::new(-16, -16, 16, 18).moved(self.motion.at())
    }

    pub fn is_about_to_dive(&self) -> bool {
        (WARNING..DIVE).contains(&(self.age % ROUND))
    }

    pub fn step(&mut self, dust: &mut Vec<Motion>, enemies: &mut Vec<Enemy>) {
        self.age = (self.age + 1) % (2 * ROUND);
        self.health.step();
        let (time, side) = (self.age % ROUND, if self.age < ROUND { 1 } else { -1 });
        let from_foot = match time {
            ..WARNING => Point::new(wave(time, WARNING, 110) * side, wave(time, 200, 22) - 122),
            WARNING..DIVE => Point::new(130 * side, -56),
            _ => Point::new((130 - (time - DIVE) as i16 * 9 / 4) * side, -52),
        };
        let goal = Motion::resting(foot(self.arena) + from_foot);
        self.motion.x += (goal.x - self.motion.x) / 16;
        self.motion.y += (goal.y - self.motion.y) / 16;

        let is_angry = self.health.left <= Self::HEALTH / 2;
        let (motes, pause) = if is_angry { (12, 80) } else { (8, 130) };
        if time < WARNING && time % pause == pause - 1 {
            let heading = |mote: u16| Angle((u16::MAX / motes * mote).wrapping_add(time * 99));
            let at = self.motion.at();
            dust.extend((0..motes).map(|mote| Motion::flying(at, heading(mote), Fixed::ONE)));
        }
        if is_angry && time % 200 == 20 && enemies.len() < MOST_BATS {
            let sky =
                Rect { top: self.arena.top + 50, bottom: self.arena.bottom - 60, ..self.arena };
            let mut bat = Enemy::new(Species::Bat, sky);
            (bat.motion.x, bat.faces_left) = (self.motion.x, time == 220);
            enemies.push(bat);
        }
    }
}
