//! A compiled sprite crosses each edge and corner of a clip window, and stays fast at all of them.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::include_art!(mod art {
    SHIP = "examples/starfall/art/ship.png" { grid: 26x30, frame: 0, hot_spot: centre },
    SKY = colour("#203060"),
});
blit13::entry!(clipping);

const WINDOW: Rect = Rect::new(80, 50, 240, 150);

fn clipping(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    let mut turn = Angle(0);
    while pc.keyboard.poll().is_none() {
        turn += Angle(60);
        let mut frame = screen.frame();
        frame.set_clip(WINDOW);
        frame.clear(art::SKY);
        for number in 0..14 {
            // A circle larger than the window, pressed flat against its edges.
            let angle = turn + Angle(4681) * number;
            let x = (angle.cos() * 120).round().clamp(-80, 80);
            let y = (angle.sin() * 75).round().clamp(-50, 50);
            frame.draw(&art::SHIP, Point::new(160 + x, 100 + y));
        }
        frame.present();
    }
    Ok(())
}
