//! Collect the gems and dodge the rocks.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(test)]
mod tests;

use blit13::prelude::*;

blit13::include_art!(mod art {
    SHIP = "art/ship.png",
    GEM = "art/gem.png",
    ROCK = "art/rock.png",
    SPACE = colour("#080820"),
    INK = colour("#ffffff"),
});
blit13::entry!(game);

/// The furthest that a sprite of 16x16 goes and stays on the screen.
const LIMIT: Point = Point::new(304, 184);

fn game(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    let mut keys = pc.keyboard.capture();
    let font = Font::portable();
    let mut world = World::new();

    // `present` waits for the screen, so this runs 70 times a second.
    while !keys.is_down(Key::Escape) {
        world.step(keys.arrows());
        let mut frame = screen.frame();
        world.draw(&mut frame, &font);
        frame.present();
    }

    // This goes back to text mode.
    drop(screen);
    blit13::println!("Best score: {}", world.best);
    Ok(())
}

struct World {
    ship: Point,
    gem: Point,
    rocks: [Point; 6],
    score: u32,
    best: u32,
    random: Random,
}

impl World {
    fn new() -> Self {
        let mut random = Random::new(13);
        Self {
            ship: Point::new(152, 160),
            gem: Point::new(80, 160),
            rocks: core::array::from_fn(|_| above_screen(&mut random)),
            score: 0,
            best: 0,
            random,
        }
    }

    fn step(&mut self, arrows: Point) {
        self.ship += arrows * 2;
        self.ship.x = self.ship.x.clamp(0, LIMIT.x);
        self.ship.y = self.ship.y.clamp(0, LIMIT.y);

        if art::SHIP.collides(self.ship, &art::GEM, self.gem) {
            self.score += 1;
            self.best = self.best.max(self.score);
            self.gem.x = self.random.between(0..LIMIT.x);
            self.gem.y = self.random.between(16..LIMIT.y);
        }

        for rock in &mut self.rocks {
            rock.y += 1;
            let is_hit = art::SHIP.collides(self.ship, &art::ROCK, *rock);
            if is_hit {
                self.score = 0;
            }
            if is_hit || rock.y >= 200 {
                *rock = above_screen(&mut self.random);
            }
        }
    }

    fn draw(&self, frame: &mut Surface, font: &Font) {
        frame.clear(art::SPACE);
        frame.draw(&art::GEM, self.gem);
        frame.draw(&art::SHIP, self.ship);
        for &rock in &self.rocks {
            frame.draw(&art::ROCK, rock);
        }
        let text = format_args!("Score {}  Best {}", self.score, self.best);
        frame.print(font, Point::new(4, 4), art::INK, text);
    }
}

fn above_screen(random: &mut Random) -> Point {
    Point::new(random.between(0..LIMIT.x), random.between(-160..-16))
}
