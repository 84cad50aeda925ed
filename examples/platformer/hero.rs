//! The fox: how she runs, jumps and gets hurt.

use alloc::vec::Vec;

use blit13::level::Tile;
use blit13::prelude::*;

use crate::art::{class, layer};
use crate::audio::Effect;
use crate::input::Pad;
use crate::motion::{GRAVITY, Motion, foot};

const BODY: Rect = Rect::new(-5, -19, 5, 0);
const TOP_SPEED: Fixed = Fixed::ratio(7, 4);
const GRIP: Fixed = Fixed::ratio(1, 6);
const JUMP_SPEED: Fixed = Fixed::ratio(19, 4);
const FASTEST_FALL: Fixed = Fixed::new(5);
/// A jump still counts for this many frames after she leaves a ledge, or before she lands.
const GRACE: u8 = 7;
const SAFE_FRAMES: u8 = 100;
const REELING_FRAMES: u8 = 16;
const THROW_FRAMES: u8 = 18;

#[derive(Clone, Default)]
pub struct Hero {
    pub motion: Motion,
    pub faces_left: bool,
    pub hearts: u8,
    /// Each of these counts frames down to 0.
    pub safe: u8,
    footing: u8,
    wish_to_jump: u8,
    reload: u8,
    was_jump_held: bool,
    /// Whether letting go of the button cuts her rise short.
    can_cut_rise: bool,
}

pub fn collision(tile: Tile) -> Collision {
    match tile.class() {
        class::GEM | class::THORNS | class::WATER => Collision::Open,
        class::PLANK => Collision::OneWay,
        _ => Collision::Solid,
    }
}

impl Hero {
    pub const HEARTS: u8 = 4;

    pub fn new(at: Point) -> Self {
        let motion = Motion::resting(at);
        Self { motion, hearts: Self::HEARTS, footing: GRACE, ..Self::default() }
    }

    pub fn body(&self) -> Rect {
        BODY.moved(self.motion.at())
    }

    pub fn is_standing(&self) -> bool {
        self.footing == GRACE
    }

    pub fn is_reeling(&self) -> bool {
        self.safe > SAFE_FRAMES - REELING_FRAMES
    }

    /// Whether she has just come down on the top of something that she touches.
    pub fn lands_on(&self, body: Rect) -> bool {
        let was_at = (self.motion.y - self.motion.dy).floor();
        self.motion.dy > Fixed::ZERO && was_at <= (body.top + body.bottom) / 2
    }

    pub fn step(&mut self, level: &Level, bounds: Rect, pad: Pad, effects: &mut Vec<Effect>) {
        for timer in [&mut self.safe, &mut self.footing, &mut self.wish_to_jump, &mut self.reload] {
            *timer = timer.saturating_sub(1);
        }
        if !self.is_reeling() {
            self.motion.dx += (TOP_SPEED * pad.run - self.motion.dx).clamp(-GRIP, GRIP);
            self.faces_left = if pad.run == 0 { self.faces_left } else { pad.run < 0 };
        }
        if pad.jump && !self.was_jump_held {
            self.wish_to_jump = GRACE;
        }
        self.was_jump_held = pad.jump;
        if self.wish_to_jump > 0 && self.footing > 0 {
            self.bounce();
            effects.push(Effect::Jump);
        }
        let is_cut_short = self.can_cut_rise && !pad.jump && self.motion.dy < Fixed::ZERO;
        let pull = if is_cut_short { GRAVITY * 3 } else { GRAVITY };
        self.motion.dy = (self.motion.dy + pull).min(FASTEST_FALL);
        self.travel(level, bounds, pad.drop);
    }

    fn travel(&mut self, level: &Level, bounds: Rect, drops: bool) {
        let (body, from, motion) = (self.body(), self.motion.at(), &mut self.motion);
        motion.advance();
        let (left, right) = (bounds.left - BODY.left, bounds.right - BODY.right);
        motion.x = motion.x.clamp(Fixed::new(left), Fixed::new(right));
        let mut by = motion.at() - from;
        // On her feet she presses down by a pixel, so that she feels the floor.
        if self.footing == GRACE - 1 {
            by.y = by.y.max(1);
        }
        let sweep = level.sweep(layer::GROUND, body, by, |tile| match collision(tile) {
            Collision::OneWay if drops => Collision::Open,
            other => other,
        });
        let stop = Motion::resting(foot(sweep.body));
        if sweep.wall.is_some() {
            (motion.x, motion.dx) = (stop.x, stop.dx);
        }
        if sweep.floor.or(sweep.ceiling).is_some() {
            (motion.y, motion.dy) = (stop.y, stop.dy);
        }
        if sweep.floor.is_some() {
            self.footing = GRACE;
        }
    }

    /// The press that ended a dialogue is not a jump.
    pub fn ignore_held_jump(&mut self) {
        self.was_jump_held = true;
    }

    /// Sends her up, as high as the button is held for.
    pub fn bounce(&mut self) {
        self.launch(JUMP_SPEED);
        self.can_cut_rise = true;
    }

    pub fn launch(&mut self, speed: Fixed) {
        (self.motion.dy, self.can_cut_rise) = (-speed, false);
        (self.footing, self.wish_to_jump) = (0, 0);
    }

    /// A spark, if she is ready to throw one.
    pub fn throw(&mut self) -> Option<Motion> {
        (self.reload == 0).then(|| {
            self.reload = THROW_FRAMES;
            let way = if self.faces_left { -1 } else { 1 };
            let paw = self.motion.at() + Point::new(way * 6, -9);
            Motion { dx: Fixed::new(way * 4), ..Motion::resting(paw) }
        })
    }

    /// Takes a heart and knocks her back, unless that has only just happened.
    pub fn hurt(&mut self, effects: &mut Vec<Effect>) {
        if self.safe == 0 {
            (self.hearts, self.safe) = (self.hearts.saturating_sub(1), SAFE_FRAMES);
            self.motion.dx = Fixed::new(if self.faces_left { 1 } else { -1 });
            self.launch(Fixed::new(3));
            effects.push(Effect::Hurt);
        }
    }
}
