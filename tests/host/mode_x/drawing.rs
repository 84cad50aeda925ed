//! Any draw gives the pixels that it does on a bitmap.

use blit13::level::{Name, TileId, Tileset};
use blit13::pc::mode_x::Height;
use blit13::prelude::*;
use blit13::texture::Mapping;

use super::{assert_same, indices, play, shown, some_rect, somewhere};
use crate::level::imported::art;
use crate::picture::{Picture, pick, sprite_size};
use crate::solid::meshes::TORUS;

/// Two layers, with holes in the front one's tiles and cells.
pub fn random_level(random: &mut Random, tile: Size, cells: Size) -> Result<Level, Error> {
    let mut sheet =
        Picture::<Index>::sprite(random, Size::new(tile.width, tile.height * 6)).to_bitmap();
    sheet.surface().paint_pixels(Rect::new(0, 0, 200, tile.height as i16 * 3), |_| {
        Index(random.bits() as u8 | 1)
    });
    let mut level = Level::new(Tileset::new(&sheet, tile)?, cells.width, cells.height)?;
    for name in ["back", "front"].map(Name::new) {
        level.add_tiles(name)?;
        level.fill_cells(name, Rect::at(Point::ZERO, cells), |at| match at.y % 4 {
            0 => Some(TileId(random.below(3))),
            _ => Some(TileId(random.below(9))).filter(|tile| tile.0 < 6),
        })?;
    }
    Ok(level)
}

const KINDS: u16 = 20;

/// Makes one draw of a kind, which the seed decides.
fn draw(surface: &mut Surface, kind: u16, seed: u32) -> Result<(), Error> {
    let random = &mut Random::new(seed);
    let (at, colour, size) = (somewhere(random), Index(random.bits() as u8), sprite_size(random));
    let pixels = Picture::<Index>::sprite(random, size).to_bitmap();
    let corners: Vec<_> = (0..random.below(9)).map(|_| somewhere(random)).collect();
    let texture = Texture::new(&Picture::noise(random, Size::new(8, 8)).to_bitmap())?;
    match kind {
        0 => surface.fill(some_rect(random), colour),
        1 => surface.outline(some_rect(random), colour),
        2 => surface.line(at, somewhere(random), colour),
        3 => surface.line(at, at + Point::new(0, random.between(-90..90)), colour),
        4 => surface.draw(&pixels.part(Rect::new(1, 0, 900, 30)), at),
        5 => surface.draw(&pixels.keyed(), at),
        6 => surface.draw(&Sprite::new(&pixels)?, at),
        7 | 8 => {
            let sprite = Sprite::new(&pixels)?.with_hot_spot(Point::new(3, -2));
            // On a bitmap it is drawn from other data than its planes.
            surface.draw(&PlanarSprite::new(&sprite)?, at);
        }
        9 => {
            let hole: Vec<_> = (0..random.below(5)).map(|_| somewhere(random)).collect();
            surface.draw(&Polygon::with_holes(&corners, &[&hole], colour)?, Point::new(3, -5));
        }
        10 => surface
            .draw(&Polygon::new(&corners, colour)?.in_planes(random.bits() as u8), Point::ZERO),
        11 => surface.text(&Font::portable(), at, colour, "Four planes\nto a byte"),
        12 => {
            surface.set_pixel(at, colour);
            surface.plot(&Vec::from_iter(corners.iter().map(|&it| (it, colour))));
        }
        13 => surface
            .draw(&texture.mapped(size, Mapping::turned(Angle(seed as u16), Fixed::ONE, at)), at),
        14 => surface.draw(&texture.column(3, random.below(300)), at),
        15 => {
            surface.draw(&Sprite::new(&pixels)?.rotated(Angle(seed as u16), Fixed::ratio(3, 2)), at)
        }
        16 => surface
            .change_spans(some_rect(random), |_, span| span.iter_mut().for_each(|it| it.0 ^= 5)),
        17 => {
            let tile = pick(
                random,
                &[Size::new(16, 16), Size::new(8, 5), Size::new(4, 9), Size::new(13, 8)],
            );
            let mut level = random_level(random, tile, Size::new(24, 12))?;
            if random.below(4) > 0 {
                level.make_planar()?;
            }
            level.draw(surface, Point::new(100, 60) - at);
        }
        18 => {
            let tile = Picture::sprite(random, Size::new(11, 7)).to_bitmap();
            let tiles = [PlanarSprite::new(&Sprite::new(&tile)?)?];
            surface
                .draw(&TileMap::new(&tiles, Size::new(12, 8), 2, &[0, 1, 0, 0])?.repeating(), at);
        }
        _ => {
            let (solid, mut backdrop) = (Solid::new(&TORUS)?, Backdrop::new(80_000)?);
            let camera = Camera { centre: at, ..Camera::MODE_13H };
            let (position, rotation) = (Vector::new(0, 0, 500), Rotation::NONE);
            surface.solid(&Object { solid: &solid, position, rotation }, &camera);
            backdrop.draw(surface, &pixels, at)?;
            let copy = surface.grab(some_rect(random))?;
            backdrop.wipe_all(surface);
            surface.draw(&copy, somewhere(random));
        }
    }
    Ok(())
}

/// Draws of every kind, each in some clip window.
pub fn scribble(surface: &mut Surface, seed: u32, draws: u16) -> Result<(), Error> {
    let random = &mut Random::new(seed);
    for _ in 0..draws {
        surface.set_clip(if random.below(3) == 0 { some_rect(random) } else { surface.bounds() });
        draw(surface, random.below(KINDS), random.bits())?;
    }
    Ok(())
}

