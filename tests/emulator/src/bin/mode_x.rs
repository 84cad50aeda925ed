//! Mode X. With no argument it draws with each of its loops. `views` shows some pans and splits, and
//! `wait` has each wait for a key. `panic`, `divide` and `forget` are ways out.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::level::{Name, TileId, Tileset};
use blit13::pc::mode_x::Height;
use blit13::prelude::*;
use blit13_emulator_tests::Recorder;
use blit13_emulator_tests::sys::{faults, hooks, machine};

blit13::entry!(mode_x);

fn mode_x(pc: &mut Pc) -> Result<(), Error> {
    match pc.args().line() {
        "" => loops(pc),
        way @ ("views" | "wait") => views(pc, way == "wait"),
        way => leave(pc, way),
    }
}

fn level(recorder: &mut Recorder, tile: Size, cells: Size) -> Result<Level, Error> {
    let mut sheet = recorder.picture(Size::new(tile.width, tile.height * 6), 9)?;
    let opaque = Rect::at(Point::ZERO, Size::new(tile.width, tile.height * 3));
    sheet.surface().paint_pixels(opaque, |_| Index(recorder.random.bits() as u8 | 1));
    let mut level = Level::new(Tileset::new(&sheet, tile)?, cells.width, cells.height)?;
    level.add_tiles(Name::NONE)?;
    level.fill_cells(Name::NONE, Rect::at(Point::ZERO, cells), |_| {
        Some(TileId(recorder.random.below(6)))
    })?;
    Ok(level)
}

fn loops(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    let mut screen = pc.video.mode_x(Height::Rows240, &Palette::VGA)?;
    for (width, height) in [(1, 1), (3, 2), (4, 37), (7, 9), (18, 5), (37, 30), (90, 3), (313, 2)] {
        let size = Size::new(width, height);
        let pixels = recorder.picture(size, 7)?;
        let (kept, sprite) = (screen.keep(&pixels)?, PlanarSprite::new(&Sprite::new(&pixels)?)?);
        let (right, bottom) = (width as i16, height as i16);
        let corners = [Point::ZERO, Point::new(right, bottom / 3), Point::new(right / 2, bottom)];
        let shapes: [&dyn Draw; 5] =
            [&pixels, &pixels.keyed(), &kept, &sprite, &Polygon::new(&corners, Index(77))?];
        let frame = &mut screen.frame();
        for shape in shapes {
            recorder.sweep(frame, size, &mut |it, at| it.draw(shape, at))?;
        }
        recorder.sweep(frame, size, &mut |it, at| {
            it.outline(Rect::at(at, size), Index(1));
            it.line(at, at + corners[2], Index(2));
            it.line(at + corners[1], at + corners[2], Index(2));
            it.set_pixel(at, Index(3));
        })?;
    }
    for tile in [Size::new(16, 16), Size::new(4, 3)] {
        let mut level = level(recorder, tile, Size::new(4, 3))?;
        level.make_planar()?;
        recorder.sweep(&mut screen.frame(), level.size(), &mut |it, at| level.draw(it, -at))?;
    }
    // Its rows are wider than the loops' straight code.
    let wide = screen.keep(&recorder.picture(Size::new(701, 2), 50)?)?;
    let mut copy = Bitmap::new(wide.size())?;
    copy.surface().draw(&wide, Point::ZERO);
    recorder.record(&mut copy.surface(), wide.bounds(Point::ZERO))
}

/// Saves each view as `VIEW0.BMP` and so on.
fn views(pc: &mut Pc, waits: bool) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    let level = level(recorder, Size::new(24, 24), Size::new(30, 90))?;
    let sprite = PlanarSprite::new(&Sprite::new(&recorder.picture(Size::new(24, 32), 9)?)?)?;
    let (clock, mut name) = (pc.timer.start(140)?, *b"VIEW0.BMP");
    for (height, bar, views) in
        [(Height::Rows240, 24, 4), (Height::Rows240, 0, 1), (Height::Rows200, 90, 2)]
    {
        let (mut screen, mut camera) =
            (pc.video.mode_x_scrolling(height, bar, &Palette::VGA)?, Point::new(1, 0));
        screen
            .status_bar()
            .paint_pixels(Rect::new(0, 0, 320, 90), |at| Index((at.x + at.y * 3) as u8));
        for _ in 0..views {
            // Four views take the copies right round video memory.
            for step in 0..17 {
                camera += Point::new(5, 13);
                let mut frame = screen.frame(&level, camera);
                frame.draw(&sprite, Point::new(step * 19 - 10, step * 5));
                frame.present();
            }
            screen.save_screenshot(str::from_utf8(&name).expect("it is ASCII"))?;
            name[4] += 1;
            waits.then(|| pc.keyboard.wait());
        }
    }
    drop(clock);
    Ok(())
}

fn leave(pc: &mut Pc, way: &str) -> Result<(), Error> {
    machine::stop_speaker_timer();
    let farewell = hooks::compare_on_exit();
    let mut screen = pc.video.mode_x_scrolling(Height::Rows240, 24, &Palette::VGA)?;
    screen.frame_with(Point::new(3, 5), |it| it.clear(Index(1))).present();
    core::mem::forget((screen, farewell));
    match way {
        "panic" => panic!("as asked"),
        "divide" => faults::divide_by_zero(),
        _ => {}
    }
    Ok(())
}
