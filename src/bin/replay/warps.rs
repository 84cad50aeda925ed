//! The ops in which each draw has a record of its own.

use blit13::far::Pod;
use blit13::prelude::*;

use crate::job::{Op, Places};
use crate::{Player, shifted};

#[inline(never)]
pub fn draw(player: &mut Player, surface: &mut Surface, bitmap: &Bitmap) -> Result<(), Error> {
    match player.job.op {
        Op::Scaled => {
            let sprite = Sprite::new(bitmap)?;
            each(player, |[width, height]: [u16; 2], at| {
                surface.draw(&sprite.scaled(Size::new(width, height)), at);
                Ok(())
            })
        }
        Op::Rotated => {
            let picture = Rotatable::new(bitmap)?;
            each(player, |[angle, low, high]: [u16; 3], at| {
                let zoom = Fixed::from_bits(i32::from(high) << 16 | i32::from(low));
                surface.draw(&picture.rotated(Angle(angle), zoom).centred(), at);
                Ok(())
            })
        }
        _ => {
            let texture = Texture::new(bitmap)?.repeated()?;
            each(player, |[a, b, c]: [[Point; 2]; 3], at| {
                let vertices = [a.into(), b.into(), c.into()];
                TexturedPolygon::new(&vertices, &texture).map(|polygon| surface.draw(&polygon, at))
            })
        }
    }
}

/// Reads the positions and their records, then runs each pass between the two marks.
#[inline(never)]
fn each<T: Pod>(
    player: &mut Player,
    mut draw: impl FnMut(T, Point) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut places = Places::default();
    let places = places.read(&mut player.file, player.job.draws)?;
    let records = player.file.read_array::<T>()?;
    player.passes(|shift| {
        places.iter().zip(&records).try_for_each(|(&at, record)| draw(record, shifted(at, shift)))
    })
}
