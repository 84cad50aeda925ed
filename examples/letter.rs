//! An extruded letter with a hole, shaded and as a wireframe. The compiler builds its tree.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13::solid::View;

blit13::entry!(letter);

const GREY: Paint = Paint::ramp(19, 13);

const fn at(x: i16, y: i16, z: i16) -> Vector {
    Vector::new(x, y, z)
}

/// A P. Vertices 0 to 5 are its front, 6 to 8 the hole in that, and the rest the same at the back.
#[rustfmt::skip]
static LETTER: Solid = blit13::solid!(Mesh::new(
    &[
        at(-7, -12, 3), at(-2, -12, 3), at(-2, -3, 3), at(9, 2, 3), at(9, 7, 3), at(-7, 13, 3),
        at(-2, 1, 3), at(-2, 7, 3), at(5, 4, 3),
        at(-7, -12, -3), at(-2, -12, -3), at(-2, -3, -3), at(9, 2, -3), at(9, 7, -3), at(-7, 13, -3),
        at(-2, 1, -3), at(-2, 7, -3), at(5, 4, -3),
    ],
    &[
        Face::new(&[0, 1, 2, 3, 4, 5], Paint::flat(14)).with_holes(&[&[6, 7, 8]]),
        Face::new(&[14, 13, 12, 11, 10, 9], Paint::flat(12)).with_holes(&[&[15, 16, 17]]),
        Face::new(&[1, 0, 9, 10], GREY), Face::new(&[2, 1, 10, 11], GREY),
        Face::new(&[3, 2, 11, 12], GREY), Face::new(&[4, 3, 12, 13], GREY),
        Face::new(&[5, 4, 13, 14], GREY), Face::new(&[0, 5, 14, 9], GREY),
        Face::new(&[7, 6, 15, 16], GREY), Face::new(&[8, 7, 16, 17], GREY),
        Face::new(&[6, 8, 17, 15], GREY),
    ],
));

fn letter(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&Palette::VGA)?;
    let (mut view, mut turn) = (View::new(), Angle(0));
    while pc.keyboard.poll().is_none() {
        turn += Angle(90);
        let rotation = Rotation::new(turn * 3, turn, Angle(0));
        view.look(&Object { solid: &LETTER, position: at(0, 0, -52), rotation }, &Camera::MODE_13H);
        let mut frame = screen.frame();
        frame.clear(Index(0));
        frame.draw(&view, Point::new(80, 100));
        frame.draw(&view.wireframe(Index(10), Index(0)), Point::new(240, 100));
        frame.present();
    }
    Ok(())
}
