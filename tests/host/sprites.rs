//! Run-length, compiled and masked sprites, collisions and tile maps.

use std::collections::HashSet;
use std::fmt::Debug;

use blit13::math::Random;
use blit13::prelude::*;
use blit13::sprite::Form;

use crate::picture::{Picture, Trial, keyed, opaque, pick, points, sprite_size};

fn runs_match<P: Pixel + Debug>() {
    Trial::<P>::each(400, |trial| {
        let size = sprite_size(&mut trial.random);
        let picture = Picture::sprite(&mut trial.random, size);
        let runs = Rle::new(&picture.to_bitmap()).unwrap();
        trial.draw_and_check(&runs, &picture, keyed);
        assert_eq!(Picture::of(&mut runs.to_bitmap().unwrap().surface()), picture);
    });
}

#[test]
fn runs_of_indices_match_the_reference() {
    runs_match::<Index>();
}

#[test]
fn runs_of_hi_colour_match_the_reference() {
    runs_match::<Rgb565>();
}

#[test]
fn the_worst_runs_fit_their_pieces() {
    for width in [1, 2, 319, 320, 4096] {
        let size = Size::new(width, (40_000 / width).min(4096));
        let pixels = points(size).map(|at| Index(1 - at.x as u8 % 2)).collect();
        let picture = Picture { size, pixels };
        let runs = Rle::new(&picture.to_bitmap()).unwrap();
        assert_eq!(Picture::of(&mut runs.to_bitmap().unwrap().surface()), picture);
    }
}

/// A sprite in whichever form some budget gives.
fn any_sprite(random: &mut Random, picture: &Picture<Index>) -> Sprite {
    let bitmap = picture.to_bitmap();
    let mut sprite = Sprite::with_budget(&bitmap, 150_000).unwrap();
    for _ in 0..pick(random, &[0, 0, 0, 1, 2, 3]) {
        let budget = sprite.bytes().saturating_sub(1);
        let Ok(smaller) = Sprite::with_budget(&bitmap, budget) else { break };
        assert!(smaller.bytes() <= budget);
        sprite = smaller;
    }
    sprite
}

#[test]
fn sprites_match_the_reference_in_every_form() {
    let mut forms = HashSet::new();
    Trial::<Index>::each(1000, |trial| {
        let size = sprite_size(&mut trial.random);
        let picture = Picture::sprite(&mut trial.random, size);
        let sprite = any_sprite(&mut trial.random, &picture);
        forms.insert(sprite.form() as u8);
        trial.draw_and_check(&sprite, &picture, keyed);
    });
    assert_eq!(forms.len(), 4);
}

#[test]
fn a_compiled_sprite_is_right_at_every_cut() {
    let picture = Picture::sprite(&mut Random::new(3), Size::new(13, 19));
    let sprite = Sprite::with_budget(&picture.to_bitmap(), u32::MAX).unwrap();
    assert_eq!(sprite.form(), Form::Compiled);
    let cuts =
        |side: i16| (0..side).flat_map(move |low| (low + 1..=side).map(move |high| (low, high)));
    let sides = cuts(13).map(|(left, right)| Rect::new(left, 0, right, 19));
    let mut target = Bitmap::new(Size::new(320, 19)).unwrap();
    for window in sides.chain(cuts(19).map(|(top, bottom)| Rect::new(0, top, 13, bottom))) {
        let mut surface = target.surface_of(Rect::new(0, 0, 13, 19));
        surface.clear(Index(0));
        surface.set_clip(window);
        surface.draw(&sprite, Point::ZERO);
        let shown = points(picture.size).zip(&picture.pixels);
        let shown = shown.map(|(at, &pixel)| if window.contains(at) { pixel } else { Index(0) });
        assert_eq!(Picture::of(&mut surface).pixels, shown.collect::<Vec<_>>(), "in {window:?}");
    }
}

#[test]
fn a_sprite_too_large_to_compile_is_still_right() {
    Trial::<Index>::each(4, |trial| {
        let picture = Picture::noise(&mut trial.random, Size::new(300, 150));
        let sprite = Sprite::with_budget(&picture.to_bitmap(), u32::MAX).unwrap();
        assert_eq!(sprite.form(), Form::Rle);
        trial.draw_and_check(&sprite, &picture, keyed);
    });
}

