//! Blends and layers against plain arithmetic.

pub mod channels;
mod tables;

use blit13::prelude::*;
use channels::{all_blends, check_every_pair, plain};

use crate::picture::{Picture, Trial, pick, sprite_size};

pub const BLENDS: [Blend; 6] = [
    Blend::Opaque,
    Blend::Add,
    Blend::Subtract,
    Blend::Average,
    Blend::Alpha(9),
    Blend::Alpha(255),
];

/// A blend, with or without the key, as a function of the pixel under and the pixel over.
pub fn combine(blend: Blend, is_keyed: bool) -> impl Fn(Rgb565, Rgb565) -> Rgb565 {
    move |under, over| {
        if is_keyed && over == Rgb565::KEY { under } else { plain(blend, under, over) }
    }
}

#[test]
fn every_pair_of_channel_values_blends_as_plain_arithmetic() {
    let registers = 5 * 2 * (32 * 32 + 64 * 64 + 32 * 32);
    for blend in all_blends() {
        for is_keyed in [false, true] {
            assert_eq!(check_every_pair(blend, is_keyed), Ok([registers, 0]), "{blend:?}");
        }
    }
}

#[test]
fn blends_are_clipped_with_and_without_the_key() {
    Trial::<Rgb565>::each(96, |trial| {
        let size = sprite_size(&mut trial.random);
        let (picture, blend) =
            (Picture::sprite(&mut trial.random, size), pick(&mut trial.random, &BLENDS));
        let bitmap = picture.to_bitmap();
        trial.draw_and_check(&bitmap.blended(blend), &picture, combine(blend, false));
        let area = Rect::new(1, 1, 34, 20);
        let part = bitmap.part(area).blended(blend).keyed();
        trial.draw_and_check_part(&part, &picture.part(area), combine(blend, true));
    });
}

#[test]
fn a_picture_larger_than_a_segment_blends() {
    Trial::<Rgb565>::each(2, |trial| {
        let picture = Picture::sprite(&mut trial.random, Size::new(301, 170));
        let bitmap = picture.to_bitmap();
        trial.draw_and_check(&bitmap.blended(Blend::Add), &picture, combine(Blend::Add, false));
    });
}

#[test]
fn layers_are_drawn_from_the_bottom_up() {
    Trial::<Rgb565>::each(34, |trial| {
        let size = Size::new(40, 30);
        let picture = Picture::sprite(&mut trial.random, size);
        let (bitmap, corner) = (picture.to_bitmap(), Point::new(7, -3));
        let stack = BLENDS.map(|blend| {
            let Point { x, y } = trial.place(size);
            let at = Point::new(x.clamp(-32_000, 32_000), y.clamp(-32_000, 32_000));
            trial.expect_picture(&picture, at + corner, combine(blend, true));
            bitmap.blended(blend).keyed().at(at)
        });
        trial.surface().draw(&Layers(&stack), corner);
        trial.surface().draw(&Layers(&[]), corner);
        trial.check();
    });
}
