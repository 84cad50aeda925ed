//! What every scene shares: its clock, its keys and its title.

use blit13::pc::{Keyboard, Video};
use blit13::prelude::*;

use crate::art::{self, Ramp};

pub const TITLE_ROWS: u16 = 12;
/// Its paper and its ink.
pub const TITLE_COLOURS: [Index; 2] = [Ramp::Navy.shade(3), Ramp::Yellow.shade(13)];
/// The part of the screen above the title.
pub const STAGE: Rect = Rect::new(0, 0, 320, 200 - TITLE_ROWS as i16);

/// What comes after a scene.
#[derive(Clone, Copy)]
pub enum Ending {
    Next,
    Previous,
    Quit,
}

/// One run of a scene.
pub struct Show<'a> {
    keyboard: &'a mut Keyboard,
    pub title: &'static str,
    frame: u16,
    frames: u16,
    ending: Ending,
}

impl<'a> Show<'a> {
    pub fn new(keyboard: &'a mut Keyboard, title: &'static str, frames: u16) -> Self {
        Self { keyboard, title, frame: 0, frames, ending: Ending::Next }
    }

    pub fn ending(&self) -> Ending {
        self.ending
    }

    pub fn frames_shown(&self) -> u16 {
        self.frame
    }

    /// The number of the next frame, from 0, until the time is up or a key ends the scene.
    pub fn next_frame(&mut self) -> Option<u16> {
        if let Some(press) = self.keyboard.poll() {
            self.ending = match press.key() {
                Some(Key::Escape) => Ending::Quit,
                Some(Key::Left | Key::Up | Key::Backspace) => Ending::Previous,
                _ => Ending::Next,
            };
            return None;
        }
        (self.frame < self.frames).then(|| {
            self.frame += 1;
            self.frame - 1
        })
    }

    /// Plays a scene in mode 13h. `draw` gets the stage, as the last frame left it, and the frame's
    /// number.
    pub fn play(
        &mut self,
        video: &mut Video,
        draw: &mut dyn FnMut(&mut Surface, u16) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.play_on(video.mode13h(&art::PALETTE)?, TITLE_COLOURS, draw)
    }

    /// The same in a palette of the scene's own, which runs from black to white.
    pub fn effect(
        &mut self,
        video: &mut Video,
        palette: &Palette,
        draw: &dyn Fn(&mut Surface, u16),
    ) -> Result<(), Error> {
        self.play_on(video.mode13h(palette)?, [Index(0), Index(255)], &mut |stage, frame| {
            draw(stage, frame);
            Ok(())
        })
    }

    fn play_on(
        &mut self,
        mut screen: Screen,
        title_colours: [Index; 2],
        draw: &mut dyn FnMut(&mut Surface, u16) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.draw_title(&mut screen.frame(), title_colours);
        while let Some(number) = self.next_frame() {
            let mut frame = screen.frame();
            frame.set_clip(STAGE);
            draw(&mut frame, number)?;
            frame.present();
        }
        Ok(())
    }

    /// Draws the title in the bottom rows of a surface.
    pub fn draw_title(&self, surface: &mut Surface, [paper, ink]: [Index; 2]) {
        let all = surface.bounds();
        let bar = Rect { top: all.bottom - TITLE_ROWS as i16, ..all };
        surface.fill(bar, paper);
        let at = Point::new(160 - self.title.len() as i16 * 4, bar.top + 2);
        surface.text(&Font::portable(), at, ink, self.title);
    }
}

/// A place on a looping path about the middle of the stage. Each `number` has its own path.
pub fn wander(number: u16, frame: u16, reach: Point) -> Point {
    let phase = Angle(0x2F1B) * number;
    let across = phase + Angle(130 + number % 7 * 23) * frame;
    let down = phase * 3 + Angle(250 - number % 5 * 31) * frame;
    Point::new(160 + (across.sin() * reach.x).round(), 94 + (down.cos() * reach.y).round())
}

/// The corner of a square picture that has its middle at a point.
pub fn corner(middle: Point, half_side: i16) -> Point {
    Point::new(middle.x - half_side, middle.y - half_side)
}
