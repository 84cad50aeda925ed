//! Scripting the simulator's keyboard, mouse and joystick. A frame here is how many have passed.

use std::collections::VecDeque;
use std::ops::Range;

use blit13_formats::key::Key;
use blit13_formats::scan_codes::{encode, key_for};

use super::joystick::Event as StickEvent;
use super::mouse::Event;
use super::simulator::Simulator;
use crate::sys::{Button, Joy};

fn insert<T>(script: &mut VecDeque<(u32, T)>, frame: u32, event: T) {
    script.insert(script.partition_point(|&(at, _)| at <= frame), (frame, event));
}

impl Simulator {
    /// Taps a key, within one frame.
    pub fn key(self, frame: u32, key: Key) -> Self {
        self.hold(frame..frame, key)
    }

    /// Presses a key at one frame and releases it at another.
    pub fn hold(self, frames: Range<u32>, key: Key) -> Self {
        self.scan_codes(frames.start, encode(key, true)).scan_codes(frames.end, encode(key, false))
    }

    /// Types text, a character a frame. `\n` is Enter.
    ///
    /// # Panics
    /// If a US keyboard has no key for a character.
    pub fn text(self, first_frame: u32, text: &str) -> Self {
        (first_frame..).zip(text.chars()).fold(self, |simulator, (frame, character)| {
            let (key, is_shifted) =
                key_for(character).unwrap_or_else(|| panic!("no key types {character:?}"));
            let shift = |is_down| encode(Key::LeftShift, is_down).filter(move |_| is_shifted);
            simulator.scan_codes(frame, shift(true)).key(frame, key).scan_codes(frame, shift(false))
        })
    }

    /// Sends bytes just as a keyboard would.
    pub fn scan_codes(mut self, frame: u32, bytes: impl IntoIterator<Item = u8>) -> Self {
        bytes.into_iter().for_each(|byte| insert(&mut self.0.keyboard.script, frame, byte));
        self
    }

    /// The keys so far, as the file that `BLIT13_KEYS` names for the same play on DOS: for each
    /// byte, its frame as three bytes, low first, and then the byte.
    pub fn key_script(&self) -> Vec<u8> {
        let records =
            self.0.keyboard.script.iter().map(|&(frame, byte)| u32::from(byte) << 24 | frame);
        records.flat_map(u32::to_le_bytes).collect()
    }

    /// Moves the mouse to a pixel.
    pub fn mouse_to(mut self, frame: u32, x: i16, y: i16) -> Self {
        insert(&mut self.0.mouse.script, frame, Event::Move(x, y));
        self
    }

    /// Clicks a button, within one frame.
    pub fn click(self, frame: u32, button: Button) -> Self {
        self.hold_button(frame..frame, button)
    }

    /// Presses a button at one frame and releases it at another.
    pub fn hold_button(mut self, frames: Range<u32>, button: Button) -> Self {
        insert(&mut self.0.mouse.script, frames.start, Event::Press(button));
        insert(&mut self.0.mouse.script, frames.end, Event::Release(button));
        self
    }

    /// Fits a mouse with no middle button.
    pub fn two_button_mouse(mut self) -> Self {
        self.0.mouse.has_two_buttons = true;
        self
    }

    /// Takes the mouse driver out.
    pub fn without_mouse(mut self) -> Self {
        self.0.mouse.is_missing = true;
        self
    }

    /// Plugs in a joystick, at rest. So does any script for one.
    pub fn with_joystick(mut self) -> Self {
        self.0.joystick.is_plugged_in = true;
        self
    }

    /// Moves the joystick to a place, from -100 to 100 along each axis.
    pub fn joystick_to(self, frame: u32, x: i16, y: i16) -> Self {
        self.stick(frame, StickEvent::Move(0, x)).stick(frame, StickEvent::Move(1, y))
    }

    /// Holds a button of the joystick, or pushes it right to one side, from one frame until another.
    pub fn hold_joy(self, frames: Range<u32>, joy: Joy) -> Self {
        let event = |is_down: bool| match joy as u8 {
            way @ 0..4 => StickEvent::Move(
                way / 2,
                i16::from(is_down) * if way % 2 == 0 { -100 } else { 100 },
            ),
            button => StickEvent::Button(button - 4, is_down),
        };
        self.stick(frames.start, event(true)).stick(frames.end, event(false))
    }

    /// Pulls the joystick out at one frame, and puts it back at another.
    pub fn unplug_joystick(self, frames: Range<u32>) -> Self {
        self.stick(frames.start, StickEvent::Plug(false)).stick(frames.end, StickEvent::Plug(true))
    }

    fn stick(mut self, frame: u32, event: StickEvent) -> Self {
        insert(&mut self.0.joystick.script, frame, event);
        self.with_joystick()
    }
}
