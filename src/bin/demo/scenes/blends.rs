//! Hi-colour layers, and translucency in mode 13h.

#[path = "../../../../examples/common/light.rs"]
mod light;

use blit13::pc::Video;
use blit13::pc::vesa::{HiColourScreen, Resolution};
use blit13::prelude::*;
use light::light;

use super::Scene;
use crate::art::{self, PALETTE, Ramp};
use crate::show::{STAGE, Show, corner, wander};

pub const SCENES: &[Scene] = &[
    Scene { name: "glass", title: "Glass and glow from palette tables", play: glass },
    Scene { name: "lights", title: "RGB565 lights, added over a picture", play: lights },
    Scene { name: "panel", title: "A translucent panel, composed in strips", play: panel },
];

const TILE_SIDE: u16 = 64;

fn glass(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let glass = MixTable::new(&PALETTE, Mix::Translucent(18))?;
    let glow = MixTable::new(&PALETTE, Mix::Additive)?;
    show.play(video, &mut |stage, frame| {
        art::tile(stage, 1, &[0], Point::ZERO)?;
        for number in 0..6 {
            let at = corner(wander(number, frame, Point::new(130, 65)), 28);
            stage.draw(&art::SUN.mixed(if number < 3 { &glass } else { &glow }), at);
        }
        Ok(())
    })
}

fn lights(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    hi_colour(video, show, [Resolution::Low, Resolution::High], 20)
}

fn panel(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    hi_colour(video, show, [Resolution::High, Resolution::Low], 120)
}

/// Plays at the first size that the card has, or else says that it has neither.
fn hi_colour(
    video: &mut Video,
    show: &mut Show,
    sizes: [Resolution; 2],
    panel_height: u16,
) -> Result<(), Error> {
    for size in sizes {
        match &mut video.hi_colour(size) {
            Ok(screen) => return play(screen, show, panel_height),
            Err(error) if error.kind() == ErrorKind::Unsupported => {}
            Err(error) => return Err(*error),
        }
    }
    show.play(video, &mut |stage, _| {
        let text = "This card has no RGB565 mode\n\nat 320x200 or 640x480.";
        stage.text(&Font::portable(), Point::new(48, 84), Ramp::Grey.shade(14), text);
        Ok(())
    })
}

fn play(screen: &mut HiColourScreen, show: &mut Show, panel_height: u16) -> Result<(), Error> {
    let mut panel = Bitmap::new(Size::new(320, panel_height))?;
    let (mut label, white) = (panel.surface(), Rgb565(0xFFFF));
    label.clear(white);
    label.fill(Rect::new(1, 1, 319, panel_height as i16 - 1), Rgb565::from_rgb(Rgb(32, 44, 88)));
    let at = Point::new(160 - show.title.len() as i16 * 4, panel_height as i16 / 2 - 4);
    label.text(&Font::portable(), at, white, show.title);

    let lights = [light(Rgb(240, 30, 30))?, light(Rgb(30, 240, 30))?, light(Rgb(30, 30, 240))?];
    let whole = screen.bounds();
    while let Some(frame) = show.next_frame() {
        screen.compose_with(whole, |strip| {
            // Walking the wall from the strip's first row skips the tiles that it cannot show.
            let Rect { top, right, bottom, .. } = strip.clip();
            let mut at = Point::new(0, top & -(TILE_SIDE as i16));
            while at.y < bottom {
                strip.draw(&art::BRICKS.blended(Blend::Opaque), at);
                at.x += TILE_SIDE as i16;
                if at.x == right {
                    at = Point::new(0, at.y + TILE_SIDE as i16);
                }
            }
            for number in 0..right as u16 / 64 {
                let light = &lights[usize::from(number % 3)];
                strip.draw(&light.blended(Blend::Add), roam(number, frame, &whole, light));
            }
            strip.draw(&panel.blended(Blend::Average), roam(13, frame, &whole, &panel));
        });
        screen.wait_for_retrace();
    }
    Ok(())
}

/// The corner of a picture that wanders all over a screen, and never leaves it.
fn roam(number: u16, frame: u16, screen: &Rect, picture: &Bitmap<Rgb565>) -> Point {
    let Size { width, height } = picture.size();
    let reach =
        Point::new((screen.right - width as i16) >> 1, (screen.bottom - height as i16) >> 1);
    let Point { x, y } = wander(number, frame, reach);
    Point::new(x + reach.x - STAGE.right / 2, y + reach.y - STAGE.bottom / 2)
}
