//! Draws a model from a stored pack.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13_emulator_tests::Recorder;

blit13::entry!(packed_solid);

fn packed_solid(pc: &mut Pc) -> Result<(), Error> {
    pc.files.create("A.PAK")?.write(include_bytes!("../../../art/VERSION1.PAK"))?;
    let solid = &Pack::open(&pc.files, "A.PAK")?.load("WEDGE")?;
    let mut picture = Bitmap::new(Size::new(320, 200))?;
    let object = Object { solid, position: Vector::new(0, -20, -70), rotation: Rotation::NONE };
    picture.surface().solid(&object, &Camera::MODE_13H);
    Recorder::new(pc)?.record(&mut picture.surface(), Rect::new(0, 100, 320, 200))
}
