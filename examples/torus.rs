//! A torus that is worked out and built while the program runs, with two more circling it.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::array;

use blit13::prelude::*;

blit13::entry!(torus);

const LENGTHS: u16 = 12;
const SIDES: u16 = 8;
const FACES: usize = (LENGTHS * SIDES) as usize;
/// The greys of the standard palette, without the darkest.
const GREY: Paint = Paint::ramp(19, 13);

/// The solid is in far memory, so the mesh can go once it is built.
fn build(radius: i16, tube: i16) -> Result<Solid, Error> {
    let share =
        |part: u16, whole: u16| Angle((u32::from(part) * 0x1_0000 / u32::from(whole)) as u16);
    let vertices: [Vector; FACES] = array::from_fn(|index| {
        let (length, side) = (index as u16 / SIDES, index as u16 % SIDES);
        let (around, across) = (share(length, LENGTHS), share(side, SIDES));
        let reach = Fixed::new(radius) + across.cos() * tube;
        Vector { x: reach * around.cos(), y: reach * around.sin(), z: across.sin() * tube }
    });
    let quads: [[u16; 4]; FACES] = array::from_fn(|index| {
        let (length, side) = (index as u16 / SIDES, index as u16 % SIDES);
        let corner = |along, round| (length + along) % LENGTHS * SIDES + (side + round) % SIDES;
        [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)]
    });
    let faces: [Face; FACES] = array::from_fn(|index| Face::new(&quads[index], GREY));
    Solid::new(&Mesh::new(&vertices, &faces))
}

fn torus(pc: &mut Pc) -> Result<(), Error> {
    let (large, small) = (build(55, 24)?, build(17, 8)?);
    let camera = Camera { position: Vector::new(0, 0, 290), ..Camera::MODE_13H };
    let mut screen = pc.video.mode13h(&Palette::VGA)?;
    let mut turn = Angle(0);
    while pc.keyboard.poll().is_none() {
        turn += Angle(150);
        let rotation = Rotation::new(turn * 2, turn, Angle(0));
        let orbit = Rotation::new(turn * 3, Angle(0), Angle(0)) * Vector::new(120, 0, 0);
        let mut objects = [(&large, Vector::ZERO), (&small, orbit), (&small, -orbit)]
            .map(|(solid, position)| Object { solid, position, rotation });
        let mut frame = screen.frame();
        frame.clear(Index(1));
        frame.solids(&mut objects, &camera);
        frame.present();
    }
    Ok(())
}
