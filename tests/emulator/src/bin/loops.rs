//! Blits, sprites and shapes, on the surface that the argument names.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(loops);

/// Each count of odd bytes, around each length at which a loop changes its method.
const WIDTHS: [u16; 22] =
    [1, 2, 3, 4, 5, 6, 7, 9, 14, 16, 19, 31, 32, 33, 34, 35, 48, 49, 54, 63, 64, 101];

fn loops(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    match pc.args().line() {
        "screen" => indexed(recorder, &mut pc.video.mode13h_direct(&Palette::VGA)?.surface()),
        "segment" => indexed(recorder, &mut whole_segment()?.surface()),
        "words" => either_depth::<Rgb565>(recorder, &mut whole_segment()?.surface()),
        "strokes" => {
            strokes::<Index>(recorder, &mut whole_segment()?.surface())?;
            strokes::<Rgb565>(recorder, &mut whole_segment()?.surface())?;
            strokes::<Rgb565>(recorder, &mut Bitmap::new(Size::new(330, 130))?.surface())?;
            strokes(recorder, &mut pc.video.mode13h_direct(&Palette::VGA)?.surface())
        }
        _ => tall(recorder),
    }
}

fn size(width: u16) -> Size {
    Size::new(width, [1, 2, 11, 19][usize::from(width + width / 4) % 4])
}

#[inline(never)]
fn either_depth<P: Pixel>(recorder: &mut Recorder, surface: &mut Surface<P>) -> Result<(), Error> {
    for size in WIDTHS.map(size) {
        for stretch in [3, 12, 2000] {
            let bitmap = recorder.picture::<P>(size, stretch)?;
            recorder.sweep_shape(surface, &bitmap.keyed())?;
            recorder.sweep_shape(surface, &Rle::new(&bitmap)?)?;
        }
        for flip in [Flip::Horizontal, Flip::Vertical, Flip::Both] {
            recorder.sweep_shape(surface, &gradient(size)?.flipped(flip)?)?;
        }
        let colour = P::from_bits(recorder.random.bits() as u16);
        recorder
            .sweep(surface, size, &mut |surface, at| surface.fill(Rect::at(at, size), colour))?;
        recorder
            .sweep(surface, size, &mut |surface, at| surface.outline(Rect::at(at, size), colour))?;
        recorder.sweep(surface, size, &mut |surface, at| {
            let Rect { left, top, right, bottom } = Rect::at(at, size);
            surface.line(at, Point::new(right - 1, bottom - 1), colour);
            surface.line(Point::new(right - 1, top), Point::new(left, bottom - 1), colour);
            surface.set_pixel(Point::new(right - 1, bottom - 1), P::KEY);
        })?;
    }
    let font = Font::portable().in_colour(P::from_bits(0x4321));
    let speech = Paragraph::new(&font, "Zoë  is\r\nunstoppable now").within(Size::new(51, 40));
    recorder.sweep_shape(surface, &speech.aligned(Align::Centre).first(17))?;
    recorder.sweep_shape(surface, &Font::portable().text("Wy█\né╬", P::from_bits(0x1234)))
}

/// Lines and rows of any length, through windows at the surface's very end.
#[inline(never)]
fn strokes<P: Pixel>(recorder: &mut Recorder, surface: &mut Surface<P>) -> Result<(), Error> {
    let Rect { right, bottom, .. } = surface.bounds();
    let around = Rect::new(right - 24, bottom - 24, right, bottom);
    for case in 0..400 {
        let random = &mut recorder.random;
        let mut inset = |most| random.between(-4..most).max(0);
        let (left, top) = (around.left + 2 + inset(14), around.top + 2 + inset(14));
        surface.set_clip(Rect::new(left, top, right - inset(12), bottom - inset(12)));
        let mut near =
            || Point::new(right - random.between(-3..27), bottom - random.between(-3..27));
        let (mut start, mut end) = (near(), near());
        let (step, at) = (end - start, start);
        let stretch = [0, 0, 3, 40, 1100, 30_000][case % 6];
        (start, end) = (start - step * stretch, end + step * (stretch * (case % 5).min(1) as i16));
        surface.line(start, end, P::from_bits(random.bits() as u16));
        let mut bytes: [u8; 41] = core::array::from_fn(|_| random.bits() as u8);
        let bytes = &mut bytes[..random.below(42).into()];
        surface.write_row(at - Point::new(9, 0), bytes);
        surface.read_row(at + step - Point::new([9, right - 9][case % 2], 0), bytes);
        recorder.record_bytes(bytes)?;
        recorder.record(surface, around)?;
    }
    Ok(())
}

/// A picture in which no two neighbours are alike.
fn gradient<P: Pixel>(size: Size) -> Result<Bitmap<P>, Error> {
    Bitmap::from_fn(size, |at| P::from_bits((at.x as u16).wrapping_mul(259) ^ (at.y as u16 * 37)))
}

#[inline(never)]
fn indexed(recorder: &mut Recorder, surface: &mut Surface) -> Result<(), Error> {
    either_depth(recorder, surface)?;
    for size in WIDTHS.map(size) {
        for stretch in [3, 2000] {
            let sprite = Sprite::with_budget(&recorder.picture(size, stretch)?, u32::MAX)?;
            recorder.sweep_shape(surface, &sprite)?;
        }
        let masked = Masked::new(&recorder.picture(size, 9)?, &recorder.picture(size, 9)?)?;
        recorder.sweep_shape(surface, &masked)?;
        let colour = |_| Some(recorder.random.below(24) as u8).filter(|&colour| colour < 16);
        let banked = Masked16::from_fn(size, colour)?;
        recorder.sweep_shape(surface, &banked.in_bank(size.width as u8))?;
    }
    Ok(())
}

/// A surface, a source, a run-length sprite and a backdrop that each pass 64 KiB.
fn tall(recorder: &mut Recorder) -> Result<(), Error> {
    let mut target = Bitmap::<Rgb565>::new(Size::new(330, 130))?;
    let source = recorder.picture(Size::new(310, 115), 400)?;
    for flip in [Flip::Horizontal, Flip::Vertical] {
        recorder.record(&mut source.flipped(flip)?.surface(), Rect::new(0, 0, 310, 115))?;
        drop(Bitmap::<Index>::new(Size::new(0, 9))?.flipped(flip)?);
    }
    let source = source.flipped(Flip::Both)?;
    let (runs, mut backdrop) = (Rle::new(&source)?, Backdrop::new(72_000)?);
    let mut surface = target.surface();
    for at in [Point::new(3, 2), Point::new(-7, -5), Point::new(20, 15), Point::new(41, 30)] {
        surface.draw(&source, at);
        surface.draw(&source.keyed(), at + Point::new(1, 1));
        backdrop.draw(&mut surface, &runs, at + Point::new(2, 3))?;
        let bounds = surface.bounds();
        recorder.record(&mut surface, bounds)?;
        backdrop.wipe_all(&mut surface);
        recorder.record(&mut surface, bounds)?;
    }
    Ok(())
}
