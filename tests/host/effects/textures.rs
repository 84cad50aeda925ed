//! Textures, and the primitives of effects.

use blit13::prelude::*;
use blit13::texture::Mapping;

use super::{any_map, any_texture, around, real, wrapped};
use crate::picture::{Trial, pick, points};

#[test]
fn a_texture_wraps_and_takes_a_byte_a_texel() {
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        let (picture, texture) = any_texture(random);
        assert_eq!((texture.size(), texture.bytes()), (picture.size, picture.size.area()));
        for _ in 0..50 {
            let (column, row) = (random.bits() as i32, random.bits() as i32);
            assert_eq!(texture.texel(column, row), wrapped(&picture, column, row));
        }
    }
}

#[test]
fn a_side_that_cannot_wrap_is_refused() {
    for (width, height) in [(48, 64), (64, 0), (512, 1)] {
        let error = Texture::from_fn(Size::new(width, height), |_| Index(1)).unwrap_err();
        assert!(error.to_string().contains(&format!("{width}x{height}: its sides must be powers")));
    }
    let wide = Texture::from_fn(Size::new(256, 2), |_| Index(1)).unwrap();
    assert!(wide.repeated().unwrap_err().to_string().contains("the limit is 128"));
}

#[test]
fn a_mapped_rectangle_keeps_within_a_quarter_of_a_texel() {
    Trial::<Index>::each(150, |trial| {
        let (picture, texture) = any_texture(&mut trial.random);
        let shift = pick(&mut trial.random, &[0, 12, 14, 14, 18]);
        let mut pair = || [(); 2].map(|()| Fixed::from_bits(trial.random.bits() as i32 >> shift));
        let mapping @ Mapping { start, across, down } =
            Mapping { start: pair(), across: pair(), down: pair() };
        let size = Size::new(trial.random.below(700), pick(&mut trial.random, &[0, 1, 1, 30, 300]));
        let at = trial.place(size);
        match size.height {
            1 => trial.surface().draw(&texture.span(size.width, start, across), at),
            _ => trial.surface().draw(&texture.mapped(size, mapping), at),
        }
        trial.allow(|x, y, under, found| {
            let (x, y) = (x - i32::from(at.x), y - i32::from(at.y));
            if !(0..size.width.into()).contains(&x) || !(0..size.height.into()).contains(&y) {
                return found == under;
            }
            let place = [0, 1].map(|axis| {
                real(start[axis])
                    + real(across[axis]) * f64::from(x)
                    + real(down[axis]) * f64::from(y)
            });
            around(place, 0.25).any(|(column, row)| wrapped(&picture, column, row) == found)
        });
    });
}

#[test]
fn a_turned_mapping_is_clockwise_about_its_centre() {
    let mapping = Mapping::turned(Angle::RIGHT, Fixed::new(2), Point::new(4, 0));
    assert_eq!(mapping.across, [Fixed::ZERO, Fixed::ratio(-1, 2)]);
    assert_eq!(mapping.down, [Fixed::ratio(1, 2), Fixed::ZERO]);
    assert_eq!(mapping.start, [Fixed::ratio(1, 4), Fixed::ratio(7, 4)]);
    assert_eq!(Mapping::turned(Angle(9), Fixed::ZERO, Point::new(4, 0)).start, [Fixed::ZERO; 2]);
}

#[test]
fn a_column_is_stretched_with_each_pen() {
    Trial::<Index>::each(100, |trial| {
        let ((picture, texture), map) =
            (any_texture(&mut trial.random), any_map(&mut trial.random));
        for pen in 0..8 {
            let (number, rows) = (trial.random.bits() as i32, f64::from(picture.size.height));
            let most = pick(&mut trial.random, &[3, 70, 300, 30_000]);
            let height = trial.random.below(most);
            let mut column = texture.column(number, height);
            if pen & 1 != 0 {
                column = column.keyed();
            }
            if pen & 2 != 0 {
                column = column.through(&map);
            }
            let at = trial.place(Size::new(1, height));
            trial.surface().draw(&column, at);
            trial.allow(|x, y, under, found| {
                let y = y - i32::from(at.y);
                if x != i32::from(at.x) || !(0..height.into()).contains(&y) {
                    return found == under;
                }
                let row = (f64::from(y) + 0.5) * rows / f64::from(height);
                around([0.5, row], 0.01).any(|(_, row)| match wrapped(&picture, number, row) {
                    Index(0) if pen & 1 != 0 => found == under,
                    Index(texel) if pen & 2 != 0 => found == map.0[usize::from(texel)],
                    texel => found == texel,
                })
            });
        }
    });
}

#[test]
fn a_table_picks_each_texel() {
    Trial::<Index>::each(100, |trial| {
        let (picture, texture) = any_texture(&mut trial.random);
        let size = Size::new(trial.random.below(400), pick(&mut trial.random, &[1, 9, 200]));
        let mut texel = || (i32::from(trial.random.below(300)), i32::from(trial.random.below(300)));
        let (shift, texels) = (texel(), points(size).map(|_| texel()).collect::<Vec<_>>());
        let offset = |(column, row)| texture.offset(column, row);
        let table = FarArray::from_fn(texels.len(), |index| offset(texels[index])).unwrap();
        let whole = texture.looked_up(&table, size.width, offset(shift));
        let one = trial.random.below(size.height);
        for (shape, rows) in
            [(whole, 0..size.height), (whole.row(one), one..one + 1), (whole.row(200), 0..0)]
        {
            let at = trial.place(Size::new(size.width, rows.len() as u16));
            trial.surface().draw(&shape, at);
            trial.expect(|x, y, under| {
                let (x, y) = (x - i32::from(at.x), y - i32::from(at.y));
                if !(0..size.width.into()).contains(&x) || !(0..rows.len() as i32).contains(&y) {
                    return under;
                }
                let (column, row) =
                    texels[((y + i32::from(rows.start)) * i32::from(size.width) + x) as usize];
                let height = i32::from(picture.size.height);
                let row = row % height + shift.1 % height;
                wrapped(&picture, column + shift.0 + row / height, row)
            });
            trial.check();
        }
    });
}

#[test]
fn a_batch_of_points_is_clipped_and_drawn_in_order() {
    Trial::<Index>::each(100, |trial| {
        let count = pick(&mut trial.random, &[0, 1, 2, 3, 4, 5, 60]);
        let mut point = |_| (trial.place(Size::new(1, 1)), Index(trial.random.bits() as u8));
        let batch: Vec<_> = (0..count).map(&mut point).collect();
        trial.surface().plot(&batch);
        trial.expect(|x, y, under| {
            let last = batch.iter().rfind(|(at, _)| *at == Point::new(x as i16, y as i16));
            last.map_or(under, |point| point.1)
        });
        trial.check();
    });
}
