//! A walk round a hall, with textured walls and scaled sprites.
//!
//! With `-B` it plays a fixed script, and prints how long the slowest frame took.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

#[path = "../common/effect.rs"]
mod effect;
#[path = "../common/ramps.rs"]
mod ramps;
mod raycaster;

use blit13::prelude::*;

blit13::entry!(start);

fn start(pc: &mut Pc) -> Result<(), Error> {
    let raycaster = raycaster::Raycaster::new()?;
    effect::show(pc, &ramps::palette(), &mut |frame, number| raycaster.draw(frame, number))
}
