//! A textured OBJ model with a smooth lock. It turns, and comes close enough to fill the screen.
//!
//! With `-B` it plays a fixed script, and prints how long the slowest frame took.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

mod chest;
#[path = "../common/effect.rs"]
mod effect;

use blit13::prelude::*;

blit13::include_art!(mod art {
    CHEST = "examples/chest/chest.obj" { size: 100, lights: 6 },
    NIGHT = colour("#101828"),
});
blit13::entry!(start);

fn start(pc: &mut Pc) -> Result<(), Error> {
    effect::show(pc, &art::PALETTE, &mut |frame, number| {
        frame.clear(art::NIGHT);
        chest::draw(frame, &art::CHEST, &art::CHEST_TEXTURES, number);
    })
}
