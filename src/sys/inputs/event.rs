//! What can happen in a frame of a scripted play, and its record in the files that the tool and a
//! DOS program hand each other.

use blit13_formats::key::Key;

use crate::sys::{Button, Joy};

/// The frame in three bytes, the kind in one, and two words.
pub const RECORD_BYTES: usize = 8;

/// Each `bool` says whether a thing is now down, or in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Nobody is watching, so no frame need wait for the screen.
    Hurry,
    /// To a pixel.
    MouseTo(i16, i16),
    Button(Button, bool),
    /// To some hundredths of the way from the middle.
    StickTo(i16, i16),
    Joy(Joy, bool),
    Plug(bool),
    Key(Key, bool),
    ScanCode(u8),
    /// This frame is to be kept.
    Picture,
    /// This frame is the last.
    End,
    /// From here on the real devices make the events.
    HandOver,
}

impl Event {
    /// Those of frame 0 that are not keys happen before the program starts. Keys wait for its first
    /// look, by when it may have taken the keyboard.
    pub fn is_key(self) -> bool {
        matches!(self, Self::Key(..) | Self::ScanCode(_))
    }

    pub fn to_record(self, frame: u32) -> [u8; RECORD_BYTES] {
        let (kind, first, second) = match self {
            Self::Hurry => (0, 0, 0),
            Self::MouseTo(x, y) => (1, x, y),
            Self::Button(button, is_down) => (2, button as i16, is_down.into()),
            Self::StickTo(x, y) => (3, x, y),
            Self::Joy(joy, is_down) => (4, joy as i16, is_down.into()),
            Self::Plug(is_in) => (5, 0, is_in.into()),
            Self::Key(key, is_down) => (6, key as i16, is_down.into()),
            Self::ScanCode(byte) => (7, byte.into(), 0),
            Self::Picture => (8, 0, 0),
            Self::End => (9, 0, 0),
            Self::HandOver => (10, 0, 0),
        };
        let [low, middle, high, _] = frame.to_le_bytes();
        bytemuck::cast([[low, middle], [high, kind], first.to_le_bytes(), second.to_le_bytes()])
    }

    pub fn from_record(record: [u8; RECORD_BYTES]) -> Option<(u32, Self)> {
        let [[low, middle], [high, kind], first, second] = bytemuck::cast(record);
        let (first, second) = (i16::from_le_bytes(first), i16::from_le_bytes(second));
        let event = match kind {
            0 => Self::Hurry,
            1 => Self::MouseTo(first, second),
            2 => Self::Button(*Button::ALL.get(first as usize)?, second != 0),
            3 => Self::StickTo(first, second),
            4 => Self::Joy(*Joy::ALL.get(first as usize)?, second != 0),
            5 => Self::Plug(second != 0),
            6 => Self::Key(Key::from_code(first as u8)?, second != 0),
            7 => Self::ScanCode(first as u8),
            8 => Self::Picture,
            9 => Self::End,
            10 => Self::HandOver,
            _ => return None,
        };
        Some((u32::from_le_bytes([low, middle, high, 0]), event))
    }
}
