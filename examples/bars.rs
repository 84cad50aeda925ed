//! Three interlocking bars. No fixed order of their faces is right, and a BSP tree always is.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[allow(dead_code, reason = "the showcase has more meshes than this one")]
#[path = "../src/bin/demo/scenes/solids/meshes.rs"]
mod meshes;

use blit13::prelude::*;
use blit13::solid;

blit13::entry!(bars);

static DECLARED: Solid = solid!(meshes::BARS.in_declared_order());
static SORTED: Solid = solid!(meshes::BARS);

/// Banks 1, 4 and 6 are the ramps that the bars are painted with.
fn palette() -> Palette {
    let mut palette = Palette::VGA;
    for shade in 0..16 {
        let (bright, dim) = (shade * 17, shade * 5);
        palette[Index(16 + shade)] = Rgb(bright, dim, dim);
        palette[Index(64 + shade)] = Rgb(dim, bright, dim);
        palette[Index(96 + shade)] = Rgb(dim, dim * 2, bright);
    }
    palette
}

fn bars(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&palette())?;
    let mut turn = Angle(0);
    while pc.keyboard.poll().is_none() {
        turn += Angle(110);
        let (position, rotation) = (Vector::new(0, 0, -280), Rotation::new(turn * 2, turn, turn));
        let mut frame = screen.frame();
        frame.clear(Index(0));
        for (solid, x, label) in [(&DECLARED, 80, "As declared"), (&SORTED, 240, "In BSP order")] {
            let camera = Camera { centre: Point::new(x, 90), ..Camera::MODE_13H };
            frame.solid(&Object { solid, position, rotation }, &camera);
            frame.text(&Font::portable(), Point::new(x - 46, 180), Index(15), label);
        }
        frame.present();
    }
    Ok(())
}
