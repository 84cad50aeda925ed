//! The example `compiled_sprite`, with its sprite from a pack. Only its size is tested.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::entry!(tileset);

fn tileset(pc: &mut Pc) -> Result<(), Error> {
    let tiles: [Sprite; 94] = Pack::open(&pc.files, "LEVEL1.PAK")?.load("TILES")?;
    let mut screen = pc.video.mode13h(&Palette::VGA)?;
    let mut x = 0;
    while pc.keyboard.poll().is_none() {
        x = (x + 1) & 511;
        let mut frame = screen.frame();
        frame.draw(&tiles[x as usize & 63], Point::new(x - 26, 85));
        frame.present();
    }
    Ok(())
}
