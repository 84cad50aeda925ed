//! Encodes pictures, collides sprites or reads pixels back from a file, as the argument says.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::pc::Files;
use blit13::prelude::*;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(making);

/// Sizes, and about how long their stretches are: many runs in a row, runs that are too long for one
/// header, and rows that pass a segment.
const PICTURES: [(u16, u16, u16); 9] = [
    (0, 3, 2),
    (3, 0, 2),
    (1, 70, 2),
    (9, 40, 30),
    (64, 9, 1),
    (63, 21, 6),
    (701, 3, 2),
    (4096, 3, 1500),
    (1100, 61, 500),
];

fn making(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    match pc.args().line() {
        "encode" => {
            runs::<Index>(recorder)?;
            runs::<Rgb565>(recorder)?;
            code(recorder)
        }
        "collide" => collisions(recorder),
        _ => {
            read_back(&pc.files, recorder, &mut whole_segment::<Index>()?.surface())?;
            read_back(
                &pc.files,
                recorder,
                &mut Bitmap::<Rgb565>::new(Size::new(331, 120))?.surface(),
            )?;
            let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
            read_back(&pc.files, recorder, &mut screen.surface())
        }
    }
}

#[inline(never)]
fn record<P: Pixel>(recorder: &mut Recorder, mut bitmap: Bitmap<P>) -> Result<(), Error> {
    let whole = Rect::at(Point::ZERO, bitmap.size());
    recorder.record(&mut bitmap.surface(), whole)
}

#[inline(never)]
fn record_number(recorder: &mut Recorder, number: u32) -> Result<(), Error> {
    record(recorder, Bitmap::<Index>::from_bytes(Size::new(4, 1), &number.to_le_bytes())?)
}

#[inline(never)]
fn runs<P: Pixel>(recorder: &mut Recorder) -> Result<(), Error> {
    for (width, height, stretch) in PICTURES {
        let picture = recorder.picture::<P>(Size::new(width, height), stretch)?;
        for left in [0, 3] {
            let runs = Rle::new(picture.part(Rect::new(left, 0, 5000, 5000)))?;
            record_number(recorder, runs.bytes())?;
            record(recorder, runs.to_bitmap()?)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn code(recorder: &mut Recorder) -> Result<(), Error> {
    let mut target = Bitmap::new(Size::new(320, 80))?;
    for &(width, height, stretch) in PICTURES[2..6].iter().chain(&[(30, 41, 4), (1023, 3, 4000)]) {
        let picture = recorder.picture(Size::new(width, height), stretch)?;
        let sprite = Sprite::with_budget(&picture, u32::MAX)?;
        record_number(recorder, sprite.bytes())?;
        recorder.sweep_shape(&mut target.surface(), &sprite)?;
    }
    Ok(())
}

/// Every pair of forms, with few pixels that show, so that both answers are common.
#[inline(never)]
fn collisions(recorder: &mut Recorder) -> Result<(), Error> {
    let mut counts = [0; 2];
    for round in 0..36 {
        let (ours, theirs) = (speckled(recorder, round % 3)?, speckled(recorder, round / 3 % 3)?);
        let mut answers = 0;
        for _ in 0..32 {
            let mut shift = |ours: u16, theirs: u16| {
                recorder.random.between(-1 - theirs as i16..ours as i16 + 2)
            };
            let x = shift(ours.size().width, theirs.size().width);
            let at = Point::new(x, shift(ours.size().height, theirs.size().height));
            let answer = ours.collides(Point::ZERO, &theirs, at);
            answers = answers << 1 | u32::from(answer);
            counts[usize::from(answer)] += 1;
        }
        record_number(recorder, answers)?;
    }
    if counts[0].min(counts[1]) < 100 { Err(Error::new("One answer is rare.")) } else { Ok(()) }
}

/// A sprite as code, as runs or as plain pixels. The widest has several pieces.
fn speckled(recorder: &mut Recorder, form: u32) -> Result<Sprite, Error> {
    let random = &mut recorder.random;
    let (width, height, gap) = [(5, 9, 4), (31, 14, 9), (400, 40, 40)][random.below(3) as usize];
    let shows = |_| Index(u8::from(random.below(gap) == 0));
    let picture = Bitmap::from_fn(Size::new(width, height), shows)?;
    let runs = Rle::new(&picture)?.bytes();
    let budget = [u32::MAX, runs, runs.min(picture.bytes())][form as usize];
    Sprite::with_budget(&picture, budget)
}

/// Saves noise, and reads it into the whole of a surface and into a window at its end.
#[inline(never)]
fn read_back<P: Pixel>(
    files: &Files,
    recorder: &mut Recorder,
    surface: &mut Surface<P>,
) -> Result<(), Error> {
    let whole = surface.bounds();
    let mut file = files.create("NOISE.BIN")?;
    file.write_pixels(&mut recorder.picture::<P>(whole.size(), 50)?.surface())?;
    file.close()?;
    for window in [whole, Rect::new(whole.right - 7, 5, whole.right, whole.bottom)] {
        surface.set_clip(window);
        files.open("NOISE.BIN")?.read_pixels(surface)?;
        recorder.record(surface, whole)?;
    }
    Ok(())
}
