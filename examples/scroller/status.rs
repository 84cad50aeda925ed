//! The bar under the view, which tells what tile the camera is on.

use blit13::pc::mode_x::{ScrollingScreen, VideoPicture};
use blit13::prelude::*;

use crate::art;

pub const ROWS: u16 = 24;
const TEXT_ROW: i16 = 9;
/// Where each number ends. Both are multiples of 4, so the card copies the digits.
const ENDS: [i16; 2] = [224, 312];

pub struct Status {
    /// The ten of them, side by side.
    digits: VideoPicture,
    shown: [i16; 2],
}

impl Status {
    pub fn new(screen: &mut ScrollingScreen) -> Result<Self, Error> {
        let (font, mut digits) = (Font::portable(), Bitmap::new(Size::new(80, 8))?);
        digits.surface().clear(art::PANEL);
        digits.surface().text(&font, Point::ZERO, art::INK, "0123456789");
        let mut bar = screen.status_bar();
        bar.clear(art::PANEL);
        bar.outline(bar.bounds(), art::RIM);
        bar.text(&font, Point::new(8, TEXT_ROW), art::RIM, "Mode X             EAST      SOUTH");
        for end in ENDS {
            bar.text(&font, Point::new(end - 24, TEXT_ROW), art::INK, "000");
        }
        Ok(Self { digits: screen.keep(&digits)?, shown: [0; 2] })
    }

    /// Draws the digits that have changed, of one number a frame.
    pub fn show(&mut self, screen: &mut ScrollingScreen, camera: Point) {
        let tile = [camera.x / 16, camera.y / 16];
        let Some(axis) = (0..2).find(|&it| self.shown[it] != tile[it]) else { return };
        let (mut bar, mut x, mut new) = (screen.status_bar(), ENDS[axis], tile[axis]);
        let mut old = core::mem::replace(&mut self.shown[axis], new);
        while old != new {
            x -= 8;
            bar.set_clip(Rect::new(x, 0, x + 8, ROWS as i16));
            bar.draw(&self.digits, Point::new(x - new % 10 * 8, TEXT_ROW));
            (old, new) = (old / 10, new / 10);
        }
    }
}
