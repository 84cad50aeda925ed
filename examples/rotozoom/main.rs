//! A texture that turns and zooms over the whole screen.
//!
//! With `-B` it plays a fixed script, and prints how long the slowest frame took.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

#[path = "../common/effect.rs"]
mod effect;
#[path = "../common/ramps.rs"]
mod ramps;
mod rotozoom;

use blit13::prelude::*;

blit13::entry!(start);

fn start(pc: &mut Pc) -> Result<(), Error> {
    let rotozoom = rotozoom::Rotozoom::new()?;
    effect::show(pc, &ramps::palette(), &mut |frame, number| rotozoom.draw(frame, number))
}
