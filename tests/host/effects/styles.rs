//! Pictures mirrored, recoloured, scaled and rotated.

use std::f64::consts::TAU;

use blit13::prelude::*;
use blit13::style::Styled;

use super::{any_map, around, real};
use crate::picture::{Picture, Trial, keyed, pick, sprite_size};

const FLIPS: [Option<Flip>; 4] =
    [None, Some(Flip::Horizontal), Some(Flip::Vertical), Some(Flip::Both)];

/// What a style should show. Places count from the point that it is drawn at.
struct Look<'a> {
    picture: &'a Picture<Index>,
    /// Of the picture as it is mirrored.
    corner: Point,
    flips: [bool; 2],
    is_keyed: bool,
    map: ColourMap,
}

impl Look<'_> {
    /// What becomes of a pixel, given a column and a row of the picture as it is mirrored.
    fn over(&self, under: Index, column: i32, row: i32) -> Index {
        let [width, height] = self.sides();
        let x = if self.flips[0] { width - 1 - column } else { column };
        let y = if self.flips[1] { height - 1 - row } else { row };
        let shown = self.picture.get(x, y).filter(|pixel| pixel.0 != 0 || !self.is_keyed);
        shown.map_or(under, |pixel| self.map.0[usize::from(pixel.0)])
    }

    fn sides(&self) -> [i32; 2] {
        [self.picture.size.width, self.picture.size.height].map(i32::from)
    }
}

/// Tries each kind of picture, with some flip and some ink.
fn each_style(count: u32, mut test: impl FnMut(&mut Trial<Index>, Styled, &Look)) {
    Trial::<Index>::each(count, |trial| {
        let random = &mut trial.random;
        let size = if random.below(40) == 0 { Size::new(300, 230) } else { sprite_size(random) };
        let (picture, map) = (&Picture::sprite(random, size), any_map(random));
        let hot_spot = Point::new(random.between(-9..30), random.between(-9..30));
        let bitmap = picture.to_bitmap();
        let sprite = Sprite::with_budget(&bitmap, pick(random, &[size.area() + 64, 200_000]));
        let sprite = sprite.unwrap().with_hot_spot(hot_spot);
        let (runs, rotatable) =
            (Rle::new(&bitmap).unwrap(), Rotatable::from_sprite(&sprite).unwrap());
        let kinds = [
            (sprite.styled(), Some(hot_spot), true),
            (rotatable.styled(), Some(hot_spot), true),
            (runs.styled(), None, true),
            (bitmap.keyed().styled(), None, true),
            (bitmap.styled(), None, false),
        ];
        for (styled, hot_spot, is_keyed) in kinds {
            let turn = trial.random.below(4);
            let (flips, styled) =
                ([turn & 1 != 0, turn & 2 != 0], styled.mirrored(FLIPS[turn as usize]));
            let side =
                |hot: i16, length: u16, flip| if flip { hot + 1 - length as i16 } else { -hot };
            let corner = hot_spot.map_or(Point::ZERO, |Point { x, y }| {
                Point::new(side(x, size.width, flips[0]), side(y, size.height, flips[1]))
            });
            let (styled, map) = match trial.random.below(4) {
                0 => (styled.in_colour(map.0[0]), ColourMap::flat(map.0[0])),
                1 => (styled.through(&map), map),
                _ => (styled, ColourMap::IDENTITY),
            };
            test(trial, styled, &Look { picture, corner, flips, is_keyed, map });
        }
    });
}

#[test]
fn mirrored_and_recoloured_pictures_are_exact() {
    each_style(200, |trial, styled, look| {
        let at = trial.place(look.picture.size);
        trial.surface().draw(&styled, at);
        let [left, top] = [(at.x, look.corner.x), (at.y, look.corner.y)]
            .map(|(at, corner)| i32::from(at) + i32::from(corner));
        trial.expect(|x, y, under| look.over(under, x - left, y - top));
        trial.check();
    });
}

#[test]
fn a_mirrored_sprite_lands_where_its_flipped_copy_does() {
    let picture = Picture::sprite(&mut Random::new(3), Size::new(13, 7));
    let sprite = Sprite::new(&picture.to_bitmap()).unwrap().with_hot_spot(Point::new(2, 6));
    for flip in FLIPS.into_iter().flatten() {
        let (copy, mirrored) = (sprite.flipped(flip).unwrap(), sprite.mirrored(flip));
        let [by_copy, by_style] = [&copy as &dyn Draw, &mirrored].map(|shape| {
            let mut bitmap = Bitmap::new(Size::new(40, 40)).unwrap();
            bitmap.surface().draw(shape, Point::new(20, 20));
            (Picture::of(&mut bitmap.surface()), shape.bounds(Point::ZERO))
        });
        assert_eq!(by_style, by_copy);
    }
}

