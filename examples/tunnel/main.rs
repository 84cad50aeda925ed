//! A flight down a tunnel: a texture seen through a table.
//!
//! With `-B` it plays a fixed script, and prints how long the slowest frame took.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

#[path = "../common/effect.rs"]
mod effect;
#[path = "../common/ramps.rs"]
mod ramps;
mod tunnel;

use blit13::prelude::*;

blit13::entry!(start);

fn start(pc: &mut Pc) -> Result<(), Error> {
    let tunnel = tunnel::Tunnel::new()?;
    effect::show(pc, &ramps::palette(), &mut |frame, number| tunnel.draw(frame, number))
}
