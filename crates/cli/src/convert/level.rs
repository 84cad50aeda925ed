//! The preview of a level: its visible layers, at its full size and with no parallax.

use anyhow::{Result, ensure};
use blit13::prelude::*;
use blit13_import::{Art, Content};
use image::{RgbaImage, imageops};

use super::preview::{NAME, indexed, loaded, render};

/// It is drawn a screenful at a time, as a program would draw it.
const SCREEN: Size = Size::new(320, 200);
const MAX_PIXELS: u32 = 1 << 28;

pub fn draw(art: &Art, place: usize, level: &blit13_import::Level) -> Result<RgbaImage> {
    let (width, height) = level.size();
    let origin = &art.assets[place].origin;
    ensure!(
        width * height <= MAX_PIXELS,
        "cannot preview {origin}: {width}x{height} is over {MAX_PIXELS} pixels"
    );
    loaded(art, place, Content::Level(level.clone()), |pack| {
        let (mut level, colour): (Level, _) = (pack.load(NAME)?, indexed(pack)?);
        level.layers_mut().iter_mut().for_each(|layer| layer.parallax = (Fixed::ONE, Fixed::ONE));
        let mut picture = RgbaImage::new(width, height);
        for y in (0..height).step_by(SCREEN.height.into()) {
            for x in (0..width).step_by(SCREEN.width.into()) {
                let camera = Point::new(x as i16, y as i16);
                let screen = render(SCREEN, &colour, |surface| level.draw(surface, camera))?;
                imageops::replace(&mut picture, &screen, x.into(), y.into());
            }
        }
        Ok(picture)
    })
}
