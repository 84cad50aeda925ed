//! Styled pictures, textures and shaded polygons, on the surface that the argument names.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use core::array;

use blit13::prelude::*;
use blit13::style::Styled;
use blit13::texture::Mapping;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(effects);

fn effects(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    match pc.args().line() {
        "screen" => all(recorder, &mut pc.video.mode13h_direct(&Palette::VGA)?.surface()),
        "segment" => all(recorder, &mut whole_segment()?.surface()),
        "tall" => large(recorder, &mut Bitmap::new(Size::new(400, 180))?.surface()),
        _ => presented(recorder, &mut pc.video.mode13h(&Palette::VGA)?),
    }
}

fn all(recorder: &mut Recorder, surface: &mut Surface) -> Result<(), Error> {
    styles(recorder, surface)?;
    for (width, height) in [(1, 1), (8, 32), (64, 64), (256, 4), (256, 256)] {
        let texture = Texture::new(&recorder.picture(Size::new(width, height), 30)?)?;
        textures(recorder, surface, &texture)?;
        polygons(recorder, surface, &texture)?;
        if let Ok(repeated) = texture.repeated() {
            polygons(recorder, surface, &repeated)?;
        }
    }
    points(recorder, surface)?;
    closure(recorder, surface)
}

/// A shape with the corner of its bounds at the point.
struct Cornered<'a>(&'a dyn Draw);

impl Draw for Cornered<'_> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.0.bounds(Point::ZERO).size())
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        self.0.paint(surface, at - self.0.bounds(Point::ZERO).corner());
    }
}

fn any_map(random: &mut Random) -> ColourMap {
    ColourMap::from_fn(|_| Index(random.bits() as u8))
}

/// Each flip with each ink in turn.
fn restyled<'a>(picture: Styled<'a>, turn: usize, map: &'a ColourMap) -> Styled<'a> {
    let flips = [None, Some(Flip::Horizontal), Some(Flip::Vertical), Some(Flip::Both)];
    let picture = picture.mirrored(flips[turn % 4]);
    [picture, picture.in_colour(map.0[turn % 256]), picture.through(map)][turn % 3]
}

#[inline(never)]
fn styles(recorder: &mut Recorder, surface: &mut Surface) -> Result<(), Error> {
    let (map, mut turn) = (any_map(&mut recorder.random), 0);
    for (width, height, stretch) in [(1, 1, 99), (7, 5, 3), (30, 9, 12), (70, 3, 60), (130, 2, 500)]
    {
        let bitmap = recorder.picture(Size::new(width, height), stretch)?;
        let (sprite, rotatable) = (Sprite::new(&bitmap)?, Rotatable::new(&bitmap)?);
        for turn in 0..12 {
            recorder.sweep_shape(surface, &Cornered(&restyled(sprite.styled(), turn, &map)))?;
        }
        for picture in
            [[sprite.styled(), rotatable.styled(), bitmap.styled()]; 2].into_iter().flatten()
        {
            turn += 1;
            let (picture, random) =
                (restyled(picture, turn + turn / 6, &map), &mut recorder.random);
            let size = Size::new(1 + random.below(width * 3 / 2 + 9), 1 + random.below(20));
            let zoom = Fixed::ratio(random.between(10..50), width.max(30) as i16);
            let rotated = picture.rotated(Angle(random.bits() as u16), zoom);
            recorder.sweep_shape(surface, &Cornered(&picture.scaled(size)))?;
            recorder.sweep_shape(surface, &Cornered(&rotated))?;
        }
    }
    Ok(())
}

