//! A see-through octahedron. Its front, its back and the background each have their own bitplanes,
//! and the palette mixes them.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13::solid::View;

blit13::entry!(glenz);

const FRONT: u8 = 0b0_0011;
const BACK: u8 = 0b0_1100;
const TEXT: u8 = 0b1_0000;

/// Glass 1 or 2, in both pairs of planes.
const BLUE: Paint = Paint::flat(0b0101);
const WHITE: Paint = Paint::flat(0b1010);

#[rustfmt::skip]
static OCTAHEDRON: Solid = blit13::solid!(Mesh::new(
    &[
        Vector::new(4, 0, 0), Vector::new(0, 0, -4), Vector::new(-4, 0, 0), Vector::new(0, 0, 4),
        Vector::new(0, 5, 0), Vector::new(0, -5, 0),
    ],
    &[
        Face::new(&[0, 1, 4], BLUE), Face::new(&[1, 2, 4], WHITE),
        Face::new(&[2, 3, 4], BLUE), Face::new(&[3, 0, 4], WHITE),
        Face::new(&[1, 0, 5], WHITE), Face::new(&[2, 1, 5], BLUE),
        Face::new(&[3, 2, 5], WHITE), Face::new(&[0, 3, 5], BLUE),
    ],
));

/// Each layer of glass covers half of what is behind it.
fn palette() -> Palette {
    let through = |behind: Rgb, glass: u8| {
        let Rgb(red, green, blue) = match glass {
            0 => return behind,
            1 => Rgb(0, 60, 255),
            _ => Rgb(255, 255, 255),
        };
        Rgb(behind.0.midpoint(red), behind.1.midpoint(green), behind.2.midpoint(blue))
    };
    let mut palette = Palette::BLACK;
    for index in 0..32 {
        let background = if index & TEXT == 0 { Rgb(0, 0, 0) } else { Rgb(255, 200, 0) };
        palette[Index(index)] = through(through(background, (index & BACK) >> 2), index & FRONT);
    }
    palette
}

fn glenz(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&palette())?;
    let (mut view, mut turn, camera) = (View::new(), Angle(0), Camera::MODE_13H);
    while pc.keyboard.poll().is_none() {
        turn += Angle(120);
        let rotation = Rotation::new(turn * 2, turn, Angle(0));
        view.look(
            &Object { solid: &OCTAHEDRON, position: Vector::new(0, 0, -13), rotation },
            &camera,
        );
        let mut frame = screen.frame();
        frame.clear(Index(0));
        let words = "Behind two layers of glass";
        frame.text(&Font::portable(), Point::new(56, 96), Index(TEXT), words);
        frame.draw(&view.glenz(FRONT, BACK), camera.centre);
        frame.present();
    }
    Ok(())
}
