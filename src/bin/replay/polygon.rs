//! The polygon op.

use blit13::prelude::*;

use crate::job::Places;
use crate::{Player, shifted};

const COLOUR: Index = Index(77);

#[inline(never)]
pub fn draw(player: &mut Player, surface: &mut Surface<Index>) -> Result<(), Error> {
    let mut vertices = Places::default();
    let vertices = vertices.read(&mut player.file, player.job.size.height)?;
    player.timed(|places, shift| {
        places.iter().try_for_each(|&at| surface.polygon(vertices, shifted(at, shift), COLOUR))
    })
}
