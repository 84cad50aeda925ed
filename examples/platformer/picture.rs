//! Drawing a world.

use blit13::prelude::*;
use blit13::shape::Formatted;

use crate::art::{self, class};
use crate::boss::Boss;
use crate::enemy::{Enemy, Species};
use crate::hero::Hero;
use crate::motion::{foot, wave};
use crate::world::{BURST_FRAMES, Prop, World};

pub const SCREEN: Rect = Rect::new(0, 0, 320, 200);

/// The frames in the fox's sheet.
const STANDING: core::ops::Range<usize> = 0..2;
const RUNNING: core::ops::Range<usize> = 2..8;
const RISING: usize = 8;
const FALLING: usize = 9;
const REELING: usize = 10;

/// The picture that a looping animation shows at an age.
pub fn cycle(pictures: &[Sprite], age: u16, frames_each: u16) -> &Sprite {
    &pictures[usize::from(age / frames_each) % pictures.len()]
}

pub fn resting_fox(age: u16) -> &'static Sprite {
    cycle(&art::FOX[STANDING], age, 24)
}

pub fn panel(frame: &mut Surface, area: Rect) {
    frame.fill(area, art::NIGHT);
    let Rect { left, top, right, bottom } = area;
    frame.outline(Rect::new(left + 1, top + 1, right - 1, bottom - 1), art::GOLD);
}

pub fn heading(frame: &mut Surface, y: i16, text: &str) {
    frame.draw(&Paragraph::new(&art::CAPITALS, text).aligned(Align::Centre), Point::new(160, y));
}

pub fn label(frame: &mut Surface, at: Point, align: Align, text: &str) {
    frame.draw(&Paragraph::new(&art::LETTERS, text).aligned(align), at);
}

pub fn number(frame: &mut Surface, right: Point, number: u32) {
    label(frame, right, Align::Right, &Formatted::new(format_args!("{number}")));
}

pub fn world(frame: &mut Surface, level: &Level, world: &World) {
    let (camera, awake, age) = (world.camera, world.awake(), world.age);
    level.draw(frame, camera);
    for prop in world.props.iter().filter(|prop| awake.contains(foot(prop.area))) {
        if let Some((sprite, lift)) = prop_picture(prop, world) {
            frame.draw(sprite, foot(prop.area) - Point::new(0, lift) - camera);
        }
    }
    for enemy in world.enemies.iter().filter(|enemy| awake.contains(enemy.motion.at())) {
        let at = enemy.motion.at() - camera;
        let turns = enemy.faces_left && enemy.species != Species::Bat;
        creature(frame, enemy_picture(enemy), at, turns, enemy.health.is_flashing());
    }
    if let Some(boss) = &world.boss {
        let wings =
            [0, 1, 2, 1][usize::from(age / if boss.is_about_to_dive() { 2 } else { 6 }) % 4];
        let is_flashing = if boss.fading > 0 { age & 8 == 0 } else { boss.health.is_flashing() };
        creature(frame, &art::QUEEN[wings], boss.motion.at() - camera, false, is_flashing);
    }
    let hero = &world.hero;
    if world.dying == 0 && hero.hearts > 0 && (hero.is_reeling() || hero.safe & 4 == 0) {
        let is_flashing = hero.is_reeling() && hero.safe & 4 != 0;
        let at = hero.motion.at() - camera;
        creature(frame, hero_picture(hero, age), at, hero.faces_left, is_flashing);
    }
    for (missiles, pictures) in [(&world.sparks, &art::SPARK), (&world.dust, &art::DUST)] {
        let sprite = cycle(pictures, age, 4);
        missiles.iter().for_each(|missile| frame.draw(sprite, missile.at() - camera));
    }
    for burst in &world.bursts {
        let pictures = if burst.is_smoke { &art::PUFF } else { &art::GLINT };
        let frames_each = u16::from(BURST_FRAMES) / pictures.len() as u16;
        frame.draw(cycle(pictures, burst.age.into(), frames_each), burst.at - camera);
    }
    status(frame, world);
}

fn creature(frame: &mut Surface, sprite: &Sprite, at: Point, faces_left: bool, is_flashing: bool) {
    let sprite = sprite.mirrored(faces_left.then_some(Flip::Horizontal));
    frame.draw(&if is_flashing { sprite.in_colour(art::WHITE) } else { sprite }, at);
}

fn hero_picture(hero: &Hero, age: u16) -> &'static Sprite {
    match (hero.is_standing(), hero.motion.dy < Fixed::ZERO) {
        _ if hero.is_reeling() => &art::FOX[REELING],
        (true, _) if hero.motion.dx == Fixed::ZERO => resting_fox(age),
        (true, _) => cycle(&art::FOX[RUNNING], age, 5),
        (false, true) => &art::FOX[RISING],
        (false, false) => &art::FOX[FALLING],
    }
}

fn enemy_picture(enemy: &Enemy) -> &'static Sprite {
    match enemy.species {
        Species::Beetle => cycle(&art::BEETLE, enemy.age, 7),
        Species::Frog if enemy.motion.dy == Fixed::ZERO => cycle(&art::FROG[..2], enemy.age, 25),
        Species::Frog => &art::FROG[2],
        Species::Bat => cycle(&art::BAT, enemy.age, 6),
    }
}

/// Its picture, and how far above the ground that floats.
fn prop_picture(prop: &Prop, world: &World) -> Option<(&'static Sprite, i16)> {
    let (age, is_used) = (world.age, prop.used_at.is_some());
    let is_squashed = prop.used_at.is_some_and(|then| age.wrapping_sub(then) < 8);
    Some(match prop.class {
        class::OWL => (&art::OWL[usize::from(age % 128 < 10)], 0),
        class::LANTERN if is_used => (cycle(&art::LANTERN[1..], age, 9), 0),
        class::LANTERN => (&art::LANTERN[0], 0),
        class::TOADSTOOL => (&art::TOADSTOOL[usize::from(is_squashed)], 0),
        class::GATE => (&art::GATE, 0),
        class::HEART if !is_used => (&art::HEART[0], 4 + wave(age, 80, 2)),
        class::FLAME if world.boss.is_none() => (cycle(&art::FLAME, age, 6), 6 + wave(age, 80, 2)),
        _ => return None,
    })
}

fn status(frame: &mut Surface, world: &World) {
    for heart in 0..Hero::HEARTS {
        let at = Point::new(10 + 13 * i16::from(heart), 15);
        frame.draw(&art::HEART[usize::from(heart >= world.hero.hearts)], at);
    }
    frame.draw(&art::FACE, Point::new(64, 3));
    art::LETTERS.print(frame, Point::new(80, 7), format_args!("{}", world.progress.lives));
    art::LETTERS.print(frame, Point::new(284, 7), format_args!("{:05}", world.progress.score));
    if let Some(boss) = world.fight() {
        let bar = |health: u8| Rect::new(106, 188, 106 + 3 * i16::from(health), 192);
        frame.fill(Rect::new(104, 186, bar(Boss::HEALTH).right + 2, 194), art::PLUM);
        frame.fill(bar(boss.health.left), art::RED);
    }
}
