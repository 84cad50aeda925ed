//! Styled pictures, textures and shaded polygons. `REPLAY.EXE` is what holds them to peers.

use core::array;

use blit13::prelude::*;
use blit13::texture::Mapping;

use super::gallery::{self, MAP};
use crate::bench::{Bench, Figures, Goal};
use crate::samples::{Placement, SCREEN};
use crate::stage::{Row, Stage, Target};
use crate::sweep::SIZES;

/// Adds the rows of styled pictures.
pub fn style_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    gallery::sweep(stage, gallery::styles)?;
    SIZES.into_iter().try_for_each(|size| {
        let bitmap = &gallery::picture(&mut stage.bench.random, size)?;
        mirroring(stage, bitmap)
    })
}

/// Adds the rows that cover the screen.
pub fn texture_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    for side in [64, 256] {
        let random = &mut stage.bench.random;
        let texture = &Texture::from_fn(Size::new(side, side), |_| Index(random.bits() as u8))?;
        whole_screens(stage, texture)?;
    }
    points(stage)
}

/// Adds the rows of textures at each size and place.
pub fn placed_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    gallery::sweep(&mut Stage::open(bench, &mut pc.video)?, gallery::textures)
}

/// The baseline is the same picture as an `Rle`, the right way round.
#[inline(never)]
fn mirroring(stage: &mut Stage, bitmap: &Bitmap) -> Result<(), Error> {
    let (sprite, runs, size) = (Sprite::new(bitmap)?, Rle::new(bitmap)?, bitmap.size());
    let sprite = sprite.with_hot_spot(Point::new(size.width as i16 - 1, 0));
    let Stage { bench, screen, .. } = stage;
    for placement in Placement::ALL.into_iter().filter(|&it| it != Placement::Outside) {
        let name =
            format_args!("mirrored/{}x{}/{}/back", size.width, size.height, placement.name());
        let (places, mut frame) =
            (&placement.places(&mut bench.random, size, SCREEN), screen.frame());
        if bench.wants(name) {
            let library =
                bench.time(places, &mut |at| frame.draw(&sprite.mirrored(Flip::Horizontal), at));
            let baseline = bench.time(places, &mut |at| frame.draw(&runs, at));
            bench.record(
                name,
                Figures { library, baseline, goal: Goal::SpeedUp(33), ..Figures::default() },
            );
        }
    }
    Ok(())
}

/// Each row covers the screen. A goal is in tenths of a cycle a pixel.
#[inline(never)]
fn whole_screens(stage: &mut Stage, texture: &Texture) -> Result<(), Error> {
    let (side, random) = (texture.size().width, &mut stage.bench.random);
    let mapping = Mapping::turned(Angle(random.bits() as u16), Fixed::ratio(4, 3), Point::ZERO);
    let table = &FarArray::from_fn(SCREEN.area() as usize / 4, |_| random.bits() as u16)?;
    let mut add = |name: &str, tenths: Option<u32>, draw: &dyn Fn(&mut Surface)| {
        let goal =
            tenths.map_or(Goal::Baseline, |tenths| Goal::Cycles(SCREEN.area() / 10 * tenths));
        let name = format_args!("{name}/{side}x{side}");
        let row = Row { goal, ..Row::new(name, &[Point::ZERO]) };
        [Target::Back, Target::Cleared]
            .into_iter()
            .try_for_each(|target| stage.add(row, target, &mut |surface, _, _| draw(surface), None))
    };
    let goal = |tenths| (side == 256).then_some(tenths);
    add("affine", goal(50), &|surface| {
        surface.draw(&texture.mapped(SCREEN, mapping), Point::ZERO)
    })?;
    add("affine-spans", None, &|surface| {
        (0..200).for_each(|y| {
            surface.draw(&texture.span(320, mapping.start, mapping.across), Point::new(0, y))
        });
    })?;
    add("looked-up", goal(30), &|surface| {
        (0..4).for_each(|band| {
            surface.draw(&texture.looked_up(table, 320, 7), Point::new(0, band * 50))
        });
    })?;
    add("columns", Some(44), &|surface| {
        (0..320).for_each(|x| surface.draw(&texture.column(x.into(), 200), Point::new(x, 0)));
    })?;
    add("columns-through-map", None, &|surface| {
        (0..320).for_each(|x| {
            surface.draw(&texture.column(x.into(), 200).through(&MAP), Point::new(x, 0))
        });
    })?;
    add("closure", None, &|surface| {
        surface.paint_pixels(Rect::at(Point::ZERO, SCREEN), |at| {
            texture.texel(at.x.into(), at.y.into())
        });
    })
}

#[inline(never)]
fn points(stage: &mut Stage) -> Result<(), Error> {
    let random = &mut stage.bench.random;
    let batch: [_; 200] =
        array::from_fn(|_| (Point::new(random.between(0..320), random.between(0..200)), Index(15)));
    let row = Row {
        goal: Goal::Cycles(14 * batch.len() as u32),
        ..Row::new(format_args!("plot/200"), &[Point::ZERO])
    };
    [Target::Screen, Target::Back, Target::Cleared].into_iter().try_for_each(|target| {
        stage.add(row, target, &mut |surface, _, _| surface.plot(&batch), None)
    })
}
