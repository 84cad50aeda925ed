//! Two tile maps scroll at different speeds. The arrows steer the camera.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::include_art!(mod art {
    grid: 32x32,
    STARS = "examples/starfall/art/stars.png",
    STATION = "examples/starfall/art/station.png",
});
blit13::entry!(tile_map);

const TILE: Size = Size::new(32, 32);
/// A cell that names no tile, so the stars show through.
const __: u8 = 255;

#[rustfmt::skip]
static STATION: [u8; 7 * 5] = [
    6,  5,  1,  3,  5,  6,  __,
    __, __, 0,  2,  __, __, __,
    __, __, 4,  __, __, __, __,
    __, 3,  1,  5,  5,  2,  __,
    __, __, __, __, __, __, __,
];

fn tile_map(pc: &mut Pc) -> Result<(), Error> {
    let stars = TileMap::new(&art::STARS, TILE, 4, &[0, 1, 4, 5, 2, 3, 6, 7])?.repeating();
    let station = TileMap::new(&art::STATION, TILE, 7, &STATION)?.repeating();
    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    let mut keys = pc.keyboard.capture();
    let mut camera = Point::ZERO;
    while !keys.is_down(Key::Escape) {
        camera += keys.arrows() * 2 + Point::new(1, 0);
        let mut frame = screen.frame();
        frame.draw(&stars, -Point::new(camera.x >> 2, camera.y >> 2));
        frame.draw(&station, -camera);
        frame.present();
    }
    Ok(())
}
