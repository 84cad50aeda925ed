//! The tunnel.

use blit13::prelude::*;

use super::ramps::shade;

const SIZE: Size = Size::new(320, 200);

pub struct Tunnel {
    wall: Texture,
    /// The texel that each pixel sees: its column is the way round, and its row the depth.
    table: FarArray<u16>,
}

impl Tunnel {
    pub fn new() -> Result<Self, Error> {
        let wall = Texture::from_fn(Size::new(256, 256), panel)?;
        let mut table = FarArray::new(SIZE.area() as usize)?;
        // Each quarter of the screen mirrors the others.
        for (x, y) in (0..100).flat_map(|y| (0..160).map(move |x| (x, y))) {
            let (across, down) = (Fixed::ratio(x * 2 + 1, 4), Fixed::ratio(y * 2 + 1, 4) * 6 / 5);
            let radius = (across * across + down * down).sqrt();
            let depth = i32::from((Fixed::new(2000) / radius).floor());
            let round = i32::from(Angle::atan2(down, across).0 >> 8);
            for (x, y, round) in [
                (160 + x, 100 + y, round),
                (159 - x, 100 + y, 127 - round),
                (159 - x, 99 - y, 128 + round),
                (160 + x, 99 - y, 255 - round),
            ] {
                table.set(y as usize * 320 + x as usize, wall.offset(round, depth));
            }
        }
        Ok(Self { wall, table })
    }

    pub fn draw(&self, surface: &mut Surface, frame: u16) {
        let roll = ((Angle(110) * frame).sin() * 100).round();
        let shift = self.wall.offset(roll.into(), frame.into());
        surface.draw(&self.wall.looked_up(&self.table, SIZE.width, shift), Point::ZERO);
    }
}

/// Rings of bevelled panels, and a ring of lamps after every third.
fn panel(at: Point) -> Index {
    let (ring, along) = (at.y / 16, at.y % 16);
    let round = (at.x + ring * 8) % 16;
    let inset = along.min(15 - along).min(round.min(15 - round));
    if ring % 4 == 3 {
        shade(2, inset * inset * 2 / 3 + 2)
    } else {
        shade(4 + ring / 4 % 4 % 3, 4 + inset.min(3) * 4 + along / 3)
    }
}
