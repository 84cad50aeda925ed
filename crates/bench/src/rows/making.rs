//! What a program does once for each piece of art: loading every kind of item, and making the other forms.
//! The textbook has none of them.

use alloc::vec::Vec;

use blit13::art::{Load, SheetFont};
use blit13::level::Tileset;
use blit13::pc::Files;
use blit13::pc::sound::{Module, Music, Sound};
use blit13::prelude::*;

use super::gallery;
use super::load::PATH;
use super::solid::meshes;
use crate::bench::Bench;
use crate::sweep::SIZES;

blit13::include_far_array! {
    static EVERY_KIND: FarArray<u8> = "../../../../tests/art/EVERY.PAK";
}

/// Adds the rows of a stored pack. Each load includes the search for its item, from the one before.
pub fn load_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let mut file = pc.files.create(PATH)?;
    file.write_items(&EVERY_KIND, ..)?;
    file.close()?;
    each_kind(bench, &pc.files).and(pc.files.delete(PATH))
}

fn each_kind(bench: &mut Bench, files: &Files) -> Result<(), Error> {
    type Loader = fn(&mut Pack, &str) -> Result<(), Error>;
    fn load<T: Load>(pack: &mut Pack, item: &str) -> Result<(), Error> {
        pack.load::<T>(item).map(drop)
    }
    let mut pack = Pack::open(files, PATH)?;
    // Otherwise the program would end by saying that the screen never had the pack's colours.
    load::<Palette>(&mut pack, "PALETTE")?;
    let kinds: [(_, _, Loader); _] = [
        ("palette", "PALETTE", load::<Palette>),
        ("frames", "GEMS", load::<Vec<Sprite>>),
        ("animation", "GEMS_ANIMATION", load::<Animation>),
        ("rle565", "WORDS", load::<Rle<Rgb565>>),
        ("masked", "MASKED", load::<Masked>),
        ("masked16", "MASKED16", load::<Masked16>),
        ("font", "FONT", load::<SheetFont>),
        ("solid", "WEDGE", load::<Solid>),
        ("textured-solid", "CRATE", load::<Solid>),
        ("textures", "CRATE_TEXTURES", load::<Vec<Texture>>),
        ("level", "HOUSE_HALL", load::<Level>),
        ("sound", "CHIRP", load::<Sound>),
        ("module", "LANTERN", load::<Module>),
        ("music", "STEPS", load::<Music>),
    ];
    kinds.into_iter().try_for_each(|(kind, item, load)| {
        bench.time_making(format_args!("load/pack-{kind}"), &mut || load(&mut pack, item))
    })
}

/// Adds the rows of what is made from pixels or from a mesh.
pub fn make_rows(bench: &mut Bench, _: &mut Pc) -> Result<(), Error> {
    for size @ Size { width, height } in SIZES {
        let picture = &gallery::picture::<Index>(&mut bench.random, size)?;
        let words = &gallery::picture::<Rgb565>(&mut bench.random, size)?;
        let mut add = |what: &str, make: &mut dyn FnMut() -> Result<(), Error>| {
            bench.time_making(format_args!("make/{what}/{width}x{height}"), make)
        };
        add("bitmap", &mut || Bitmap::from_fn(size, |at| Index(at.x as u8)).map(drop))?;
        add("flipped565", &mut || words.flipped(Flip::Horizontal).map(drop))?;
        add("masked", &mut || Masked::new(picture, picture).map(drop))?;
        add("masked16", &mut || Masked16::from_fn(size, |at| Some(at.x as u8)).map(drop))?;
        add("rotatable", &mut || Rotatable::new(picture).map(drop))?;
        let tiles = picture.part(Rect::at(Point::ZERO, Size::new(width & !7, height & !7)));
        add("tileset", &mut || Tileset::new(tiles, Size::new(8, 8)).map(drop))?;
        if width.is_power_of_two() {
            add("texture", &mut || Texture::new(picture).map(drop))?;
        }
    }
    [("gem", meshes::GEM), ("letter", meshes::LETTER)].iter().try_for_each(|(name, mesh)| {
        bench.time_making(format_args!("make/solid/{name}"), &mut || Solid::new(mesh).map(drop))
    })
}
