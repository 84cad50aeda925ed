//! Where the chest is in each frame.

use blit13::prelude::*;
use blit13::solid::View;

pub fn draw(surface: &mut Surface, solid: &Solid, textures: &[Texture], number: u16) {
    let turn = Rotation::new(Angle(192) * number - Angle::degrees(50), Angle(0), Angle(0));
    let tilt = Rotation::new(Angle(0), Angle::degrees(25), Angle(0));
    let distance = 145 + ((Angle(64) * number).cos() * 55).round();
    let object = Object { solid, position: Vector::new(0, 0, -distance), rotation: tilt * turn };
    let camera = &Camera::MODE_13H;
    surface.draw(&View::new().look(&object, camera).textured(textures), camera.centre);
}
