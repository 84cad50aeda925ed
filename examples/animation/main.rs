//! Art from files: a GIF's animation, a sheet of tiles whose colours cycle, a font and a shadow.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::art::Player;
use blit13::prelude::*;

blit13::include_art!(mod art {
    cycle: 16..24,
    COAST = "examples/animation/art/coast.png" { grid: 16x16, margin: 1, spacing: 1, form: bitmap },
    GULL = "examples/animation/art/gull.gif" { form: bitmap, remap: true },
    LETTERS = "examples/animation/art/letters.png" {
        form: font,
        grid: 12x12,
        gap: 1,
        characters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
    },
    SHADOW = shadow(10),
});
blit13::entry!(animation);

const SEA: core::ops::Range<usize> = 16..24;
const ROWS: [u8; 13] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 2, 2, 2];

fn animation(pc: &mut Pc) -> Result<(), Error> {
    let coast = TileMap::new(&art::COAST, Size::new(16, 16), 1, &ROWS)?.repeating();
    let mut palette = art::PALETTE.clone();
    let mut screen = pc.video.mode13h(&palette)?;
    let mut wings = Player::new(&art::GULL_ANIMATION);
    let mut time = 0;
    while pc.keyboard.poll().is_none() {
        time = (time + 1) % 704;
        wings.tick();
        if time % 8 == 0 {
            palette.0[SEA].rotate_right(1);
        }
        let (gull, at) = (&art::GULL[wings.frame()], Point::new(time / 2 - 32, 90));
        let mut frame = screen.frame();
        frame.draw(&coast, Point::ZERO);
        frame.draw(&gull.mixed(&art::SHADOW), at + Point::new(-8, 66));
        frame.draw(&gull.keyed(), at);
        art::LETTERS.print(&mut frame, Point::new(8, 8), format_args!("Frame {}", wings.frame()));
        frame.present_with_colours(Index(SEA.start as u8), &palette.0[SEA]);
    }
    Ok(())
}
