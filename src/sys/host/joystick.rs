//! A game port with a scripted stick. Its own time passes as it is read, and no other does.

use std::collections::VecDeque;

use super::state;

/// The timer's counts that each read takes.
const COUNTS_A_READ: u32 = 4;

#[derive(Clone, Copy)]
pub enum Event {
    /// An axis, to some hundredths of the way from the middle.
    Move(u8, i16),
    /// A button, by its number from 0, and whether it is down.
    Button(u8, bool),
    Plug(bool),
}

#[derive(Default)]
pub struct Joystick {
    pub is_plugged_in: bool,
    /// In the order of the frames at which they happen.
    pub script: VecDeque<(u32, Event)>,
    position: [i16; 2],
    held: u8,
    /// Since the trigger.
    counts: u32,
}

fn with<T>(action: impl FnOnce(&mut Joystick) -> T) -> T {
    state::with(|state| {
        let (now, stick) = (state.frames, &mut state.joystick);
        while let Some((_, event)) = stick.script.pop_front_if(|&mut (frame, _)| frame <= now) {
            match event {
                Event::Move(axis, to) => stick.position[usize::from(axis)] = to.clamp(-100, 100),
                Event::Button(button, true) => stick.held |= 1 << button,
                Event::Button(button, false) => stick.held &= !(1 << button),
                Event::Plug(is_in) => stick.is_plugged_in = is_in,
            }
        }
        action(stick)
    })
}

pub fn status() -> u8 {
    with(|stick| {
        stick.counts = stick.counts.saturating_add(COUNTS_A_READ);
        // 24 us, and 11 us for each of up to 100 kilohms.
        let is_timing =
            |axis: usize| stick.counts < 29 + (stick.position[axis] + 100) as u32 * 656 / 100;
        let axes = u8::from(is_timing(0)) | u8::from(is_timing(1)) << 1 | 0b1100;
        if stick.is_plugged_in { !stick.held << 4 | axes } else { 0xFF }
    })
}

pub fn trigger() -> u32 {
    with(|stick| stick.counts = 0);
    0
}

pub fn counts() -> u32 {
    with(|stick| stick.counts)
}
