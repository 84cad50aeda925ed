//! A Wavefront OBJ model, with its materials as ramps of the palette, turns before a sky.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::include_art!(mod art {
    LIGHTHOUSE = "examples/model/lighthouse.obj" { size: 100 },
    SKY = ramp("#101840", "#604080", "#f09060") { shades: 50 },
});
blit13::entry!(model);

fn model(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    let mut turn = 0;
    while pc.keyboard.poll().is_none() {
        turn = (turn + 1) % 360;
        let mut frame = screen.frame();
        for shade in 0..art::SKY.shades() {
            let top = i16::from(shade) * 4;
            frame.fill(Rect::new(0, top, 320, top + 4), art::SKY.shade(shade));
        }
        let rotation = Rotation::new(Angle::degrees(turn), Angle::degrees(12), Angle(0));
        let object =
            Object { solid: &art::LIGHTHOUSE, position: Vector::new(0, 4, -160), rotation };
        frame.solid(&object, &Camera::MODE_13H);
        frame.present();
    }
    Ok(())
}
