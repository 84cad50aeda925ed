//! Saving and restoring the background, straight on the screen. A trail of saucers grows, and is
//! then wiped one at a time.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::include_art!(mod art {
    FLOOR = "examples/starfall/art/station.png" { grid: 32x32, frame: 1, form: bitmap },
    SAUCER = "examples/starfall/art/enemies.png" { grid: 22x22, frame: 8 },
});
blit13::entry!(backdrop);

const TRAIL: u16 = 40;

fn backdrop(pc: &mut Pc) -> Result<(), Error> {
    let mut backdrop = Backdrop::for_sprites(TRAIL, art::SAUCER.size())?;
    let mut screen = pc.video.mode13h_direct(&art::PALETTE)?;
    for tile in 0..70 {
        screen.surface().draw(&art::FLOOR, Point::new(tile % 10, tile / 10) * 32);
    }
    let mut step = 0;
    while pc.keyboard.poll().is_none() {
        screen.wait_for_retrace();
        if step < TRAIL as i16 {
            let at = Point::new(step * 8 - 10, (step - 20) * (step - 20) / 2 - 8);
            backdrop.draw(&mut screen.surface(), &art::SAUCER, at)?;
            step += 1;
        } else if !backdrop.wipe_last(&mut screen.surface()) {
            step = 0;
        }
    }
    Ok(())
}
