//! A sprite from a file, compiled at build time, slides across the back buffer and leaves a trail.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::include_art!(mod art { SHIP = "examples/starfall/art/ship.png" { grid: 26x30, frame: 0 } });
blit13::entry!(compiled_sprite);

fn compiled_sprite(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    let mut x = 0;
    while pc.keyboard.poll().is_none() {
        x = (x + 1) & 511;
        let mut frame = screen.frame();
        frame.draw(&art::SHIP, Point::new(x - 26, 85));
        frame.present();
    }
    Ok(())
}
