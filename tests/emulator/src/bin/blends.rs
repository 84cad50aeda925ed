//! Blends, tables and VESA screens, as the argument says.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[path = "../../../host/blend/channels.rs"]
mod channels;

use blit13::pc::vesa::{HiColourScreen, Resolution};
use blit13::prelude::*;
use blit13::println;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(blends);

/// Each count of odd bytes, around each width of a loop's strip.
const WIDTHS: [u16; 12] = [1, 2, 3, 4, 7, 8, 9, 16, 17, 18, 35, 50];
const BLENDS: [Blend; 4] = [Blend::Add, Blend::Subtract, Blend::Average, Blend::Alpha(21)];

fn blends(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    match pc.args().line() {
        "pairs" => every_pair(),
        "words" => words(recorder),
        "tables" => tables(recorder),
        "low" => card(recorder, &mut pc.video.hi_colour(Resolution::Low)?),
        _ => card(recorder, &mut pc.video.hi_colour(Resolution::High)?),
    }
}

#[inline(never)]
fn every_pair() -> Result<(), Error> {
    let (mut right, mut wrong) = (0, 0);
    let keyed = BLENDS.into_iter().map(|blend| (blend, true));
    for (blend, is_keyed) in channels::all_blends().map(|blend| (blend, false)).chain(keyed) {
        let counts = channels::check_every_pair(blend, is_keyed)?;
        (right, wrong) = (right + counts[0], wrong + counts[1]);
    }
    println!("{right} right, {wrong} wrong");
    Ok(())
}

fn sizes() -> impl Iterator<Item = Size> {
    WIDTHS.into_iter().map(|width| Size::new(width, 1 + width % 3 * 2))
}

#[inline(never)]
fn words(recorder: &mut Recorder) -> Result<(), Error> {
    let mut target = whole_segment()?;
    for size in sizes() {
        let mut bitmap = recorder.picture::<Rgb565>(size, 3)?;
        // Adding and subtracting pass over black.
        bitmap.surface().fill(Rect::new(3, 0, 7, 2), Rgb565(0));
        for blended in BLENDS.map(|blend| bitmap.blended(blend)) {
            recorder.sweep_shape(&mut target.surface(), &blended)?;
            recorder.sweep_shape(&mut target.surface(), &blended.keyed())?;
        }
    }
    Ok(())
}

#[inline(never)]
fn tables(recorder: &mut Recorder) -> Result<(), Error> {
    let mut target = whole_segment()?;
    let every_row = Bitmap::from_fn(target.size(), |at| Index(at.y as u8))?;
    for mix in [Mix::Additive, Mix::Shadow(13)] {
        let (table, mut surface) = (MixTable::new(&Palette::VGA, mix)?, target.surface());
        let (all, columns) = (surface.bounds(), core::array::from_fn::<_, 256, _>(|x| x as u8));
        (0..256).for_each(|y| surface.write_row(Point::new(0, y), &columns));
        surface.draw(&every_row.mixed(&table), Point::ZERO);
        recorder.record(&mut surface, all)?;
        for size in sizes() {
            let bitmap = recorder.picture::<Index>(size, 5)?;
            recorder.sweep_shape(&mut surface, &bitmap.mixed(&table))?;
        }
    }
    Ok(())
}

/// Composes a frame, then draws straight on it across the edges of the card's windows.
#[inline(never)]
fn card(recorder: &mut Recorder, screen: &mut HiColourScreen) -> Result<(), Error> {
    let bitmap = recorder.picture::<Rgb565>(Size::new(201, 120), 30)?;
    let (runs, whole) = (Rle::new(&bitmap)?, screen.bounds());
    let random = &mut recorder.random;
    let mut place =
        || Point::new(random.between(-99..whole.right), random.between(-50..whole.bottom));
    screen.compose(Layers(&BLENDS.map(|blend| bitmap.blended(blend).at(place()))));
    let mut surface = screen.surface();
    for blend in BLENDS {
        surface.draw(&runs, place());
        surface.draw(&bitmap.blended(blend), Point::new(31, 30));
        surface.draw(&bitmap.blended(blend).keyed(), place());
        surface.line(place(), place(), Rgb565(0xFFE0));
    }
    surface.text(&Font::portable(), Point::new(100, 48), Rgb565(0xFFFF), "Across a window");
    let copy = surface.grab(Rect::new(90, 40, 200, 110))?;
    surface.draw(&copy, Point::new(whole.right - 100, whole.bottom - 60));
    recorder.record(&mut surface, whole)
}
