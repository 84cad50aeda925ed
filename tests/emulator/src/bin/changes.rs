//! What a back buffer notes of each draw, or with `saved` or `stacked`, backgrounds that are put back.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(changes);

fn changes(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    match pc.args().line() {
        "saved" => saved::<Index>(recorder).and_then(|()| saved::<Rgb565>(recorder)),
        "stacked" => stacked(recorder),
        _ => presented(recorder, &mut pc.video.mode13h(&Palette::VGA)?),
    }
}

/// Records the bytes that each frame presents, and then the screen that they add up to.
fn presented(recorder: &mut Recorder, screen: &mut Screen) -> Result<(), Error> {
    let sprite = Sprite::new(&recorder.picture(Size::new(37, 21), 9)?)?;
    let random = &mut recorder.random;
    let mut counts = Bitmap::from_fn(Size::new(40, 20), |turn| {
        let at = Point::new(random.between(-40..330), random.between(-25..205));
        let most = [8, 140, 400][usize::from(random.below(3))];
        let area = Rect::at(at, Size::new(random.below(most), random.below(most / 2)));
        let (mut frame, colour) = (screen.frame(), Index(random.bits() as u8));
        match turn.x {
            0 => frame.clear(colour),
            1 => frame.fill(Rect::new(0, turn.y % 2, 320, 199 + turn.y % 2), colour),
            2..8 => frame.set_pixel(at, colour),
            8..14 => frame.line(at, Point::new(area.right, area.bottom), colour),
            14..22 => frame.draw(&sprite, at),
            _ => frame.fill(area, colour),
        }
        frame.set_pixel(Point::new(319, 199 * (turn.y % 2)), Index(turn.x as u8));
        Rgb565(frame.present_now() as u16)
    })?;
    recorder.record(&mut counts.surface(), Rect::new(0, 0, 40, 20))?;
    recorder.record(&mut screen.surface(), Rect::new(0, 0, 320, 200))
}

#[inline(never)]
fn saved<P: Pixel>(recorder: &mut Recorder) -> Result<(), Error> {
    let (mut target, mut backdrop) = (whole_segment::<P>()?, Backdrop::new(4000)?);
    for width in [1, 2, 3, 4, 5, 6, 7, 8, 33] {
        let background = recorder.picture(Size::new(width, 1 + width % 4), 2000)?;
        let mut result = Ok(());
        recorder.sweep(&mut target.surface(), background.size(), &mut |surface, at| {
            let area = Rect::at(at, background.size());
            surface.draw(&background, at);
            // The second record starts part way through the store.
            for colour in [P::KEY, P::from_bits(7)] {
                result = result.and(backdrop.save(surface, area));
                surface.fill(area, colour);
            }
            backdrop.wipe_all(surface);
        })?;
        result?;
    }
    Ok(())
}

/// Fills a store of over 64 KiB with records of every size, some of them empty, and takes them off again.
#[inline(never)]
fn stacked(recorder: &mut Recorder) -> Result<(), Error> {
    let (mut target, mut backdrop) = (Bitmap::new(Size::new(320, 200))?, Backdrop::new(90_003)?);
    let sprite = Rle::new(&recorder.picture(Size::new(37, 21), 9)?)?;
    let mut surface = target.surface();
    for round in 0..3 {
        for turn in 0..400 {
            let random = &mut recorder.random;
            let at = Point::new(random.between(-60..350), random.between(-40..220));
            let most = [4, 9, 120][usize::from(random.below(3))];
            let area = Rect::at(at, Size::new(random.below(most), random.below(most)));
            let is_done = match random.below(8) {
                0 => backdrop.wipe_last(&mut surface),
                1 => backdrop.draw(&mut surface, &sprite, at).is_ok(),
                _ => backdrop.save(&mut surface, area).is_ok(),
            };
            surface.fill(area, Index(turn as u8));
            recorder.record_bytes(&[is_done.into()])?;
        }
        if round == 1 {
            // Some records pass this surface's edges.
            let mut other = Bitmap::new(Size::new(250, 150))?;
            backdrop.wipe_all(&mut other.surface());
            recorder.record(&mut other.surface(), Rect::new(0, 0, 250, 150))?;
        }
        backdrop.wipe_all(&mut surface);
        recorder.record(&mut surface, Rect::new(0, 0, 320, 200))?;
    }
    Ok(())
}
