//! The rotozoomer.

use blit13::prelude::*;
use blit13::texture::Mapping;

use super::ramps::shade;

pub struct Rotozoom(Texture);

impl Rotozoom {
    /// A texture of 256x256 wraps for nothing, so it is the fastest kind.
    pub fn new() -> Result<Self, Error> {
        Texture::from_fn(Size::new(256, 256), gem).map(Self)
    }

    pub fn draw(&self, surface: &mut Surface, frame: u16) {
        let (turn, swell) = (Angle(120) * frame, Angle(190) * frame);
        let zoom = Fixed::ratio(5, 4) + swell.sin() * Fixed::ratio(4, 5);
        let drift = [turn.sin() * 200, swell.cos() * 90];
        let mapping = Mapping::turned(turn, zoom, Point::new(160, 100)).moved(drift);
        surface.draw(&self.0.mapped(Size::new(320, 200), mapping), Point::ZERO);
    }
}

/// Cut stones of 32x32 in a dark setting, lit from the top left.
fn gem(at: Point) -> Index {
    let (x, y) = (at.x % 32 * 2 - 31, at.y % 32 * 2 - 31);
    let hue = 1 + (at.x / 32 + at.y / 32 * 3) % 8 % 6;
    match x.abs() + y.abs() {
        0..16 => shade(hue, 23 - (x + y) / 4),
        16..32 => shade(hue, 17 - x.signum() * 3 - y.signum() * 5),
        32..36 => shade(0, 1),
        far => shade(0, (far - 24) / 3),
    }
}
