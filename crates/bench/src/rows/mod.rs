//! The topics.

mod arrays;
mod backdrop;
mod blend;
mod collision;
mod convert;
mod effects;
mod extras;
mod fixed;
mod frames;
mod gallery;
mod interop;
mod levels;
mod load;
mod making;
mod mixing;
mod palette;
mod pixels;
mod planar;
mod polygon;
mod shapes;
mod solid;
mod sprites;
mod surfaces;
mod tables;
mod tiles;

use blit13::prelude::*;

use crate::bench::Bench;

/// The name of a part of the library, and what adds the rows about it.
pub type Topic = (&'static str, fn(&mut Bench, &mut Pc) -> Result<(), Error>);

/// Those of `BENCH.EXE`. It has less code, so any topic that holds whole screens of art goes here.
pub const FIRST: &[Topic] = &[
    ("sprites", sprites::rows),
    ("hi-colour sprites", sprites::hi_colour_rows),
    ("backdrops", backdrop::rows),
    ("frames", frames::rows),
    ("collisions", collision::rows),
    ("blends", blend::rows),
    ("tables", tables::rows),
    ("loading", load::rows),
    ("far arrays", arrays::far),
    ("embedded-graphics alone", interop::idle_rows),
];

/// Those of `BENCH2.EXE`.
pub const SECOND: &[Topic] = &[
    ("pixels", pixels::rows),
    ("shapes", shapes::rows::<Index>),
    ("hi-colour shapes", shapes::rows::<Rgb565>),
    ("masked sprites", sprites::masked_rows),
    ("variants", extras::rows),
    ("fonts", load::font_rows),
    ("tiles", tiles::rows),
    ("polygons", polygon::rows),
    ("solids", solid::rows),
    ("palette", palette::rows),
    ("conversions", convert::rows),
    ("near copies", arrays::near),
    ("fixed point", fixed::rows),
    ("embedded-graphics", interop::rows),
    ("hi-colour embedded-graphics", interop::hi_colour_rows),
];

/// Those of `BENCH3.EXE`.
pub const THIRD: &[Topic] = &[
    ("styles", effects::style_rows),
    ("textures", effects::texture_rows),
    ("small textures", effects::placed_rows),
    ("mixing", mixing::rows),
    ("levels", levels::rows),
    ("smooth and textured solids", solid::fill_rows),
    ("placed smooth and textured solids", solid::placed_fill_rows),
    ("paragraphs", extras::paragraph_rows),
];

/// Those of `BENCH4.EXE`.
pub const FOURTH: &[Topic] = &[
    ("computed pixels", pixels::computed_rows),
    ("large bitmaps", surfaces::large_rows),
    ("Mode X", planar::rows),
    ("VESA", surfaces::vesa_rows),
];

/// Those of `BENCH5.EXE`.
pub const FIFTH: &[Topic] =
    &[("loading every kind", making::load_rows), ("making", making::make_rows)];
