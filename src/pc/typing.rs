//! The text that has been typed, until the program takes it or it is stale.

use super::timer::ticks_between;

const CAPACITY: usize = 16;
/// About half a second of the BIOS's ticks.
const PATIENCE: u32 = 9;
/// A program that asks as often as this is reading text, however long its frames take.
const MOST_FRAMES_BETWEEN_ASKS: u32 = 2;

pub struct Typing {
    /// Each character, and the tick at which it came.
    ring: [(u8, u32); CAPACITY],
    added: u8,
    taken: u8,
    /// The frame and the tick at which the program last asked.
    asked_at: Option<(u32, u32)>,
}

impl Typing {
    pub const NONE: Self = Self { ring: [(0, 0); _], added: 0, taken: 0, asked_at: None };

    /// Adds a character, in place of the oldest if there is no room.
    pub fn add(&mut self, character: u8, tick: u32) {
        self.ring[usize::from(self.added) % CAPACITY] = (character, tick);
        self.added = self.added.wrapping_add(1);
        if usize::from(self.added.wrapping_sub(self.taken)) > CAPACITY {
            self.taken = self.taken.wrapping_add(1);
        }
    }

    pub fn take(&mut self, frame: u32, tick: u32) -> Option<u8> {
        let is_recent = |then| ticks_between(then, tick) <= PATIENCE;
        let is_reading = self.asked_at.replace((frame, tick)).is_some_and(|(last_frame, then)| {
            frame.wrapping_sub(last_frame) <= MOST_FRAMES_BETWEEN_ASKS || is_recent(then)
        });
        while self.taken != self.added {
            let (character, then) = self.ring[usize::from(self.taken) % CAPACITY];
            self.taken = self.taken.wrapping_add(1);
            if is_reading || is_recent(then) {
                return Some(character);
            }
        }
        None
    }

    pub fn clear(&mut self) {
        self.taken = self.added;
    }
}
