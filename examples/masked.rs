//! Masked sprites: one that draws index 0, and a 16-colour sheet in each bank of the palette.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::include_art!(mod art {
    palette: "src/bin/demo/art/tiles.png",
    MARBLE = "src/bin/demo/art/marble.png" { form: masked16 },
});
blit13::entry!(masked);

fn masked(pc: &mut Pc) -> Result<(), Error> {
    // A keyed sprite could not do this: index 0 would be transparent.
    let veil =
        Masked::from_fn(Size::new(27, 27), |at| ((at.x + at.y) % 2 == 0).then_some(Index(0)))?;
    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    let mut shown = 0;
    while pc.keyboard.poll().is_none() {
        shown = shown % 54 + 1;
        let mut frame = screen.frame();
        frame.clear(Index(150));
        for bank in 0..16 {
            let at = Point::new(15 + i16::from(bank % 8) * 37, 20 + i16::from(bank / 8) * 90);
            frame.draw(&veil, at + Point::new(5, 5));
            frame.draw(&art::MARBLE.in_bank(bank), at);
            let part = Rect::new(0, 0, shown / 2, 27);
            frame.draw(&art::MARBLE.in_bank(bank).part(part), at + Point::new(0, 40));
        }
        frame.present();
    }
    Ok(())
}
