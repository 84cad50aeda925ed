//! Polygons and solids.

use blit13::prelude::*;

use crate::bench::Bench;

/// Adds the rows.
pub fn rows(_bench: &mut Bench, _pc: &mut Pc) -> Result<(), Error> {
    Ok(())
}
