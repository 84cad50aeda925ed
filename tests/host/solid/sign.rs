use blit13::prelude::*;
use blit13::solid::{Uv, View};

const CORNERS: [Vector; 4] =
    [Vector::new(-9, 9, 0), Vector::new(-9, -9, 0), Vector::new(9, -9, 0), Vector::new(9, 9, 0)];
static SIGN: Solid = blit13::solid!(Mesh::new(
    &CORNERS,
    &[Face::new(&[0, 1, 2, 3], Paint::flat(7)).with_texture(0, &Uv::SQUARE)],
));

fn draw_sign(frame: &mut Surface, textures: &[Texture], position: Vector, camera: &Camera) {
    let mut view = View::new();
    view.look(&Object { solid: &SIGN, position, rotation: Rotation::NONE }, camera);
    frame.draw(&view.textured(textures), camera.centre);
    for vertex in view.vertices(camera.centre).flatten() {
        frame.set_pixel(vertex.at, Index(15));
    }
}

#[test]
fn the_manual_s_sign_is_drawn_with_its_corners_marked() {
    let (here, _) = include_str!("sign.rs").split_once("\n#[test]").unwrap();
    assert!(include_str!("../../../docs/vector-objects.md").contains(here));
    let textures =
        [Texture::from_fn(Size::new(2, 2), |at| Index((1 + at.x + 2 * at.y) as u8)).unwrap()];
    let drawn =
        super::picture(|to| draw_sign(to, &textures, Vector::new(0, 0, -48), &Camera::MODE_13H));
    let places = [(150, 90), (170, 90), (150, 110), (170, 110), (208, 140)];
    assert_eq!(places.map(|(x, y)| drawn.pixels[y * 320 + x].0), [1, 2, 3, 4, 15]);
}
