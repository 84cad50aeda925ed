//! The polygon op.

use blit13::prelude::*;
use blit13::shape::polygon::MAX_VERTICES;

use crate::job::Places;
use crate::{Player, shifted};

const COLOUR: Index = Index(77);

#[inline(never)]
pub fn draw(player: &mut Player, surface: &mut Surface<Index>) -> Result<(), Error> {
    let mut vertices = [Point::ZERO; MAX_VERTICES];
    let count = read(player, &mut vertices)?;
    let vertices = &vertices[..count];
    player.timed(|places, shift| {
        places.iter().try_for_each(|&at| surface.polygon(vertices, shifted(at, shift), COLOUR))
    })
}

/// Reads the vertices and counts them. The stack has no room for two whole lists while drawing.
#[inline(never)]
fn read(player: &mut Player, vertices: &mut [Point; MAX_VERTICES]) -> Result<usize, Error> {
    let mut places = Places::default();
    let places = places.read(&mut player.file, player.job.size.height)?;
    Polygon::new(places, COLOUR)?;
    vertices[..places.len()].copy_from_slice(places);
    Ok(places.len())
}
