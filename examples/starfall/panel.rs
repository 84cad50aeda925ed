//! What the player holds: the keyboard, and the joystick if there is one.

use blit13::pc::{Joy, Joystick, Keys};
use blit13::prelude::*;

use crate::world::Controls;

pub struct Panel<'a> {
    pub keys: Keys<'a>,
    pub stick: Option<Joystick<'a>>,
}

impl Panel<'_> {
    pub fn was_pressed(&mut self, key: Key, button: Joy) -> bool {
        self.keys.was_pressed(key) | self.stick.as_mut().is_some_and(|it| it.was_pressed(button))
    }

    /// It stays out of line so that the test of the game's size can tell it from the rest.
    #[inline(never)]
    pub fn controls(&mut self) -> Controls {
        let mut fires = self.keys.is_down(Key::Space) || self.keys.is_down(Key::LeftCtrl);
        let mut way = self.keys.arrows();
        if let Some(stick) = &mut self.stick {
            fires |= stick.is_down(Joy::Button1);
            way = if way == Point::ZERO { stick.arrows() } else { way };
        }
        Controls { way, fires }
    }
}
