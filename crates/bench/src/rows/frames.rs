//! Presenting, and whole frames of moving sprites.

use core::array;

use blit13::math::Random;
use blit13::prelude::*;

use super::sprites::encoded;
use crate::bench::{Bench, Figures, Goal, Time};
use crate::samples::{Blob, SCREEN};
use crate::stage::{FRAME_BYTES, Stage};
use crate::sys::textbook::sprites::{COPY_FRAME, RLE, SAVE, WIPE};
use crate::sys::{Frame, Job};

const SPRITE: Size = Size::new(32, 32);
const USUAL_SPRITES: usize = 20;
const MOST_SPRITES: usize = 128;
/// The frames that each figure covers.
const FRAMES: u32 = 35;
/// A frame of mode 13h, at 70.086 a second: in cycles at 8000 a millisecond, and in microseconds.
const FRAME_CYCLES: Time = Time(114_145 * 100);
const FRAME_MICROSECONDS: Time = Time(14_268 * 100);

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    present_everything(stage)?;

    let random = &mut stage.bench.random;
    let mut picture = Blob::new(random, SPRITE).bitmap(random)?;
    let (sprite, swarm) = (&Sprite::new(&picture)?, &Swarm::new(random));
    usual_frame(stage, &mut Game::new(sprite, swarm, USUAL_SPRITES)?, &mut picture)?;
    most_sprites(stage, sprite, swarm)
}

fn present_everything(Stage { bench, screen, twin }: &mut Stage) -> Result<(), Error> {
    let name = format_args!("present/everything");
    if !bench.wants(name) {
        return Ok(());
    }
    let mut picture = Blob::solid(SCREEN).bitmap::<Index>(&mut bench.random)?;
    let mut job = Job::of(&mut picture, 0)?;
    let mut frame = screen.frame();
    frame.draw(&picture, Point::ZERO);
    frame.present_now();
    job.run(COPY_FRAME, twin.frame(), Point::ZERO);
    let differs = twin.differs(&mut screen.surface());

    // Borrowing video memory marks everything as changed, and draws nothing.
    let library = bench.time(&[Point::ZERO], &mut |_| {
        screen.surface();
        screen.frame().present_now();
    });
    let baseline = bench.time(&[Point::ZERO], &mut |at| _ = job.run(COPY_FRAME, Frame::SCREEN, at));
    let (floor, goal) = (Some(u32::from(FRAME_BYTES) / 4), Goal::SpeedUp(91));
    bench.record(name, Figures { library, baseline, floor, goal, differs });
    Ok(())
}

/// The textbook wipes, saves and draws in RAM, and then copies all of it to the screen.
fn usual_frame(stage: &mut Stage, game: &mut Game, picture: &mut Bitmap) -> Result<(), Error> {
    let Stage { bench, screen, twin } = stage;
    let (name, bytes_name) = (format_args!("frame/20-sprites"), format_args!("present/20-sprites"));
    if !bench.wants(name) && !bench.wants(bytes_name) {
        return Ok(());
    }
    let mut runs = encoded(picture)?;
    let mut store = Job::new(SPRITE, 0, USUAL_SPRITES as u16 * (SPRITE.area() as u16 + 6))?;
    let (mut swarm, back) = (game.swarm.clone(), twin.frame());
    let mut textbook = |swarm: &mut Swarm| {
        store.run(WIPE, back, Point::ZERO);
        for &(at, _) in swarm.step(USUAL_SPRITES) {
            store.run(SAVE, back, at);
            runs.run(RLE, back, at);
        }
    };

    twin.reset(&mut screen.frame());
    game.frame(screen);
    textbook(&mut swarm);
    let mut most_bytes = 0;
    for _ in 0..FRAMES {
        most_bytes = most_bytes.max(game.frame(screen));
        textbook(&mut swarm);
    }
    let differs = twin.differs(&mut screen.surface());
    if bench.wants(bytes_name) {
        let all = u32::from(FRAME_BYTES);
        let note = if most_bytes * 2 > all { "bytes, over half" } else { "bytes" };
        bench.record_count(bytes_name, most_bytes, Some(all), note);
    }

    if bench.wants(name) {
        game.frame(screen);
        let mut copy = Job::new(SCREEN, FRAME_BYTES, 0)?;
        let (start, frames) = (swarm.clone(), &[Point::ZERO; FRAMES as usize]);
        let moving = bench.time(frames, &mut |_| _ = swarm.step(USUAL_SPRITES));
        let less_moving = |time: Option<Time>| Some(Time(time?.0 - moving?.0));
        let library = less_moving(bench.time(frames, &mut |_| _ = game.frame(screen)));
        swarm = start;
        let baseline = less_moving(bench.time(frames, &mut |at| {
            textbook(&mut swarm);
            copy.run(COPY_FRAME, Frame::SCREEN, at);
        }));
        let goal = Goal::Cycles(50_000);
        bench.record(name, Figures { library, baseline, floor: None, goal, differs });
    }
    Ok(())
}

