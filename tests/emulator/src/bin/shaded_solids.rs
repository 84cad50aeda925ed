//! Smooth and textured solids, built in, from a pack and built as it runs, from afar and from within.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::vec::Vec;
use core::array;

use blit13::prelude::*;
use blit13::solid::{Uv, View};
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::include_art!(mod art { CHEST = "../../examples/chest/chest.obj" { lights: 3 } });
blit13::include_far_array!(static PACK: FarArray<u8> = "../../../art/TEXTURES.PAK");

blit13::entry!(shaded_solids);

/// Two faces that pass through each other.
const CROSS: [Vector; 7] = [
    Vector::new(-90, 0, -90),
    Vector::new(-90, 0, 90),
    Vector::new(90, 0, 90),
    Vector::new(90, 0, -90),
    Vector::new(-60, -40, 5),
    Vector::new(60, -40, 0),
    Vector::new(0, 70, -9),
];

fn shaded_solids(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    match pc.args().line() {
        "built-in" => tumble(recorder, &art::CHEST, &art::CHEST_TEXTURES, 24),
        "packed" => {
            pc.files.create("A.PAK")?.write_items(&PACK, ..)?;
            let mut pack = Pack::open(&pc.files, "A.PAK")?;
            let solid = pack.load("CRATE")?;
            ["WALLS", "CRATE_TEXTURES"].into_iter().try_for_each(|name| {
                tumble(recorder, &solid, &pack.load::<Vec<Texture>>(name)?, 12)
            })
        }
        _ => every_size(recorder),
    }
}

#[inline(never)]
fn every_size(recorder: &mut Recorder) -> Result<(), Error> {
    let points = [(-1, 0), (-1, 3), (4, 3), (4, 0)].map(|(u, v)| Uv::new(u, v));
    let normals = [Vector::new(1, 0, 1), Vector::new(-3, 1, 1), Vector::new(0, 5, 1)];
    let paint = Paint::ramp(10, 200);
    let faces = [
        Face::new(&[0, 1, 2, 3], paint).with_texture(0, &points),
        Face::new(&[3, 2, 1, 0], paint).with_texture(0, &Uv::SQUARE),
        Face::new(&[4, 5, 6], paint).with_normals(&normals),
        Face::new(&[6, 5, 4], paint).with_normals(&CROSS[1..4]),
    ];
    let solid = Solid::new(&Mesh::new(&CROSS, &faces))?;
    for (width, height) in [(256, 256), (256, 2), (1, 256), (1, 1), (16, 128), (32, 32)] {
        let noise = |_| Index(recorder.random.bits() as u8);
        let texture = Texture::from_fn(Size::new(width, height), noise)?;
        let texture = if width == 32 { texture.repeated()? } else { texture };
        tumble(recorder, &solid, &[texture], 6)?;
    }
    Ok(())
}

/// The window ends on the last byte of a segment.
#[inline(never)]
fn tumble(
    recorder: &mut Recorder,
    solid: &Solid,
    textures: &[Texture],
    poses: usize,
) -> Result<(), Error> {
    const WINDOW: Rect = Rect::new(55, 196, 256, 256);
    let (mut bitmap, mut view, centre) = (whole_segment()?, View::new(), Point::new(170, 230));
    let camera = Camera { focal_length: 120, near: Fixed::ratio(1, 9), ..Camera::MODE_13H };
    let mut surface = bitmap.surface();
    surface.set_clip(WINDOW);
    for depth in [1500, 300, 150, 80, 50, 10].into_iter().cycle().take(poses) {
        let [yaw, pitch, roll] = array::from_fn(|_| Angle(recorder.random.bits() as u16));
        let rotation = Rotation::new(yaw, pitch, roll);
        view.look(&Object { solid, position: Vector::new(9, 4, -depth), rotation }, &camera);
        surface.clear(Index(0));
        surface.draw(&view.textured(textures), centre);
        recorder.record(&mut surface, WINDOW)?;
        for vertex in view.vertices(centre).flatten() {
            recorder.record_bytes(blit13::bytemuck::bytes_of(&vertex.at))?;
            recorder.record_bytes(&vertex.depth.to_bits().to_le_bytes())?;
        }
    }
    Ok(())
}