#[test]
fn any_sequence_of_draws_gives_the_same_picture_as_on_a_bitmap() {
    play(|pc| {
        for height in [Height::Rows240, Height::Rows200] {
            let mut screen = pc.video.mode_x(height, &Palette::VGA)?;
            let mut linear = Bitmap::new(screen.size())?;
            for seed in 0..150 {
                let mut frame = screen.frame();
                scribble(&mut frame, seed, 3)?;
                scribble(&mut linear.surface(), seed, 3)?;
                let wanted = indices(&mut linear.surface());
                assert_same(&indices(&mut frame), &wanted, seed);
                frame.present();
                assert_same(&shown(&mut screen, &pc.files), &wanted, seed);
            }
        }
        Ok(())
    });
}

#[test]
fn a_bitmap_of_over_64_kib_is_copied_whole() {
    play(|pc| {
        let mut screen = pc.video.mode_x(Height::Rows240, &Palette::VGA)?;
        let large = Picture::<Index>::noise(&mut Random::new(1), Size::new(700, 260)).to_bitmap();
        let (mut linear, at) = (Bitmap::new(screen.size())?, Point::new(-77, -3));
        linear.surface().draw(&large, at);
        let mut frame = screen.frame();
        frame.draw(&large, at);
        assert_same(&indices(&mut frame), &indices(&mut linear.surface()), "large");
        assert_eq!(frame.pixel(Point::new(5, 239)), large.pixel(Point::new(82, 242)));
        Ok(())
    });
}

/// The bus cycles that a draw makes.
fn bus_cycles(draw: impl FnOnce(&mut Surface)) -> u32 {
    let run = play(|pc| {
        let mut screen = pc.video.mode_x(Height::Rows240, &Palette::VGA)?;
        screen.frame().present();
        let mut frame = screen.frame();
        draw(&mut frame);
        frame.present();
        Ok(())
    });
    run.bus_cycles[&2]
}

#[test]
fn the_planar_paths_read_nothing_and_write_each_address_once() -> Result<(), Error> {
    let square = [(0, 0), (320, 0), (320, 240), (0, 240)].map(|(x, y)| Point::new(x, y));
    assert_eq!(bus_cycles(|it| it.clear(Index(1))), 320 * 240 / 8);
    assert_eq!(bus_cycles(|it| it.polygon(&square, Point::ZERO, Index(1)).unwrap()), 320 * 240 / 8);
    let block = Bitmap::from_fn(Size::new(32, 32), |_| Index(1))?;
    assert_eq!(bus_cycles(|it| it.draw(&block, Point::new(8, 8))), 32 * 32 / 2);
    let sprite = PlanarSprite::new(&Sprite::new(&block)?)?;
    assert_eq!(bus_cycles(|it| it.draw(&sprite, Point::new(8, 8))), 32 * 32 / 2);
    let mut level = Level::new(Tileset::new(&block, Size::new(16, 16))?, 20, 15)?;
    level.add_tiles(Name::NONE)?;
    level.fill_cells(Name::NONE, Rect::new(0, 0, 20, 15), |_| Some(TileId(0)))?;
    level.make_planar()?;
    assert_eq!(bus_cycles(|it| level.draw(it, Point::ZERO)), 320 * 240 / 2);
    Ok(())
}

#[test]
fn a_level_takes_only_its_own_part_of_the_screen_through_ram() -> Result<(), Error> {
    let block = Bitmap::from_fn(Size::new(16, 16), |_| Index(1))?;
    let mut level = Level::new(Tileset::new(&block, block.size())?, 2, 2)?;
    let cycles = |level: &Level, camera| bus_cycles(|it| level.draw(it, camera));
    for name in ["back", "front"].map(Name::new) {
        level.add_tiles(name)?;
        level.fill_cells(name, Rect::new(0, 0, 2, 2), |_| Some(TileId(0)))?;
        // Each pair of pixels is read once and written once.
        assert_eq!(cycles(&level, Point::new(-8, -8)), 32 * 32);
        assert_eq!(cycles(&level, Point::new(40, 0)), 0);
    }
    level.layer_mut(Name::new("front")).unwrap().repeats = (true, false);
    assert_eq!(cycles(&level, Point::ZERO), 320 * 32);
    level.layer_mut(Name::new("back")).unwrap().is_visible = false;
    let front = |it: &mut Surface| level.draw_layer(it, Point::ZERO, Name::new("front"));
    assert_eq!(bus_cycles(front), 320 * 32);
    Ok(())
}

#[test]
fn objects_widen_a_level_s_part_of_the_screen_only_as_far_as_they_reach() -> Result<(), Error> {
    let mut level = art::ALL.open()?;
    let gems = level.object(1).unwrap().layer();
    for layer in level.layers_mut() {
        layer.is_visible = [gems, art::layer::GROUND].contains(&layer.name());
    }
    level.layer_mut(gems).unwrap().offset = Point::new(120, 70);
    let [mut together, mut apart] = [(); 2].map(|()| Bitmap::new(Size::new(320, 240)).unwrap());
    level.draw(&mut together.surface(), Point::ZERO);
    for layer in level.layers() {
        level.draw_layer(&mut apart.surface(), Point::ZERO, layer.name());
    }
    let points = || (0..240).flat_map(|y| (0..320).map(move |x| Point::new(x, y)));
    assert!(points().all(|at| together.pixel(at) == apart.pixel(at)));
    assert!(points().any(|at| at.x > 120 && together.pixel(at) != Some(Index(0))));
    assert!(bus_cycles(|it| level.draw(it, Point::ZERO)) < 320 * 240 / 2);
    assert_eq!(bus_cycles(|it| level.draw(it, Point::new(0, 1000))), 0);
    Ok(())
}
