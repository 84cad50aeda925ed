//! Balloons over a world of a hundred screens, which Mode X scrolls. Any key stops it.
//!
//! `SCROLLER -B` flies a fixed course, and prints how long the slowest frame took.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod islands;
mod status;
#[cfg(test)]
mod tests;

use blit13::pc::mode_x::Height;
use blit13::prelude::*;
use status::Status;

blit13::include_art!(mod art {
    TILES = "examples/scroller/art/tiles.png" { form: bitmap },
    BALLOONS = "examples/scroller/art/balloons.png" { grid: 24x32 },
    PANEL = colour("#202838"),
    RIM = colour("#8090b0"),
    INK = colour("#ffd850"),
});
blit13::entry!(scroller);

const BALLOONS: usize = 12;
/// Where a balloon's corner can be, with all of it in view.
const SKY: Rect = Rect::new(0, 0, 297, 185);
/// Enough to cross the world and turn back, both ways.
const TIMED_FRAMES: u16 = 1000;
/// These fill video memory with the first view.
const OPENING_FRAMES: u16 = 2;

fn scroller(pc: &mut Pc) -> Result<(), Error> {
    let is_timed = pc.args().line().eq_ignore_ascii_case("-B");
    let level = islands::make()?;
    let [red, gold, teal] = art::BALLOONS.each_ref().map(PlanarSprite::new);
    let (kinds, mut random) = ([red?, gold?, teal?], Random::new(4));
    let mut balloons: [_; BALLOONS] = core::array::from_fn(|it| Balloon {
        sprite: &kinds[it % kinds.len()],
        at: Point::new(random.between(0..SKY.right), random.between(0..SKY.bottom)),
        speed: Point::new(random.between(1..3), 1),
    });

    let mut screen = pc.video.mode_x_scrolling(Height::Rows240, status::ROWS, &art::PALETTE)?;
    let mut status = Status::new(&mut screen)?;
    let (world, view) = (level.size(), screen.size());
    let (clock, mut slowest, mut number) = (pc.timer.start(60)?, 0, 0u16);
    while if is_timed { number < TIMED_FRAMES } else { pc.keyboard.poll().is_none() } {
        let (start, flown) = (clock.now(), u32::from(number) * 4);
        let camera = Point::new(
            to_and_fro(flown + 1, world.width - view.width),
            to_and_fro(flown + 600, world.height - view.height),
        );
        status.show(&mut screen, camera);
        let mut frame = screen.frame(&level, camera);
        for balloon in &mut balloons {
            balloon.drift();
            frame.draw(balloon.sprite, balloon.at);
        }
        if is_timed {
            frame.present_now();
            if number >= OPENING_FRAMES {
                slowest = clock.now().micros_since(start).max(slowest);
            }
            screen.wait_for_retrace();
        } else {
            frame.present();
        }
        number = number.wrapping_add(1);
    }
    drop(screen);
    if is_timed {
        blit13::println!("The slowest frame took {slowest} microseconds.");
    }
    Ok(())
}

/// How far along a line of some length one is, after going up and down it for a distance.
fn to_and_fro(distance: u32, length: u16) -> i16 {
    let length = u32::from(length);
    (length - (distance % (length * 2)).abs_diff(length)) as i16
}

struct Balloon<'a> {
    sprite: &'a PlanarSprite,
    at: Point,
    speed: Point,
}

impl Balloon<'_> {
    fn drift(&mut self) {
        let Point { x, y } = self.at + self.speed;
        if !(SKY.left..SKY.right).contains(&x) {
            self.speed.x = -self.speed.x;
        }
        if !(SKY.top..SKY.bottom).contains(&y) {
            self.speed.y = -self.speed.y;
        }
        self.at += self.speed;
    }
}
