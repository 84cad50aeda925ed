//! Parts of bitmaps, and surfaces of them, whose rectangles start off the bitmap.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(parts);

fn parts(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    let picture = recorder.picture::<Index>(Size::new(21, 13), 6)?;
    let part = picture.part(Rect::new(-3, -2, 18, 40));
    let mut target = whole_segment()?;
    recorder.sweep_shape(&mut target.surface(), &part)?;
    recorder.sweep_shape(&mut target.surface(), &part.cell(Size::new(9, 7), 1).keyed())?;
    let sprite = Sprite::new(part)?;
    recorder.sweep_shape(&mut target.surface(), &sprite)?;

    for height in [200, 230] {
        for corner in [Point::new(-7, -3), Point::new(-30_000, -20_000), Point::new(-1, 9)] {
            let mut bitmap = Bitmap::new(Size::new(320, height))?;
            let area = Rect::new(corner.x, corner.y, 400, 400);
            draw_on(recorder, &mut bitmap.surface_of(area), &sprite)?;
            recorder.record(&mut bitmap.surface(), Rect::new(0, 0, 400, 400))?;
        }
    }
    Ok(())
}

/// Draws across the first and last pixels of a surface, and reads them back.
#[inline(never)]
fn draw_on(recorder: &mut Recorder, surface: &mut Surface, sprite: &Sprite) -> Result<(), Error> {
    let bounds = surface.bounds();
    let (first, end) = (bounds.corner(), Point::new(bounds.right, bounds.bottom));
    surface.clear(Index(1));
    surface.polygon(&[first, end, Point::new(end.x, first.y)], Point::ZERO, Index(2))?;
    surface.polygon(&[first, end, Point::new(first.x, end.y)], Point::new(-5, 3), Index(3))?;
    surface.line(Point::ZERO, end, Index(4));
    for corner in [first, end] {
        for by in [Point::ZERO, Point::new(-6, 0), Point::new(0, -5), Point::new(-9, -6)] {
            surface.draw(sprite, corner + by);
            surface.text(&Font::portable(), corner + by, Index(5), "Ab");
        }
        let around = Rect::at(corner - Point::new(9, 9), Size::new(18, 18));
        recorder.record(surface, around)?;
        recorder.record(&mut surface.grab(around)?.surface(), Rect::new(0, 0, 18, 18))?;
    }
    Ok(())
}