/// Searches for the most sprites whose slowest frame, moving them included, keeps up with the VGA.
fn most_sprites(stage: &mut Stage, sprite: &Sprite, swarm: &Swarm) -> Result<(), Error> {
    let Stage { bench, screen, .. } = stage;
    let name = format_args!("frame/sprites-at-70-hz");
    if !bench.wants(name) {
        return Ok(());
    }
    let (budget, note) = match bench.counts_cycles() {
        true => (FRAME_CYCLES, "at cycles=8000"),
        false => (FRAME_MICROSECONDS, "sprites"),
    };
    let (mut enough, mut too_many) = (0, MOST_SPRITES + 1);
    while enough + 1 < too_many {
        let count = enough.midpoint(too_many);
        let mut game = Game::new(sprite, swarm, count)?;
        game.frame(screen);
        let times = (0..FRAMES).map(|_| bench.time_once(&mut || _ = game.frame(screen)));
        let Some(slowest) = times.max().flatten() else { return Ok(()) };
        *(if slowest <= budget { &mut enough } else { &mut too_many }) = count;
        game.backdrop.wipe_all(&mut screen.frame());
    }
    bench.record_count(
        name,
        enough as u32,
        None,
        if enough < MOST_SPRITES { note } else { "or more" },
    );
    Ok(())
}

/// The positions and speeds of sprites that bounce about the screen.
#[derive(Clone)]
struct Swarm([(Point, Point); MOST_SPRITES]);

impl Swarm {
    const ROOM: Point =
        Point::new((SCREEN.width - SPRITE.width) as i16, (SCREEN.height - SPRITE.height) as i16);

    fn new(random: &mut Random) -> Self {
        Self(array::from_fn(|_| {
            let at = Point::new(random.between(0..Self::ROOM.x), random.between(0..Self::ROOM.y));
            let [x, y] = [(); 2].map(|()| [-3, -2, -1, 1, 2, 3][usize::from(random.below(6))]);
            (at, Point::new(x, y))
        }))
    }

    /// Moves the first few, and returns them.
    #[inline(never)]
    fn step(&mut self, count: usize) -> &[(Point, Point)] {
        let bounce = |at: &mut i16, speed: &mut i16, room| {
            if !(0..=room).contains(&(*at + *speed)) {
                *speed = -*speed;
            }
            *at += *speed;
        };
        for (at, speed) in &mut self.0[..count] {
            bounce(&mut at.x, &mut speed.x, Self::ROOM.x);
            bounce(&mut at.y, &mut speed.y, Self::ROOM.y);
        }
        &self.0[..count]
    }
}

struct Game<'a> {
    sprite: &'a Sprite,
    swarm: Swarm,
    count: usize,
    backdrop: Backdrop,
}

impl<'a> Game<'a> {
    fn new(sprite: &'a Sprite, swarm: &Swarm, count: usize) -> Result<Self, Error> {
        let backdrop = Backdrop::for_sprites(count as u16, SPRITE)?;
        Ok(Self { sprite, swarm: swarm.clone(), count, backdrop })
    }

    /// Restores, moves, draws and presents. Returns the bytes that went to the screen.
    #[inline(never)]
    fn frame(&mut self, screen: &mut Screen) -> u32 {
        let mut frame = screen.frame();
        self.backdrop.wipe_all(&mut frame);
        for &(at, _) in self.swarm.step(self.count) {
            // The backdrop has room for them all.
            _ = self.backdrop.draw(&mut frame, self.sprite, at);
        }
        frame.present_now()
    }
}
