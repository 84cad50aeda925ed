//! Draws the largest model that can be converted, built in and from a stored pack.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13::solid::{MAX_FACES, View};
use blit13_emulator_tests::Recorder;

blit13::include_art!(mod art { LARGEST = "../art/largest.obj" });
blit13::include_far_array!(static PACK: FarArray<u8> = "../../../art/VERSION2.PAK");

blit13::entry!(largest_solid);

fn largest_solid(pc: &mut Pc) -> Result<(), Error> {
    pc.files.create("A.PAK")?.write_items(&PACK, ..)?;
    let loaded: Solid = Pack::open(&pc.files, "A.PAK")?.load("LARGEST")?;
    let (mut recorder, mut picture) = (Recorder::new(pc)?, Bitmap::new(Size::new(320, 200))?);
    let (mut surface, camera) = (picture.surface(), Camera::MODE_13H);
    let rotation = Rotation::new(Angle::degrees(30), Angle::degrees(-50), Angle(0));
    for solid in [&art::LARGEST, &loaded.clone()] {
        if solid.face_count() != MAX_FACES {
            return Err(Error::new("The model is not the largest."));
        }
        let mut view = View::new();
        for depth in [150, 30] {
            view.look(&Object { solid, position: Vector::new(0, 0, -depth), rotation }, &camera);
            surface.clear(Index(0));
            surface.draw(&view, camera.centre);
            recorder.record(&mut surface, Rect::new(0, 0, 320, 200))?;
            surface.draw(&view.wireframe(Index(15), Index(0)), camera.centre);
            recorder.record(&mut surface, Rect::new(0, 0, 320, 200))?;
        }
    }
    Ok(())
}
