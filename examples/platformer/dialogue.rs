//! Speech, which is typed out a page at a time. Each line of its text in Tiled starts a page.

use alloc::string::{String, ToString};

use blit13::level::Text;
use blit13::prelude::*;

use crate::art;
use crate::input::Pad;
use crate::picture::{SCREEN, panel};

const PANEL: Rect = Rect::new(12, 20, 308, 70);
const PORTRAIT: Rect = Rect::new(18, 26, 56, 64);
const WORDS: Rect = Rect::new(64, 28, 294, 64);

#[derive(Clone, Copy)]
pub enum Speaker {
    Owl,
    Queen,
}

#[derive(Clone)]
pub struct Dialogue {
    speaker: Speaker,
    /// From the start of this page on.
    text: String,
    shown: usize,
    was_held: bool,
}

impl Dialogue {
    pub fn new(speaker: Speaker, text: Text) -> Self {
        Self { speaker, text: text.to_string(), shown: 0, was_held: true }
    }

    fn line(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }

    fn page(&self) -> Paragraph<'_, 'static> {
        Paragraph::new(&art::LETTERS, self.line()).within(WORDS.size()).with_line_gap(2)
    }

    /// A button shows the rest of the page, and then turns it. Returns whether there is more to read.
    pub fn step(&mut self, pad: Pad) -> bool {
        let is_held = pad.jump || pad.throw;
        if !is_held || self.was_held {
            self.shown += 1;
        } else if self.shown < self.page().characters() {
            self.shown = self.page().characters();
        } else {
            let read = self.line().len() - self.page().overflow().len();
            let rest = self.text.get(read..).unwrap_or_default();
            (self.text, self.shown) = (rest.trim_ascii_start().into(), 0);
        }
        self.was_held = is_held;
        !self.text.is_empty()
    }

    pub fn draw(&self, frame: &mut Surface) {
        panel(frame, PANEL);
        let page = self.page();
        if self.shown >= page.characters() && self.shown & 16 == 0 {
            frame.draw(&art::SPARK[0], Point::new(PANEL.right - 9, PANEL.bottom - 9));
        }
        frame.draw(&page.first(self.shown), WORDS.corner());
        let (portrait, at) = match self.speaker {
            Speaker::Owl => (&art::OWL[0], Point::new(19, 31)),
            Speaker::Queen => (&art::QUEEN[0], Point::new(19, 27)),
        };
        frame.fill(PORTRAIT, art::PLUM);
        frame.set_clip(PORTRAIT);
        frame.draw(portrait, PORTRAIT.corner() + at);
        frame.set_clip(SCREEN);
    }
}
