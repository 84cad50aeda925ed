//! The loops that draw in strips, at every width, in the way that the argument names.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(strips);

/// Three of the widest strips, and part of a fourth.
const MOST_BYTES: u16 = 104;
/// The key, and the bytes that come closest to it in the test of a whole dword.
const AWKWARD: [u8; 4] = [0, 1, 0x80, 0x81];

fn strips(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    match pc.args().line() {
        "bytes" => bytes(recorder),
        "words" => words(recorder),
        "tables" => tables(recorder),
        _ => every_dword(recorder),
    }
}

fn sizes<P: Pixel>() -> impl Iterator<Item = Size> {
    (1..=MOST_BYTES / size_of::<P>() as u16).map(|width| Size::new(width, 1 + width % 5))
}

/// Draws a shape over noise from offset 0, and then up to the last byte of the segment.
#[inline(never)]
fn at_both_ends<P: Pixel>(
    recorder: &mut Recorder,
    target: &mut Bitmap<P>,
    shape: &impl Draw<P>,
) -> Result<(), Error> {
    let (mut surface, Size { width, height }) =
        (target.surface(), shape.bounds(Point::ZERO).size());
    let whole = surface.bounds();
    for at in [Point::ZERO, Point::new(whole.right - width as i16, whole.bottom - height as i16)] {
        let around = Rect::at(at - Point::new(4, 1), Size::new(width + 8, height + 2));
        let noise = recorder.picture::<P>(around.size(), u16::MAX)?;
        surface.draw(&noise, Point::new(around.left, around.top));
        surface.draw(shape, at);
        recorder.record(&mut surface, around)?;
    }
    Ok(())
}

#[inline(never)]
fn bytes(recorder: &mut Recorder) -> Result<(), Error> {
    let target = &mut whole_segment()?;
    for size in sizes::<Index>() {
        for stretch in [2, 9, 60] {
            let bitmap = recorder.picture::<Index>(size, stretch)?;
            at_both_ends(recorder, target, &bitmap.keyed())?;
        }
        let masked = Masked::new(&recorder.picture(size, 9)?, &recorder.picture(size, 9)?)?;
        at_both_ends(recorder, target, &masked)?;
        let mut colours = recorder.picture::<Index>(size, 5)?;
        let mut colours = colours.surface();
        let colour = |at| colours.pixel(at).map(|pixel| pixel.0).filter(|&pixel| pixel != 0);
        let banked = Masked16::from_fn(size, colour)?;
        at_both_ends(recorder, target, &banked.in_bank(size.width as u8 / 4))?;
    }
    Ok(())
}

#[inline(never)]
fn words(recorder: &mut Recorder) -> Result<(), Error> {
    let target = &mut whole_segment()?;
    for size in sizes::<Rgb565>() {
        let bitmap = recorder.picture::<Rgb565>(size, 3)?;
        at_both_ends(recorder, target, &bitmap.keyed())?;
        for blend in [Blend::Add, Blend::Subtract, Blend::Average, Blend::Alpha(9)] {
            at_both_ends(recorder, target, &bitmap.blended(blend))?;
            at_both_ends(recorder, target, &bitmap.blended(blend).keyed())?;
        }
    }
    Ok(())
}

#[inline(never)]
fn tables(recorder: &mut Recorder) -> Result<(), Error> {
    let target = &mut whole_segment()?;
    for mix in [Mix::Translucent(11), Mix::Shadow(13)] {
        let table = MixTable::new(&Palette::VGA, mix)?;
        for size in sizes::<Index>() {
            let bitmap = recorder.picture::<Index>(size, 7)?;
            at_both_ends(recorder, target, &bitmap.mixed(&table))?;
        }
    }
    Ok(())
}

/// Keys each dword of [`AWKWARD`] bytes in every slot of a strip, after clear and after solid.
#[inline(never)]
fn every_dword(recorder: &mut Recorder) -> Result<(), Error> {
    let bitmap = Bitmap::from_fn(Size::new(256, 128), |Point { x, y }| {
        let (pattern, is_filler) = (y / 4 * 8 + x / 32, (x / 4 + y) % 2 == 0);
        let awkward = AWKWARD[(pattern >> (x % 4 * 2)) as usize % 4];
        Index(if is_filler { y as u8 & 2 } else { awkward })
    })?;
    at_both_ends(recorder, &mut whole_segment()?, &bitmap.keyed())
}