#[test]
fn a_tall_compiled_sprite_is_right_at_the_bottom_edge() {
    Trial::<Index>::each(16, |trial| {
        let picture = Picture::noise(&mut trial.random, Size::new(100, 130));
        let sprite = Sprite::new(&picture.to_bitmap()).unwrap();
        assert_eq!(sprite.form(), Form::CompiledRows);
        trial.draw_and_check(&sprite, &picture, keyed);
    });
}

#[test]
fn too_small_a_budget_names_the_least_that_would_do() {
    let bitmap = Picture::<Index>::noise(&mut Random::new(1), Size::new(10, 10)).to_bitmap();
    let error = Sprite::with_budget(&bitmap, 99).unwrap_err();
    assert_eq!(error.to_string(), "A sprite needs a budget of at least 100 bytes.");
    assert_eq!(Sprite::with_budget(&bitmap, 100).unwrap().form(), Form::Keyed);
}

#[test]
fn a_flipped_sprite_is_mirrored_about_its_hot_spot() {
    Trial::<Index>::each(150, |trial| {
        let size = sprite_size(&mut trial.random);
        let picture = Picture::sprite(&mut trial.random, size);
        let hot = Point::new(trial.random.between(-9..30), trial.random.between(-9..30));
        let flips = [(Flip::Horizontal, -1, 1), (Flip::Vertical, 1, -1), (Flip::Both, -1, -1)];
        let (flip, across, down) = pick(&mut trial.random, &flips);
        let sprite = any_sprite(&mut trial.random, &picture).with_hot_spot(hot);
        let at = trial.place(size);
        trial.surface().draw(&sprite.flipped(flip).unwrap(), at);
        trial.expect(|x, y, under| {
            let x = i32::from(hot.x) + across * (x - i32::from(at.x));
            let y = i32::from(hot.y) + down * (y - i32::from(at.y));
            picture.get(x, y).map_or(under, |over| keyed(under, over))
        });
        trial.check();
    });
}

