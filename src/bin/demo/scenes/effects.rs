//! Scaling, rotation, and the effects of the examples.

#[path = "../../../../examples/plasma/plasma.rs"]
mod plasma;
#[path = "../../../../examples/common/ramps.rs"]
mod ramps;
#[path = "../../../../examples/raycaster/raycaster.rs"]
mod raycaster;
#[path = "../../../../examples/rotozoom/rotozoom.rs"]
mod rotozoom;
#[path = "../../../../examples/tunnel/tunnel.rs"]
mod tunnel;

use blit13::pc::Video;
use blit13::prelude::*;

use super::Scene;
use crate::art::{self, Ramp};
use crate::show::{Show, wander};

pub const SCENES: &[Scene] = &[
    Scene { name: "styles", title: "Rotated, scaled, mirrored, recoloured", play: styles },
    Scene { name: "rotozoom", title: "A rotozoomer", play: rotozoom },
    Scene { name: "tunnel", title: "A texture seen through a table", play: tunnel },
    Scene { name: "raycaster", title: "Textured columns and scaled sprites", play: raycaster },
    Scene { name: "plasma", title: "A plasma from a closure", play: plasma },
];

fn styles(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let moon = &art::MOONS[0];
    let turning = Rotatable::from_sprite(moon)?;
    let other_hues =
        ColourMap::from_fn(|Index(index)| Index((index / 16 + 3) % 9 * 16 + index % 16));
    show.play(video, &mut |stage, frame| {
        art::wallpaper(stage)?;
        let (turn, place) =
            (Angle(300) * frame, |number| wander(number, frame, Point::new(130, 70)));
        let zoom = Fixed::ratio(3, 2) + turn.sin();
        stage.draw(&art::RING.zoomed(zoom), place(0));
        stage.draw(&turning.rotated(turn, Fixed::new(3) - zoom), place(1));
        stage.draw(&moon.in_colour(Ramp::Navy.shade(1)), place(2) + Point::new(5, 5));
        stage.draw(moon, place(2));
        stage.draw(&moon.mirrored(Flip::Horizontal).through(&other_hues), place(3));
        Ok(())
    })
}

fn rotozoom(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let effect = rotozoom::Rotozoom::new()?;
    show.effect(video, &ramps::palette(), &|stage, frame| effect.draw(stage, frame))
}

fn tunnel(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let effect = tunnel::Tunnel::new()?;
    show.effect(video, &ramps::palette(), &|stage, frame| effect.draw(stage, frame))
}

fn raycaster(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let effect = raycaster::Raycaster::new()?;
    show.effect(video, &ramps::palette(), &|stage, frame| effect.draw(stage, frame))
}

fn plasma(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let effect = plasma::Plasma::new();
    show.effect(video, &plasma::palette(), &|stage, frame| effect.draw(stage, frame))
}
