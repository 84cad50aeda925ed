//! One picture under four budgets of memory, each flipped about its hot spot.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::include_art!(mod art {
    SHIP = "examples/starfall/art/ship.png" { grid: 26x30, frame: 1, form: bitmap },
    INK = colour("#ffffff"),
    PAPER = colour("#203060"),
});
blit13::entry!(sprite_forms);

fn sprite_forms(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    let mut frame = screen.frame();
    frame.clear(art::PAPER);
    let mut budget = 10_000;
    for y in [36, 82, 128, 174] {
        let sprite = Sprite::with_budget(&art::SHIP, budget)?.with_hot_spot(Point::new(-2, 29));
        frame.draw(&sprite, Point::new(40, y));
        frame.draw(&sprite.flipped(Flip::Horizontal)?, Point::new(40, y));
        frame.draw(&sprite.flipped(Flip::Vertical)?, Point::new(80, y - 29));
        let (form, bytes) = (sprite.form(), sprite.bytes());
        frame.print(
            &Font::portable(),
            Point::new(124, y - 18),
            art::INK,
            format_args!("{form:?}: {bytes} bytes"),
        );
        budget = bytes - 1;
    }
    frame.present();
    pc.keyboard.wait();
    Ok(())
}
