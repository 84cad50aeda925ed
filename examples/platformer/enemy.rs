//! The small enemies. Each keeps to the rectangle that was drawn for it in Tiled.

use blit13::prelude::*;

use crate::motion::{GRAVITY, Motion, foot, wave};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Species {
    /// Walks to and fro.
    Beetle,
    /// Waits, and leaps at the fox.
    Frog,
    /// Flies in waves.
    Bat,
}

/// What is left of a creature, which flashes when it is hit.
#[derive(Clone, Copy)]
pub struct Health {
    pub left: u8,
    flash: u8,
}

#[derive(Clone)]
pub struct Enemy {
    pub species: Species,
    pub motion: Motion,
    pub faces_left: bool,
    pub health: Health,
    pub age: u16,
    range: Rect,
}

impl Health {
    pub fn new(left: u8) -> Self {
        Self { left, flash: 0 }
    }

    pub fn take(&mut self, damage: u8) {
        (self.left, self.flash) = (self.left.saturating_sub(damage), 5);
    }

    pub fn step(&mut self) {
        self.flash = self.flash.saturating_sub(1);
    }

    pub fn is_flashing(self) -> bool {
        self.flash > 0
    }
}

impl Enemy {
    pub fn new(species: Species, range: Rect) -> Self {
        let health = Health::new(match species {
            Species::Beetle => 3,
            Species::Frog => 2,
            Species::Bat => 1,
        });
        let motion = Motion::resting(foot(range));
        Self { species, motion, faces_left: true, health, age: 0, range }
    }

    pub fn body(&self) -> Rect {
        Rect::new(-7, -13, 7, 0).moved(self.motion.at())
    }

    pub fn step(&mut self, fox: Point) {
        self.age = self.age.wrapping_add(1);
        self.health.step();
        let Self { motion, range, .. } = self;
        let (way, floor) = (if self.faces_left { -1 } else { 1 }, Fixed::new(range.bottom));
        match self.species {
            Species::Beetle => motion.dx = Fixed::ratio(1, 2) * way,
            Species::Frog if motion.y < floor => motion.dy += GRAVITY,
            Species::Frog if self.age.is_multiple_of(100) => {
                (motion.dx, motion.dy) = (Fixed::new(way), Fixed::new(-4));
            }
            Species::Frog => {
                (motion.dx, motion.dy) = (Fixed::ZERO, Fixed::ZERO);
                self.faces_left = fox.x < motion.at().x;
            }
            Species::Bat => {
                let swing = (range.bottom - range.top) / 2;
                motion.dx = Fixed::ratio(3, 4) * way;
                motion.y = floor - Fixed::new(swing + wave(self.age, 130, swing));
            }
        }
        motion.advance();
        motion.y = motion.y.min(floor);
        let kept = motion.x.min(Fixed::new(range.right - 8)).max(Fixed::new(range.left + 8));
        if kept != motion.x {
            (self.faces_left, motion.x) = (kept < motion.x, kept);
        }
    }
}
