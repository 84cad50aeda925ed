//! Solids: their order against a z-buffer, their styles, and bad meshes.

mod building;
mod fills;
#[path = "../../../src/bin/demo/scenes/solids/meshes.rs"]
pub mod meshes;
mod order;
mod sign;
mod styles;
mod z_buffer;

use blit13::prelude::*;

use crate::picture::Picture;

const SCREEN: Size = Size::new(320, 200);

/// What some drawing leaves on a screen of zeros.
fn picture<P: Pixel + std::fmt::Debug>(draw: impl FnOnce(&mut Surface<P>)) -> Picture<P> {
    let mut bitmap = Bitmap::new(SCREEN).unwrap();
    draw(&mut bitmap.surface());
    Picture::of(&mut bitmap.surface())
}
