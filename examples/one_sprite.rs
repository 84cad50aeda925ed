//! The least that a program can be: it draws one sprite and waits for a key.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::entry!(one_sprite);

#[rustfmt::skip]
static GEM: [u8; 7 * 6] = [
    0,  11, 15, 15, 11, 3, 0,
    11, 15, 11, 11, 11, 3, 3,
    3,  11, 11, 11, 3,  3, 1,
    0,  3,  11, 3,  3,  1, 0,
    0,  0,  3,  3,  1,  0, 0,
    0,  0,  0,  1,  0,  0, 0,
];

fn one_sprite(pc: &mut Pc) -> Result<(), Error> {
    let gem: Rle = Rle::new(&Bitmap::from_bytes(Size::new(7, 6), &GEM)?)?;
    let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
    screen.surface().draw(&gem, Point::new(156, 97));
    pc.keyboard.wait();
    Ok(())
}
