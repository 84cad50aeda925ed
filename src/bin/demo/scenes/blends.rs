//! Hi-colour layers, and translucency in mode 13h.

use blit13::blend::{Blend, Mix, MixTable};
use blit13::math::Angle;
use blit13::pc::Video;
use blit13::pc::vesa::{HiColourScreen, Resolution};
use blit13::prelude::*;

use super::Scene;
use crate::art::{self, PALETTE, Ramp};
use crate::show::{STAGE, Show, wander};

pub const SCENES: &[Scene] = &[
    Scene { name: "glass", title: "Glass and glow from palette tables", play: glass },
    Scene { name: "lights", title: "RGB565 lights, added over a picture", play: lights },
    Scene { name: "panel", title: "A translucent panel, composed in strips", play: panel },
];

const LIGHT_SIDE: u16 = 112;
const TILE_SIDE: u16 = 64;

fn glass(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let (tile, ball) = (art::ripples(Ramp::Blue)?, art::ball(64, 0, Ramp::Orange)?);
    let glass = MixTable::new(&PALETTE, Mix::Translucent(18))?;
    let glow = MixTable::new(&PALETTE, Mix::Additive)?;
    show.play(video, &mut |stage, frame| {
        art::wallpaper(stage, &tile);
        for number in 0..6 {
            let at = wander(number, frame, Point::new(130, 70)) - Point::new(32, 32);
            stage.draw(&ball.mixed(if number < 3 { &glass } else { &glow }), at);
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
#[inline(never)]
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

#[inline(never)]
fn play(screen: &mut HiColourScreen, show: &mut Show, panel_height: u16) -> Result<(), Error> {
    let tile = picture(TILE_SIDE, TILE_SIDE, &mut bricks)?;
    let lights = [&light(0)?, &light(1)?, &light(2)?];
    let mut label = Bitmap::new(Size::new(320, panel_height))?;
    let (mut label, middle) = (label.surface(), panel_height as i16 / 2);
    label.clear(Ramp::Navy.shade(6));
    label.outline(Rect::new(0, 0, 320, panel_height as i16), Ramp::Grey.shade(15));
    let at = Point::new(160 - show.title.len() as i16 * 4, middle - 4);
    label.text(&Font::portable(), at, Ramp::Grey.shade(15), show.title);
    let panel = picture(320, panel_height, &mut |at| PALETTE[label.pixel(at).unwrap_or_default()])?;

    let whole = screen.bounds();
    while let Some(frame) = show.next_frame() {
        screen.compose_with(whole, |strip| {
            // Walking the wall from the strip's first row skips the tiles that it cannot show.
            let Rect { top, right, bottom, .. } = strip.clip();
            let mut at = Point::new(0, top & -(TILE_SIDE as i16));
            while at.y < bottom {
                strip.draw(&tile.blended(Blend::Opaque), at);
                at.x += TILE_SIDE as i16;
                if at.x == right {
                    at = Point::new(0, at.y + TILE_SIDE as i16);
                }
            }
            for number in 0..right as u16 / 64 {
                let light = lights[usize::from(number % 3)];
                strip.draw(&light.blended(Blend::Add), roam(number, frame, &whole, light));
            }
            strip.draw(&panel.blended(Blend::Average), roam(13, frame, &whole, &panel));
        });
        screen.wait_for_retrace();
    }
    Ok(())
}

/// The corner of a picture that wanders all over a screen, and never leaves it.
#[inline(never)]
fn roam(number: u16, frame: u16, screen: &Rect, picture: &Bitmap<Rgb565>) -> Point {
    let Size { width, height } = picture.size();
    let reach =
        Point::new((screen.right - width as i16) >> 1, (screen.bottom - height as i16) >> 1);
    let Point { x, y } = wander(number, frame, reach);
    Point::new(x + reach.x - STAGE.right / 2, y + reach.y - STAGE.bottom / 2)
}

#[inline(never)]
fn picture(
    width: u16,
    height: u16,
    colour: &mut dyn FnMut(Point) -> Rgb,
) -> Result<Bitmap<Rgb565>, Error> {
    Bitmap::from_fn(Size::new(width, height), |at| Rgb565::from_rgb(colour(at)))
}

/// A dim wall whose bricks are lit from above.
fn bricks(Point { x, y }: Point) -> Rgb {
    let is_mortar = y & 15 < 2 || (x + (y & 16)) & 31 < 2;
    let grain = ((Angle(0x9E37) * (x * x + y * 71) as u16).0 >> 12) as u8;
    let level = if is_mortar { 8 } else { 64 - (y & 15) as u8 * 2 + grain };
    Rgb(level, level - level / 4, level - level / 4)
}

/// A round light that is mostly red, green or blue.
#[inline(never)]
fn light(channel: u8) -> Result<Bitmap<Rgb565>, Error> {
    const RADIUS: i32 = LIGHT_SIDE as i32 / 2;
    picture(LIGHT_SIDE, LIGHT_SIDE, &mut |at| {
        let (x, y) = (i32::from(at.x) - RADIUS, i32::from(at.y) - RADIUS);
        let nearness = (RADIUS * RADIUS - x * x - y * y).max(0) as u32;
        let level = nearness * nearness / (RADIUS.pow(4) as u32 / 240);
        let [red, green, blue, _] =
            ((level / 8 * 0x01_0101) | level << (channel * 8)).to_le_bytes();
        Rgb(red, green, blue)
    })
}
