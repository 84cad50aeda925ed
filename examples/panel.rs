//! A translucent panel that slides and fades at 640x480. Only what it touches is composed again.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::pc::vesa::Resolution;
use blit13::prelude::*;

blit13::entry!(panel);

const WHITE: Rgb565 = Rgb565::from_rgb(Rgb(255, 255, 255));
const SIZE: Size = Size::new(240, 120);
/// More than the panel moves in a frame.
const MARGIN: i16 = 6;

fn panel(pc: &mut Pc) -> Result<(), Error> {
    let tile = Bitmap::from_fn(Size::new(128, 128), |at| {
        let [across, down] = [at.x, at.y].map(|along| (along - 64).unsigned_abs().min(63) as u8);
        Rgb565::from_rgb(Rgb(across * 4, (across ^ down) * 3, down * 4))
    })?;
    let tiles = [tile];
    let wall = TileMap::new(&tiles, Size::new(128, 128), 1, &[0])?.repeating();
    let mut glass = Bitmap::new(SIZE)?;
    let mut surface = glass.surface();
    surface.clear(Rgb565::from_rgb(Rgb(0, 16, 64)));
    surface.outline(surface.bounds(), WHITE);

    let mut screen = pc.video.hi_colour(Resolution::High)?;
    let (mut changed, mut turn) = (screen.bounds(), Angle(0));
    while pc.keyboard.poll().is_none() {
        turn += Angle::degrees(1);
        let at = Point::new(200 + (turn.sin() * 180).round(), 180 + (turn.cos() * 150).round());
        let alpha = (18 + ((turn * 3).sin() * 8).round()) as u8;
        screen.compose_with(changed, |strip| {
            strip.draw(&wall, Point::ZERO);
            strip.draw(&glass.blended(Blend::Alpha(alpha)), at);
            strip.text(&Font::portable(), at + Point::new(52, 56), WHITE, "Any key ends this");
        });
        screen.wait_for_retrace();
        let Rect { left, top, right, bottom } = Rect::at(at, SIZE);
        changed = Rect::new(left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN);
    }
    Ok(())
}
