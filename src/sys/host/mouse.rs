//! A scripted mouse and its driver.

use std::collections::VecDeque;

use super::{state, time};
use crate::sys::{Button, MOUSE_UNITS_A_PIXEL};

#[derive(Clone, Copy)]
pub enum Event {
    /// To a pixel.
    Move(i16, i16),
    Press(Button),
    Release(Button),
}

#[derive(Default)]
pub struct Mouse {
    pub is_missing: bool,
    pub has_two_buttons: bool,
    /// In the order of the frames at which they happen.
    pub script: VecDeque<(u32, Event)>,
    range: [u16; 2],
    position: [u16; 2],
    held: u16,
    presses: [(u16, [u16; 2]); 3],
}

/// Carries out the events that are due, once the driver is open.
pub(super) fn deliver() {
    state::with(|state| {
        let (now, mouse) = (state.frames, &mut state.mouse);
        while mouse.range != [0; 2]
            && let Some((_, event)) = mouse.script.pop_front_if(|&mut (frame, _)| frame <= now)
        {
            match event {
                Event::Move(x, y) => {
                    let [width, height] = mouse.range;
                    let units =
                        |pixel: i16| (pixel.max(0) as u16).saturating_mul(MOUSE_UNITS_A_PIXEL);
                    mouse.position = [units(x).min(width - 1), units(y).min(height - 1)];
                }
                Event::Press(Button::Middle) if mouse.has_two_buttons => {}
                Event::Press(button) => {
                    mouse.held |= 1 << button as u8;
                    let (count, _) = mouse.presses[button as usize];
                    mouse.presses[button as usize] = (count + 1, mouse.position);
                }
                Event::Release(button) => mouse.held &= !(1 << button as u8),
            }
        }
    });
}

#[derive(Debug)]
pub struct Driver {
    pub has_two_buttons: bool,
}

impl Driver {
    pub fn open(range: [u16; 2], _mickeys: u16) -> Option<Self> {
        state::with(|state| {
            let mouse = &mut state.mouse;
            (mouse.range, mouse.position) = (range, range.map(|side| side / 2));
            mouse.presses = Default::default();
            (!mouse.is_missing).then_some(Self { has_two_buttons: mouse.has_two_buttons })
        })
    }

    pub fn status(&self) -> (u16, [u16; 2]) {
        time::poll();
        state::with(|state| (state.mouse.held, state.mouse.position))
    }

    pub fn take_presses(&mut self, button: Button) -> (u16, [u16; 2]) {
        time::poll();
        let last = if self.has_two_buttons { Button::Right } else { Button::Middle };
        let index = (button as usize).min(last as usize);
        state::with(|state| core::mem::take(&mut state.mouse.presses[index]))
    }
}
