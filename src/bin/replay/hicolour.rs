//! The RGB565 ops.

use blit13::prelude::*;

use crate::Player;

pub fn draw(_player: &mut Player, _surface: &mut Surface<Rgb565>) -> Result<(), Error> {
    Err(Error::new("JOB.BIN has an unknown op."))
}
