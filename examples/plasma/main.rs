//! A plasma, whose rows the program works out for itself.
//!
//! With `-B` it plays a fixed script, and prints how long the slowest frame took.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

#[path = "../common/effect.rs"]
mod effect;
mod plasma;

use blit13::prelude::*;

blit13::entry!(start);

fn start(pc: &mut Pc) -> Result<(), Error> {
    let plasma = plasma::Plasma::new();
    effect::show(pc, &plasma::palette(), &mut |frame, number| plasma.draw(frame, number))
}
