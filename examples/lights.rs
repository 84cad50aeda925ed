//! Coloured lights added over a picture, on a hi-colour screen at 320x200.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[path = "common/light.rs"]
mod light;

use blit13::pc::vesa::Resolution;
use blit13::prelude::*;
use light::{RADIUS, light};

blit13::entry!(lights);

fn lights(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.hi_colour(Resolution::Low)?;
    let floor = Bitmap::from_fn(screen.size(), |at| {
        let level = 16 + ((at.x ^ at.y) & 63) as u8;
        Rgb565::from_rgb(Rgb(level, level, level))
    })?;
    let (red, green) = (light(Rgb(255, 32, 0))?, light(Rgb(0, 255, 32))?);
    let blue = light(Rgb(32, 32, 255))?;

    let mut turn = Angle(0);
    while pc.keyboard.poll().is_none() {
        turn += Angle::degrees(2);
        let place = |third: u16| {
            let angle = turn + Angle::degrees(120) * third;
            let swing = Point::new((angle.cos() * 70).round(), (angle.sin() * 30).round());
            Point::new(160 - RADIUS, 100 - RADIUS) + swing
        };
        screen.compose(Layers(&[
            floor.blended(Blend::Opaque).at(Point::ZERO),
            red.blended(Blend::Add).at(place(0)),
            green.blended(Blend::Add).at(place(1)),
            blue.blended(Blend::Add).at(place(2)),
        ]));
        screen.wait_for_retrace();
    }
    Ok(())
}
