//! The driver of the scripted mouse.

use super::state;
use crate::sys::Button;
use crate::sys::inputs::mouse;

#[derive(Debug)]
pub struct Driver {
    pub has_two_buttons: bool,
}

impl Driver {
    pub fn open(range: [u16; 2], _mickeys: u16) -> Option<Self> {
        mouse::open(range);
        state::with(|state| {
            state.has_mouse.then_some(Self { has_two_buttons: state.inputs.mouse.has_two_buttons })
        })
    }

    pub fn status(&self) -> (u16, [u16; 2]) {
        mouse::status()
    }

    pub fn take_presses(&mut self, button: Button) -> (u16, [u16; 2]) {
        mouse::take_presses(button)
    }
}
