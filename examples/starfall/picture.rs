//! Drawing each screen of the game.

use blit13::prelude::*;
use blit13::solid::View;

use crate::art::{self, RED, WHITE, YELLOW};
use crate::boss::BOSS;
use crate::record::Record;
use crate::world::{BLAST_STEPS, Kind, PIXEL, World};

const TILE: Size = Size::new(32, 32);
/// A cell that names no tile, so the stars show through.
const __: u8 = 255;

#[rustfmt::skip]
static STATION: [u8; 10 * 16] = [
    __, __, __, __, __, __, __, __, __, __,
    1,  0,  5,  6,  6,  __, __, __, __, __,
    3,  2,  __, __, __, __, __, __, __, __,
    0,  1,  __, __, __, __, __, __, 6,  1,
    __, 4,  __, __, __, __, __, __, __, 4,
    __, 4,  __, __, __, __, __, 0,  1,  2,
    5,  3,  5,  5,  5,  5,  5,  2,  3,  0,
    __, __, __, __, __, __, __, __, 4,  __,
    __, __, __, __, __, __, __, 6,  0,  6,
    __, __, __, __, __, __, __, __, __, __,
    __, __, __, 6,  6,  2,  6,  6,  __, __,
    __, __, __, __, __, 4,  __, __, __, __,
    __, __, __, __, 1,  0,  1,  __, __, __,
    6,  5,  5,  5,  2,  3,  2,  __, __, __,
    __, __, __, __, 0,  1,  0,  __, __, __,
    __, __, __, __, __, __, __, __, __, __,
];
#[rustfmt::skip]
static STARS: [u8; 6 * 4] = [
    0, 1, 4, 5, 0, 5,
    2, 3, 6, 3, 6, 7,
    4, 1, 0, 5, 4, 5,
    6, 7, 2, 7, 2, 3,
];

/// The stars, and the station that passes faster in front of them.
pub struct Scenery([TileMap<'static, Sprite>; 2]);

impl Scenery {
    pub fn new() -> Result<Self, Error> {
        let layer = |tiles, columns, cells| {
            TileMap::new(tiles, TILE, columns, cells).map(TileMap::repeating)
        };
        Ok(Self([layer(&art::STARS, 6, &STARS)?, layer(&art::STATION, 10, &STATION)?]))
    }

    fn draw(&self, frame: &mut Surface, age: u32) {
        for (layer, slowness) in self.0.iter().zip([3, 1]) {
            frame.draw(layer, Point::new(0, ((age >> slowness) % 512) as i16));
        }
    }
}

pub fn title(frame: &mut Surface, scenery: &Scenery, world: &World, record: &Record) {
    scenery.draw(frame, world.age);
    draw_boss(frame, Point::new(160, 108), world.age);
    draw_sprite(frame, &art::LOGO, Point::new(160 * PIXEL, 36 * PIXEL));
    if world.age % 64 < 48 {
        say(frame, Point::new(116, 162), YELLOW, b"PRESS SPACE");
    }
    draw_record(frame, 182, record);
}

pub fn name_entry(frame: &mut Surface, scenery: &Scenery, world: &World, record: &Record) {
    scenery.draw(frame, world.age);
    say(frame, Point::new(48, 76), YELLOW, b"A NEW RECORD! TYPE YOUR NAME");
    draw_record(frame, 100, record);
}

pub fn game(frame: &mut Surface, scenery: &Scenery, world: &World, is_paused: bool) {
    scenery.draw(frame, world.age);
    if let Some(boss) = world.boss {
        draw_boss(frame, in_pixels(boss), world.age);
    }
    let pose = world.age as usize / 4 % 4;
    if world.lives > 0 && world.shield % 8 < 4 {
        draw_sprite(frame, &art::SHIP[pose], world.ship);
    }
    for actor in &world.actors {
        let sprite = match actor.kind {
            Kind::Drone | Kind::Dart | Kind::Saucer => {
                &art::ENEMIES[actor.kind as usize * 4 + pose]
            }
            Kind::Shot => &art::SHOT,
            Kind::Bolt => &art::BOLT,
            Kind::Blast | Kind::Gone => continue,
        };
        draw_sprite(frame, sprite, actor.at);
    }
    for blast in world.actors.iter().filter(|actor| actor.kind == Kind::Blast) {
        let picture = &art::BLAST[usize::from(blast.age % BLAST_STEPS / 4)];
        frame.draw(&picture.mixed(&art::GLOW), in_pixels(blast.at) - Point::new(18, 18));
    }

    say(frame, Point::new(4, 3), WHITE, &digits(world.score));
    for life in 0..world.lives {
        draw_sprite(frame, &art::BOLT, Point::new((312 - i16::from(life) * 8) * PIXEL, 8 * PIXEL));
    }
    for notch in 0..world.boss_health.div_ceil(5) as i16 {
        draw_sprite(frame, &art::SHOT, Point::new((90 + notch * 7) * PIXEL, 7 * PIXEL));
    }
    if world.lives == 0 {
        say(frame, Point::new(124, 96), RED, b"GAME OVER");
    } else if is_paused {
        say(frame, Point::new(136, 96), YELLOW, b"PAUSED");
    }
}

fn in_pixels(at: Point) -> Point {
    Point::new(at.x >> PIXEL.ilog2(), at.y >> PIXEL.ilog2())
}

fn draw_sprite(frame: &mut Surface, sprite: &Sprite, at: Point) {
    frame.draw(sprite, in_pixels(at));
}

fn draw_boss(frame: &mut Surface, centre: Point, age: u32) {
    let sway = |speed: u16| Angle(((Angle(speed) * age as u16).sin() * 6500).floor() as u16);
    let rotation = Rotation::new(sway(230), sway(170), Angle(300) * age as u16);
    let object = Object { solid: &BOSS, position: Vector::new(0, 0, -950), rotation };
    frame.draw(View::new().look(&object, &Camera::MODE_13H), centre);
}

fn draw_record(frame: &mut Surface, y: i16, record: &Record) {
    say(frame, Point::new(80, y), RED, b"TOP");
    say(frame, Point::new(112, y), WHITE, &digits(record.score));
    say(frame, Point::new(176, y), WHITE, &record.name);
}

/// Draws ASCII text with a shadow.
fn say(frame: &mut Surface, at: Point, colour: Index, text: &[u8]) {
    for (x, &byte) in (at.x..).step_by(8).zip(text) {
        let mut buffer = [0; 4];
        let letter = char::from(byte & 0x7F).encode_utf8(&mut buffer);
        frame.text(&Font::portable(), Point::new(x + 1, at.y + 1), Index(0), letter);
        frame.text(&Font::portable(), Point::new(x, at.y), colour, letter);
    }
}

fn digits(mut number: u32) -> [u8; 7] {
    let mut digits = [0; _];
    for digit in digits.iter_mut().rev() {
        (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
    }
    digits
}
