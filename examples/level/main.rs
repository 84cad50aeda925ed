//! A level from Tiled. The arrows run, and Space jumps.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::level::Tile;
use blit13::prelude::*;

use art::{class, layer, property};

blit13::include_art!(mod art {
    MEADOW = "examples/level/art/meadow.tmx",
    HERO = "examples/level/art/hero.png",
});
blit13::entry!(level);

const GRAVITY: Fixed = Fixed::ratio(1, 6);

fn collision(tile: Tile) -> Collision {
    match tile.class() {
        class::COIN => Collision::Open,
        class::PLANK => Collision::OneWay,
        _ => Collision::Solid,
    }
}

fn level(pc: &mut Pc) -> Result<(), Error> {
    let mut level = art::MEADOW.open()?;
    let hero = level.objects_of(class::HERO).next().ok_or(Error::new("The map has no hero."))?;
    let (start, jump) = (hero.area(), hero.properties().number(property::JUMP).unwrap_or_default());
    let (mut body, mut fall) = (start, Fixed::ZERO);

    let mut screen = pc.video.mode13h(&art::PALETTE)?;
    let mut keys = pc.keyboard.capture();
    while !keys.is_down(Key::Escape) {
        fall += GRAVITY;
        // Even at rest it presses down by a pixel, so that it feels the floor.
        let step = Point::new(keys.arrows().x * 2, fall.floor() + 1);
        let sweep = level.sweep(layer::GROUND, body, step, collision);
        body = if sweep.body.top > level.size().height as i16 { start } else { sweep.body };
        if sweep.floor.is_some() && keys.is_down(Key::Space) {
            fall = -jump;
        } else if sweep.floor.or(sweep.ceiling).is_some() {
            fall = Fixed::ZERO;
        }
        let coin =
            level.tiles_in(layer::GROUND, body).find(|(_, tile)| tile.class() == class::COIN);
        if let Some((cell, _)) = coin {
            level.set_tile(layer::GROUND, cell, None)?;
        }
        level.tick();

        let camera = level.camera_on(body.corner());
        let mut frame = screen.frame();
        level.draw_layers(&mut frame, camera, ..layer::FRONT);
        frame.draw(&art::HERO, body.corner() - camera);
        level.draw_layers(&mut frame, camera, layer::FRONT..);
        frame.present();
    }
    Ok(())
}
