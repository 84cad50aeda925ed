//! A scripted mouse, in its driver's units.

use crate::sys::play::{self, with_inputs};
use crate::sys::{Button, MOUSE_UNITS_A_PIXEL};

pub struct Mouse {
    pub has_two_buttons: bool,
    /// `None` until the driver is first opened.
    range: Option<[u16; 2]>,
    /// `None` for the middle. It is kept within the range as it is read.
    position: Option<[u16; 2]>,
    held: u16,
    presses: [(u16, Option<[u16; 2]>); 3],
}

impl Mouse {
    pub const AT_REST: Self = Self {
        has_two_buttons: false,
        range: None,
        position: None,
        held: 0,
        presses: [(0, None); _],
    };

    pub(super) fn move_to(&mut self, pixel: [i16; 2]) {
        self.position =
            Some(pixel.map(|it| (it.max(0) as u16).saturating_mul(MOUSE_UNITS_A_PIXEL)));
    }

    pub(super) fn set(&mut self, button: Button, is_down: bool) {
        if !is_down {
            self.held &= !(1 << button as u8);
        } else if button != Button::Middle || !self.has_two_buttons {
            self.held |= 1 << button as u8;
            let (count, _) = self.presses[button as usize];
            self.presses[button as usize] = (count.saturating_add(1), self.position);
        }
    }

    fn within_range(&self, position: Option<[u16; 2]>) -> [u16; 2] {
        let [width, height] = self.range.unwrap_or([1; 2]);
        position.map_or([width / 2, height / 2], |[x, y]| [x.min(width - 1), y.min(height - 1)])
    }
}

/// Resets the driver. What happened before it was first opened is kept for it.
pub fn open(range: [u16; 2]) {
    with_inputs(|it| {
        if it.mouse.range.replace(range).is_some() {
            (it.mouse.position, it.mouse.presses) = Default::default();
        }
    });
}

pub fn status() -> (u16, [u16; 2]) {
    play::look();
    with_inputs(|it| (it.mouse.held, it.mouse.within_range(it.mouse.position)))
}

pub fn take_presses(button: Button) -> (u16, [u16; 2]) {
    play::look();
    with_inputs(|it| {
        let last = if it.mouse.has_two_buttons { Button::Right } else { Button::Middle };
        let presses = &mut it.mouse.presses[(button as usize).min(last as usize)];
        let (count, position) = core::mem::take(presses);
        (count, it.mouse.within_range(position))
    })
}
