//! Steer the ship with the arrows. The sky turns red only while its pixels touch the drone's.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::include_art!(mod art {
    hot_spot: centre,
    SHIP = "examples/starfall/art/ship.png" { grid: 26x30, frame: 0 },
    DRONE = "examples/starfall/art/enemies.png" { grid: 22x22, frame: 2 },
    CALM = colour("#203060"),
    ALARM = colour("#802020"),
});
blit13::entry!(collision);

const DRONE_AT: Point = Point::new(160, 100);

fn collision(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    let mut keys = pc.keyboard.capture();
    let mut at = Point::new(140, 118);
    while !keys.is_down(Key::Escape) {
        at += keys.arrows();
        let mut frame = screen.frame();
        frame.clear(if art::SHIP.collides(at, &art::DRONE, DRONE_AT) {
            art::ALARM
        } else {
            art::CALM
        });
        frame.draw(&art::DRONE, DRONE_AT);
        frame.draw(&art::SHIP, at);
        frame.present();
    }
    Ok(())
}
