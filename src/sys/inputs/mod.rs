//! The keyboard, the mouse and the joystick that [`Event`]s work. The simulator has no others, and
//! nor has a DOS program that is built for scripted play.
//!
//! Each platform's `play` module keeps them, and the time.

mod event;
pub mod joystick;
pub mod keyboard;
pub mod mouse;

use blit13_formats::scan_codes::encode;

pub use event::{Event, RECORD_BYTES};

use super::play::with_inputs;

pub struct Inputs {
    keyboard: keyboard::Keyboard,
    pub mouse: mouse::Mouse,
    joystick: joystick::Joystick,
}

impl Inputs {
    pub const AT_REST: Self = Self {
        keyboard: keyboard::Keyboard::AT_REST,
        mouse: mouse::Mouse::AT_REST,
        joystick: joystick::Joystick::UNPLUGGED,
    };
}

/// Works the device that an event is for, at a tick of the BIOS.
pub fn apply(event: Event, tick: u32) {
    match event {
        Event::ScanCode(byte) => keyboard::send(byte, tick),
        Event::Key(key, is_down) => encode(key, is_down).for_each(|it| keyboard::send(it, tick)),
        Event::MouseTo(x, y) => with_inputs(|it| it.mouse.move_to([x, y])),
        Event::Button(button, is_down) => with_inputs(|it| it.mouse.set(button, is_down)),
        Event::StickTo(x, y) => with_inputs(|it| it.joystick.position = [x, y]),
        Event::Joy(joy, is_down) => with_inputs(|it| it.joystick.set(joy, is_down)),
        Event::Plug(is_in) => with_inputs(|it| it.joystick.is_plugged_in = is_in),
        Event::Hurry | Event::Picture | Event::End | Event::HandOver => {}
    }
}