#[inline(never)]
fn textures(
    recorder: &mut Recorder,
    surface: &mut Surface,
    texture: &Texture,
) -> Result<(), Error> {
    let map = any_map(&mut recorder.random);
    let table = FarArray::from_fn(500, |_| recorder.random.bits() as u16)?;
    for length in [1, 2, 5, 35, 64, 65, 190] {
        let random = &mut recorder.random;
        let mut pair = || array::from_fn(|_| Fixed::from_bits(random.bits() as i32 >> 13));
        let mapping = Mapping { start: pair(), across: pair(), down: pair() };
        let (shift, column) = (random.bits() as u16, texture.column(random.bits() as i32, length));
        recorder.sweep_shape(surface, &texture.mapped(Size::new(length, 3), mapping))?;
        let looked_up = texture.looked_up(&table, length, shift);
        recorder.sweep_shape(surface, &if length < 9 { looked_up.row(7) } else { looked_up })?;
        for column in [column, column.keyed(), column.through(&map), column.keyed().through(&map)] {
            recorder.sweep_shape(surface, &column)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn polygons(
    recorder: &mut Recorder,
    surface: &mut Surface,
    texture: &Texture,
) -> Result<(), Error> {
    for (count, width, height) in [(3, 4, 4), (3, 25, 20), (3, 200, 9), (6, 40, 20)] {
        let mut anywhere = |width, height| {
            Point::new(recorder.random.between(0..width), recorder.random.between(0..height))
        };
        let textured: [_; 6] = array::from_fn(|_| (anywhere(width, height), anywhere(width, 40)));
        let shaded = textured.map(|(at, texel)| (at, Index(texel.y as u8 * 6)));
        recorder
            .sweep_shape(surface, &Cornered(&TexturedPolygon::new(&textured[..count], texture)?))?;
        recorder.sweep_shape(surface, &Cornered(&GouraudPolygon::new(&shaded[..count])?))?;
    }
    for _ in 0..30 {
        let mut anywhere = || recorder.random.bits() as i16 >> recorder.random.below(12);
        let vertices: [_; 3] =
            array::from_fn(|_| [(); 2].map(|()| Point::new(anywhere(), anywhere())).into());
        surface.draw(&TexturedPolygon::new(&vertices, texture)?, Point::new(60, 9));
        recorder.record(surface, Rect::new(0, 0, 320, 12))?;
    }
    Ok(())
}

fn scattered(random: &mut Random, reach: Point) -> [(Point, Index); 40] {
    array::from_fn(|index| {
        let far = [0, 0, 0, 0, i16::MIN, 0, 0, 0x7F00][index % 8];
        let (x, y) = (random.between(-2..reach.x + 2), random.between(-2..reach.y + 2));
        let at = if index % 3 == 0 { Point::new(x, y ^ far) } else { Point::new(x ^ far, y) };
        (at, Index(random.bits() as u8))
    })
}

#[inline(never)]
fn points(recorder: &mut Recorder, surface: &mut Surface) -> Result<(), Error> {
    for count in [1, 2, 3, 4, 5, 40] {
        let batch = scattered(&mut recorder.random, Point::new(6, 4));
        recorder.sweep(surface, Size::new(6, 4), &mut |surface, corner| {
            surface.plot(&batch.map(|(at, colour)| (at + corner, colour))[..count]);
        })?;
    }
    Ok(())
}

/// The closure draws elsewhere between its reads, which reloads every segment register.
#[inline(never)]
fn closure(recorder: &mut Recorder, surface: &mut Surface) -> Result<(), Error> {
    let texture = Texture::new(&recorder.picture(Size::new(16, 16), 99)?)?;
    let table = FarArray::from_fn(99, |_| recorder.random.bits() as u8)?;
    let (mut other, map) = (Bitmap::new(Size::new(4, 4))?, any_map(&mut recorder.random));
    let area = Rect::new(3, 2, 90, 9);
    surface.paint_pixels(area, |at| {
        let Index(first) = texture.texel(at.x.into(), at.y.into());
        other.surface().draw(&texture.column(at.x.into(), 4).through(&map), Point::ZERO);
        let Index(second) = texture.texel(table.at(at.x as usize).into(), 1);
        Index(first ^ second ^ other.pixel(Point::ZERO).map_or(0, |it| it.0))
    });
    recorder.record(surface, area)
}

/// Pictures, tables and a surface that no one segment reaches, at ordinary and at absurd scales.
#[inline(never)]
fn large(recorder: &mut Recorder, surface: &mut Surface) -> Result<(), Error> {
    let (bitmap, middle) = (recorder.picture(Size::new(330, 210), 300)?, Point::new(200, 160));
    let mut show = |shape: &dyn Draw, at| {
        surface.draw(shape, at);
        recorder.record(surface, Rect::new(0, 140, 400, 180))
    };
    let (runs, corner) = (Rle::new(&bitmap)?, Rle::new(bitmap.part(Rect::new(0, 0, 40, 40)))?);
    for picture in [bitmap.styled(), runs.mirrored(Flip::Both), corner.styled()] {
        show(&picture.mirrored(Flip::Horizontal), Point::new(9, 130))?;
        for side in [30, 500, 32_767] {
            show(
                &picture.scaled(Size::new(side, side)),
                middle - Point::new(1, 1) * (side / 2) as i16,
            )?;
        }
        for bits in [0, 300, 40_000, -200_000, 50 << 16, 3000 << 16, i32::MAX] {
            show(
                &picture.rotated(Angle(bits as u16 | 0x900), Fixed::from_bits(bits)).centred(),
                middle,
            )?;
        }
    }
    drop(runs);
    let texture = Texture::new(bitmap.part(Rect::new(0, 0, 256, 128)))?;
    let table = FarArray::from_fn(400 * 180, |index| (index * 77) as u16)?;
    show(&texture.looked_up(&table, 400, 5), Point::ZERO)?;
    show(
        &texture.mapped(Size::new(999, 999), Mapping::turned(Angle(900), Fixed::ONE, middle)),
        -middle,
    )?;
    show(&texture.column(5, 30_000), Point::new(7, -20_000))
}

/// Records the bytes that each frame presents, and then the screen that they add up to.
#[inline(never)]
fn presented(recorder: &mut Recorder, screen: &mut Screen) -> Result<(), Error> {
    let sprite = Sprite::new(&recorder.picture(Size::new(37, 21), 9)?)?;
    let texture = Texture::new(&recorder.picture(Size::new(16, 16), 99)?)?;
    for turn in 0..200 {
        let (random, mut frame) = (&mut recorder.random, screen.frame());
        let at = Point::new(random.between(-40..330), random.between(-25..205));
        match turn % 5 {
            0 => frame.draw(&restyled(sprite.styled(), turn, &ColourMap::IDENTITY), at),
            1 => frame.draw(&sprite.zoomed(Fixed::ratio(turn as i16, 70)), at),
            2 => frame.draw(&sprite.rotated(Angle(random.bits() as u16), Fixed::ONE), at),
            3 => frame.draw(&texture.column(3, random.below(250)), at),
            _ => frame.plot(&scattered(random, Point::new(320, 200))),
        }
        recorder.record_bytes(&frame.present_now().to_le_bytes())?;
    }
    recorder.record(&mut screen.surface(), Rect::new(0, 0, 320, 200))
}
