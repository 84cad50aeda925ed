//! Scaling, rotation, textures and shading, against their rules worked out for each pixel.

mod polygons;
mod styles;
mod surfaces;
mod textures;

use blit13::prelude::*;

use crate::picture::{Picture, pick};

fn any_map(random: &mut Random) -> ColourMap {
    ColourMap::from_fn(|_| Index(random.bits() as u8))
}

/// Noise or stretches of the key, in any size that a texture can have.
fn any_texture(random: &mut Random) -> (Picture<Index>, Texture) {
    let mut side = || pick(random, &[1, 2, 8, 32, 64, 64, 128, 256, 256]);
    let size = Size::new(side(), side());
    let picture = Picture::sprite(random, size);
    let texture = Texture::new(&picture.to_bitmap()).unwrap();
    (picture, texture)
}

fn wrapped(picture: &Picture<Index>, column: i32, row: i32) -> Index {
    let Size { width, height } = picture.size;
    picture.get(column.rem_euclid(width.into()), row.rem_euclid(height.into())).unwrap()
}

fn real(value: Fixed) -> f64 {
    f64::from(value.to_bits()) / 65536.0
}

/// Each column and row that holds a point within some slack of a place.
fn around([u, v]: [f64; 2], slack: f64) -> impl Iterator<Item = (i32, i32)> {
    let range = move |it: f64| (it - slack).floor() as i32..=(it + slack).floor() as i32;
    range(u).flat_map(move |column| range(v).map(move |row| (column, row)))
}
