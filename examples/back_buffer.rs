//! Twenty sprites move with no flicker, and the top line says how few bytes reach the screen.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::include_art!(mod art {
    DRONE = "examples/starfall/art/enemies.png" { grid: 22x22, frame: 0 },
    INK = colour("#ffffff"),
    PAPER = colour("#203060"),
});
blit13::entry!(back_buffer);

const ROOM: Rect = Rect::new(0, 10, 298, 178);

fn back_buffer(pc: &mut Pc) -> Result<(), Error> {
    let mut random = Random::new(13);
    let mut drones = [(); 20].map(|()| {
        let at = Point::new(random.between(0..298), random.between(10..178));
        (at, Point::new(random.between(1..3), random.between(1..3)))
    });
    let mut backdrop = Backdrop::for_sprites(20, art::DRONE.size())?;
    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    screen.frame().clear(art::PAPER);
    let mut bytes = 0;
    while pc.keyboard.poll().is_none() {
        let mut frame = screen.frame();
        backdrop.wipe_all(&mut frame);
        for (at, speed) in &mut drones {
            speed.x *= if ROOM.contains(*at + Point::new(speed.x, 0)) { 1 } else { -1 };
            speed.y *= if ROOM.contains(*at + Point::new(0, speed.y)) { 1 } else { -1 };
            *at += *speed;
            backdrop.draw(&mut frame, &art::DRONE, *at)?;
        }
        frame.fill(Rect::new(0, 0, 170, 8), art::PAPER);
        frame.print(
            &Font::portable(),
            Point::ZERO,
            art::INK,
            format_args!("{bytes} of 64000 bytes"),
        );
        bytes = frame.present();
    }
    Ok(())
}
