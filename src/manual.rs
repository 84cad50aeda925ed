//! The pages of the manual that have Rust, so that each block is a doctest. Paths to art are from the
//! repository's root. `tests/host/manual.rs` fails if a page is left out.

#[doc = include_str!("../docs/art.md")]
mod art {}
#[doc = include_str!("../docs/art-files.md")]
mod art_files {}
#[doc = include_str!("../docs/devices.md")]
mod devices {}
#[doc = include_str!("../docs/effects.md")]
mod effects {}
#[doc = include_str!("../docs/far-arrays.md")]
mod far_arrays {}
#[doc = include_str!("../docs/hi-colour.md")]
mod hi_colour {}
#[doc = include_str!("../docs/levels.md")]
mod levels {}
#[doc = include_str!("../docs/mode-x.md")]
mod mode_x {}
#[doc = include_str!("../docs/packs.md")]
mod packs {}
#[doc = include_str!("../docs/sound.md")]
mod sound {}
#[doc = include_str!("../docs/sprites.md")]
mod sprites {}
#[doc = include_str!("../docs/testing.md")]
mod testing {}
#[doc = include_str!("../docs/text.md")]
mod text {}
#[doc = include_str!("../docs/vector-objects.md")]
mod vector_objects {}
