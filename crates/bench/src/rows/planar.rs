//! Mode X, which the textbook lacks: the [gallery](super::gallery), and the draws that are made for it.

use blit13::pc::mode_x::Height;
use blit13::prelude::*;

use super::{gallery, surfaces};
use crate::bench::Bench;
use crate::samples::Placement;
use crate::sweep::SIZES;

pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    for size in SIZES {
        let picture = &gallery::picture(&mut bench.random, size)?;
        let sprite = &Sprite::new(picture)?;
        placed(
            bench,
            &mut pc.video.mode13h_direct(&Palette::VGA)?.surface(),
            sprite,
            "sprite",
            "mode-13h",
        );
        let mut screen = pc.video.mode_x(Height::Rows200, &Palette::VGA)?;
        let (kept, frame) = (&screen.keep(picture)?, &mut screen.frame());
        placed(bench, frame, &PlanarSprite::new(sprite)?, "planar-sprite", "mode-x");
        let places = Placement::Inside.places(&mut bench.random, size, frame.bounds().size());
        let name = format_args!("kept/{}x{}/aligned/mode-x", size.width, size.height);
        bench.time_alone(name, &places.map(|it| Point::new(it.x & !3, it.y)), &mut |at| {
            frame.draw(kept, at)
        });
    }
    let mut screen = pc.video.mode_x(Height::Rows200, &Palette::VGA)?;
    surfaces::rows(bench, &mut screen.frame(), "mode-x", &surfaces::INDEXED)
}

/// The places depend only on the size, so that the modes can be compared.
fn placed(bench: &mut Bench, surface: &mut Surface, shape: &impl Draw, call: &str, mode: &str) {
    let size @ Size { width, height } = shape.bounds(Point::ZERO).size();
    for placement in [Placement::Inside, Placement::Corner, Placement::Outside] {
        let places = placement.places(&mut Random::new(size.area()), size, surface.bounds().size());
        let name = format_args!("{call}/{width}x{height}/{}/{mode}", placement.name());
        bench.time_alone(name, &places, &mut |at| surface.draw(shape, at));
    }
}
