//! A game port with a scripted stick. Its own time passes as it is read, and no other does.

use crate::sys::Joy;
use crate::sys::joy::SHORTEST;
use crate::sys::play::with_inputs;

/// The timer's counts that each read takes.
const COUNTS_A_READ: u32 = 4;

pub struct Joystick {
    pub(super) is_plugged_in: bool,
    pub(super) position: [i16; 2],
    /// The bit of each button that is down.
    held: u8,
    /// Since the trigger.
    counts: u32,
}

impl Joystick {
    pub const UNPLUGGED: Self = Self { is_plugged_in: false, position: [0; 2], held: 0, counts: 0 };

    pub(super) fn set(&mut self, joy: Joy, is_down: bool) {
        match joy as usize {
            way @ 0..4 => self.position[way / 2] = i16::from(is_down) * [-100, 100][way % 2],
            _ if is_down => self.held |= joy.bit(),
            _ => self.held &= !joy.bit(),
        }
    }

    fn read(&mut self) -> u8 {
        self.counts = self.counts.saturating_add(COUNTS_A_READ);
        // 24 us, and 11 us for each of up to 100 kilohms.
        let time = |place: i16| SHORTEST + (place.clamp(-100, 100) + 100) as u32 * 656 / 100;
        let [x, y] = self.position.map(|place| u8::from(self.counts < time(place)));
        if self.is_plugged_in { !self.held & 0xF0 | 0b1100 | y << 1 | x } else { 0xFF }
    }
}

pub fn status() -> u8 {
    with_inputs(|it| it.joystick.read())
}

pub fn trigger() -> u32 {
    with_inputs(|it| it.joystick.counts = 0);
    0
}

pub fn counts() -> u32 {
    with_inputs(|it| it.joystick.counts)
}