#[test]
fn a_scaled_picture_gives_each_pixel_what_is_under_its_centre() {
    each_style(200, |trial, styled, look| {
        let mut side = || match trial.random.below(8) {
            0 => pick(&mut trial.random, &[0, 1, 321, 2000, 32_767, 32_768, u16::MAX]),
            _ => trial.random.below(120),
        };
        let size = Size::new(side(), side());
        let (scaled, [width, height]) = (styled.scaled(size), look.sides());
        let at = trial.place(Size::new(size.width.min(3000), size.height.min(3000)));
        trial.surface().draw(&scaled, at);

        // A centre that falls between two pixels takes the later one of the picture as it is stored.
        let sample = |place: i32, at: i16, axis: usize, length: u16, pixels: i32| {
            let (length, corner) = (i32::from(length), [look.corner.x, look.corner.y][axis]);
            let place = place - i32::from(at) - i32::from(corner) * length / pixels.max(1);
            let stored = |place: i32| (place * 2 + 1) * pixels / (length * 2);
            ((0..length).contains(&place) && length < 32_768).then(|| match look.flips[axis] {
                true => pixels - 1 - stored(length - 1 - place),
                false => stored(place),
            })
        };
        trial.expect(|x, y, under| {
            let place =
                sample(x, at.x, 0, size.width, width).zip(sample(y, at.y, 1, size.height, height));
            place.map_or(under, |(column, row)| look.over(under, column, row))
        });
        trial.check();
    });
}

#[test]
fn a_zoom_is_the_nearest_size() {
    let bitmap = Bitmap::<Index>::new(Size::new(10, 5)).unwrap();
    let size = |zoom| bitmap.zoomed(zoom).bounds(Point::ZERO).size();
    assert_eq!(size(Fixed::ratio(7, 4)), Size::new(18, 9));
    for zoom in [Fixed::ZERO, Fixed::new(-2), Fixed::new(i16::MAX)] {
        assert_eq!(size(zoom).area(), 0);
    }
}

#[test]
fn a_rotated_picture_gives_each_pixel_what_is_near_its_centre() {
    each_style(200, |trial, styled, look| {
        let angle = Angle(trial.random.bits() as u16 & pick(&mut trial.random, &[0xC000, !0, !0]));
        let zoom = match trial.random.below(8) {
            0 => Fixed::new(pick(&mut trial.random, &[1, -1, 9, 30])),
            _ => Fixed::ratio(trial.random.between(30..300), 100),
        };
        let (rotated, at) = (styled.rotated(angle, zoom), trial.place(Size::new(9, 9)));
        let [width, height] = look.sides().map(f64::from);
        let (rotated, pivot) = match trial.random.below(2) {
            0 => (rotated.centred(), [width / 2.0, height / 2.0]),
            _ => (rotated, [-look.corner.x, -look.corner.y].map(f64::from)),
        };
        trial.surface().draw(&rotated, at);

        let ((sin, cos), zoom) = ((f64::from(angle.0) * TAU / 65536.0).sin_cos(), real(zoom));
        let (bounds, slack) =
            (rotated.bounds(at), 0.2 + (width + height) / 3000.0 + 0.1 / zoom.abs());
        trial.allow(|x, y, under, found| {
            let (dx, dy) =
                (f64::from(x - i32::from(at.x)) + 0.5, f64::from(y - i32::from(at.y)) + 0.5);
            let place =
                [pivot[0] + (dx * cos + dy * sin) / zoom, pivot[1] + (dy * cos - dx * sin) / zoom];
            around(place, slack).any(|(column, row)| look.over(under, column, row) == found)
                && (found == under || bounds.contains(Point::new(x as i16, y as i16)))
        });
    });
}

#[test]
fn no_zoom_strays_from_the_window() {
    each_style(60, |trial, styled, _| {
        for bits in [0, 1, -1, 255, 256, 3000, 1 << 24, i32::MAX, i32::MIN] {
            let (angle, at) = (Angle(trial.random.bits() as u16), trial.place(Size::new(1, 1)));
            trial.surface().draw(&styled.rotated(angle, Fixed::from_bits(bits)), at);
            trial.allow(|_, _, under, found| bits != 0 || found == under);
        }
    });
}

#[test]
fn a_pixel_that_is_zoomed_past_the_window_fills_it() {
    let picture = Picture::<Index>::noise(&mut Random::new(1), Size::new(9, 9));
    let bitmap = picture.to_bitmap();
    for zoom in [200, 5000, i16::MAX] {
        Trial::<Index>::each(12, |trial| {
            let rotated = bitmap.rotated(Angle::degrees(20), Fixed::new(zoom)).centred();
            trial.window = trial.window.intersection(Rect::new(0, 0, 50, 50));
            trial.surface().draw(&rotated, Point::new(25, 25));
            trial.expect(|_, _, _| picture.get(4, 4).unwrap());
            trial.check();
        });
    }
}

#[test]
fn a_rotatable_is_drawn_as_its_pixels_are() {
    Trial::<Index>::each(40, |trial| {
        let size = sprite_size(&mut trial.random);
        let picture = Picture::sprite(&mut trial.random, size);
        trial.draw_and_check(&Rotatable::new(&picture.to_bitmap()).unwrap(), &picture, keyed);
    });
}

#[test]
fn a_clear_rotatable_draws_nothing_at_any_angle() {
    let clear = Rotatable::new(&Bitmap::new(Size::new(9, 5)).unwrap()).unwrap();
    Trial::<Index>::each(20, |trial| {
        let (angle, at) = (Angle(trial.random.bits() as u16), trial.place(Size::new(9, 9)));
        trial.surface().draw(&clear.rotated(angle, Fixed::new(2)).centred(), at);
        trial.check();
    });
}
