//! Scripting the simulator's keyboard, mouse and joystick. A frame here is how many have passed.

use std::ops::Range;
use std::path::Path;

use blit13_formats::key::Key;

use super::script::{Script, typing};
use super::simulator::Simulator;
use crate::sys::inputs::Event;
use crate::sys::{Button, Joy};

impl Simulator {
    /// Follows the [`Script`] in a file, whose path starts at the package's folder.
    ///
    /// # Panics
    /// If the file cannot be read, or a line of it is wrong.
    #[track_caller]
    pub fn script(self, path: impl AsRef<Path>) -> Self {
        match Script::load(path) {
            Ok(script) => self.follow(&script),
            Err(error) => panic!("{error}"),
        }
    }

    /// Follows a script, as well as any other keys. The usual budget grows to hold it.
    pub fn follow(mut self, script: &Script) -> Self {
        self.0.usual_budget = self.0.usual_budget.max(script.frames());
        script.events.iter().fold(self, |simulator, &(frame, event)| match event {
            Event::Picture => simulator.picture(frame),
            Event::End => simulator.stop_at(frame),
            event => simulator.at(frame, event),
        })
    }

    /// Taps a key, within one frame.
    pub fn key(self, frame: u32, key: Key) -> Self {
        self.hold(frame..frame, key)
    }

    /// Presses a key at one frame and releases it at another.
    pub fn hold(self, frames: Range<u32>, key: Key) -> Self {
        self.during(frames, |is_down| Event::Key(key, is_down))
    }

    /// Types text, a character a frame. `\n` is Enter.
    ///
    /// # Panics
    /// If a US keyboard has no key for a character.
    pub fn text(self, first_frame: u32, text: &str) -> Self {
        let events = typing(first_frame, text).unwrap_or_else(|it| panic!("no key types {it:?}"));
        events.into_iter().fold(self, |simulator, (frame, event)| simulator.at(frame, event))
    }

    /// Sends bytes just as a keyboard would.
    pub fn scan_codes(self, frame: u32, bytes: impl IntoIterator<Item = u8>) -> Self {
        bytes.into_iter().fold(self, |simulator, byte| simulator.at(frame, Event::ScanCode(byte)))
    }

    /// Moves the mouse to a pixel.
    pub fn mouse_to(self, frame: u32, x: i16, y: i16) -> Self {
        self.at(frame, Event::MouseTo(x, y))
    }

    /// Clicks a button, within one frame.
    pub fn click(self, frame: u32, button: Button) -> Self {
        self.hold_button(frame..frame, button)
    }

    /// Presses a button at one frame and releases it at another.
    pub fn hold_button(self, frames: Range<u32>, button: Button) -> Self {
        self.during(frames, |is_down| Event::Button(button, is_down))
    }

    /// Fits a mouse with no middle button.
    pub fn two_button_mouse(mut self) -> Self {
        self.0.inputs.mouse.has_two_buttons = true;
        self
    }

    /// Takes the mouse driver out.
    pub fn without_mouse(mut self) -> Self {
        self.0.has_mouse = false;
        self
    }

    /// Plugs in a joystick, at rest. So does any script for one.
    pub fn with_joystick(mut self) -> Self {
        self.0.script.events.push_front((0, Event::Plug(true)));
        self
    }

    /// Moves the joystick to a place, from -100 to 100 along each axis.
    pub fn joystick_to(self, frame: u32, x: i16, y: i16) -> Self {
        self.with_joystick().at(frame, Event::StickTo(x, y))
    }

    /// Holds a button of the joystick, or pushes it right to one side, from one frame until another.
    pub fn hold_joy(self, frames: Range<u32>, joy: Joy) -> Self {
        self.with_joystick().during(frames, |is_down| Event::Joy(joy, is_down))
    }

    /// Pulls the joystick out at one frame, and puts it back at another.
    pub fn unplug_joystick(self, frames: Range<u32>) -> Self {
        self.with_joystick().during(frames, |is_out| Event::Plug(!is_out))
    }

    fn during(self, frames: Range<u32>, event: impl Fn(bool) -> Event) -> Self {
        self.at(frames.start, event(true)).at(frames.end, event(false))
    }

    fn at(mut self, frame: u32, event: Event) -> Self {
        self.0.script.add(frame, event);
        self
    }
}