#[test]
fn collisions_match_a_search_of_every_pixel() {
    let mut outcomes = [0; 2];
    for seed in 0..600 {
        let random = &mut Random::new(seed);
        let [(ours, a), (theirs, b)] = [(); 2].map(|()| {
            let size = Size::new(random.below(20), random.below(12));
            let picture = Picture::sprite(random, size);
            (
                any_sprite(random, &picture).with_hot_spot(Point::new(size.width as i16 / 2, 1)),
                picture,
            )
        });
        let (at, step) =
            (Point::new(32_700, -5), Point::new(random.between(-14..15), random.between(-9..10)));
        let shift = step - theirs.hot_spot() + ours.hot_spot();
        let shows = |picture: &Picture<Index>, at: Point| {
            picture.get(at.x.into(), at.y.into()).is_some_and(|pixel| pixel != Index(0))
        };
        let expected = points(a.size).any(|at| shows(&a, at) && shows(&b, at - shift));
        assert_eq!(ours.collides(at, &theirs, at + step), expected, "seed {seed}");
        assert_eq!(theirs.collides(at + step, &ours, at), expected, "seed {seed}");
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn masked_sprites_and_their_parts_match_the_reference() {
    Trial::<Index>::each(200, |trial| {
        let size = sprite_size(&mut trial.random);
        let both = Picture::<Rgb565>::noise(&mut trial.random, size);
        let [mask, colours] = [8, 0].map(|shift| {
            let pixels = both.pixels.iter().map(|pixel| Index((pixel.0 >> shift) as u8)).collect();
            Picture { size, pixels }.to_bitmap()
        });
        let combine = |Index(under), Rgb565(over)| Index(under & (over >> 8) as u8 | over as u8);
        let (sprite, area) = (Masked::new(&mask, &colours).unwrap(), Rect::new(1, 1, 22, 7));
        trial.draw_and_check(&sprite, &both, combine);
        trial.draw_and_check_part(&sprite.part(area), &both.part(area), combine);
    });
}

#[test]
fn a_masked_sprite_draws_index_zero() {
    let sprite = Masked::from_fn(Size::new(2, 1), |at| (at.x == 0).then_some(Index(0))).unwrap();
    let mut target = Bitmap::from_bytes(Size::new(2, 1), &[7, 7]).unwrap();
    target.surface().draw(&sprite, Point::ZERO);
    assert_eq!(Picture::of(&mut target.surface()).pixels, [Index(0), Index(7)]);
}

#[test]
fn packed_sprites_take_their_colours_from_the_bank() {
    const CLEAR: u8 = 0xF0;
    Trial::<Index>::each(200, |trial| {
        let size = sprite_size(&mut trial.random);
        let pixels = points(size).map(|_| Some(trial.random.below(24) as u8).filter(|&c| c < 16));
        let picture = Picture { size, pixels: pixels.map(|c| Index(c.unwrap_or(CLEAR))).collect() };
        let pairs = picture.pixels.chunks(size.width.max(1).into()).flat_map(|row| row.chunks(2));
        let packed = pairs.flat_map(|pair| {
            let (left, right) = (pair[0].0, pair.get(1).map_or(0x55, |pixel| pixel.0));
            [left & 0xF0 | right >> 4, left << 4 | right & 15]
        });
        let sprite = Masked16::from_packed(size, &packed.collect::<Vec<_>>()).unwrap();
        let (bank, area) = (trial.random.below(16) as u8, Rect::new(3, 0, 10, 9));
        let combine =
            |under, Index(over)| if over == CLEAR { under } else { Index(bank * 16 + over) };
        trial.draw_and_check(&sprite.in_bank(bank), &picture, combine);
        trial.draw_and_check_part(&sprite.in_bank(bank).part(area), &picture.part(area), combine);
    });
}

#[test]
fn bad_masks_are_errors_that_say_where() {
    let error = Masked16::from_packed(Size::new(2, 2), &[0, 0x12, 0x0F, 0x34]).unwrap_err();
    assert!(error.to_string().contains("(1, 1)"), "{error}");
    let [small, large] = [1, 2].map(|side| Bitmap::new(Size::new(side, side)).unwrap());
    assert!(Masked::new(&small, &large).unwrap_err().to_string().contains("2x2"));
}

#[test]
fn tile_maps_match_the_reference_at_any_scroll() {
    Trial::<Index>::each(150, |trial| {
        let random = &mut trial.random;
        let [tile, grid] = [(); 2].map(|()| Size::new(1 + random.below(17), 1 + random.below(9)));
        let tiles = [(); 3].map(|()| Picture::noise(random, tile));
        let cells: Vec<_> = points(grid).map(|_| random.below(4) as u8).collect();
        let (bitmaps, repeats) = (tiles.each_ref().map(Picture::to_bitmap), random.below(2) == 0);
        let map = TileMap::new(&bitmaps, tile, grid.width, &cells).unwrap();
        let map = if repeats { map.repeating() } else { map };
        let at = trial.place(map.size());
        trial.surface().draw(&map, at);
        let [width, height, columns, rows] =
            [tile.width, tile.height, grid.width, grid.height].map(i32::from);
        trial.expect(|x, y, under| {
            let (mut x, mut y) = (x - i32::from(at.x), y - i32::from(at.y));
            if repeats {
                (x, y) = (x.rem_euclid(width * columns), y.rem_euclid(height * rows));
            } else if !(0..width * columns).contains(&x) || !(0..height * rows).contains(&y) {
                return under;
            }
            let cell = cells[(y / height * columns + x / width) as usize];
            assert_eq!(map.cell_at(Point::new(x as i16, y as i16)), Some(cell));
            let over =
                tiles.get(usize::from(cell)).and_then(|tile| tile.get(x % width, y % height));
            over.map_or(under, |over| opaque(under, over))
        });
        trial.check();
    });
}

#[test]
fn bad_tile_maps_are_errors_that_say_why() {
    let tiles = [Bitmap::<Index>::new(Size::new(8, 8)).unwrap()];
    let error = |side, columns, cells: &[u8]| {
        TileMap::new(&tiles, Size::new(side, side), columns, cells).unwrap_err().to_string()
    };
    assert!(error(8, 2, &[0; 5]).contains("5 cells do not make whole rows of 2"));
    assert!(error(8, 0, &[]).contains("rows of 0"));
    assert!(error(8, 4096, &[0; 4096]).contains("32767"));
    assert!(error(7, 1, &[0]).contains("Tile 0"));
}
