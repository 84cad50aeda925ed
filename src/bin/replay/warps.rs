//! The ops in which each draw has a record of its own.

use alloc::vec::Vec;

use blit13::far::Pod;
use blit13::prelude::*;

use crate::job::{Op, Places};
use crate::{Player, shifted};

#[inline(never)]
pub fn draw(player: &mut Player, surface: &mut Surface, bitmap: &Bitmap) -> Result<(), Error> {
    match player.job.op {
        Op::Scaled => {
            let sprite = Sprite::new(bitmap)?;
            each(
                player,
                |[width, height]: [u16; 2]| Size::new(width, height),
                |&size, at| {
                    surface.draw(&sprite.scaled(size), at);
                    Ok(())
                },
            )
        }
        Op::Rotated => {
            let picture = Rotatable::new(bitmap)?;
            let read = |[angle, low, high]: [u16; 3]| {
                (Angle(angle), Fixed::from_bits(i32::from(high) << 16 | i32::from(low)))
            };
            each(player, read, |&(angle, zoom), at| {
                surface.draw(&picture.rotated(angle, zoom).centred(), at);
                Ok(())
            })
        }
        _ => {
            let texture = Texture::new(bitmap)?.repeated()?;
            let read = |vertices: [[Point; 2]; 3]| vertices.map(<(Point, Point)>::from);
            each(player, read, |vertices, at| {
                TexturedPolygon::new(vertices, &texture).map(|polygon| surface.draw(&polygon, at))
            })
        }
    }
}

/// Reads the positions and their records, then runs each pass between the two marks.
#[inline(never)]
fn each<R: Pod, T>(
    player: &mut Player,
    read: impl Fn(R) -> T,
    mut draw: impl FnMut(&T, Point) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut places = Places::default();
    let places = places.read(&mut player.file, player.job.draws)?;
    let records = player.file.read_array::<R>()?;
    let draws: Vec<_> = places.iter().copied().zip(records.iter().map(read)).collect();
    player
        .passes(|shift| draws.iter().try_for_each(|(at, record)| draw(record, shifted(*at, shift))))
}
