//! Keys from the BIOS.

use blit13_formats::cp437;

use super::Key;
use crate::sys;

/// The keyboard. Reading Ctrl-C or Ctrl-Break from it ends the program.
#[derive(Debug)]
pub struct Keyboard(pub(super) ());

/// A key as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress(u16);

impl Keyboard {
    /// The next key that has been typed, if there is one.
    pub fn poll(&mut self) -> Option<KeyPress> {
        sys::keyboard::poll().map(KeyPress)
    }

    /// Waits for a key to be typed.
    pub fn wait(&mut self) -> KeyPress {
        KeyPress(sys::keyboard::wait())
    }

    /// Forgets the keys that have been typed ahead.
    pub fn clear(&mut self) {
        sys::keyboard::discard();
    }
}

impl KeyPress {
    /// Which key it was. The BIOS gives some combinations codes that are no key's.
    pub fn key(self) -> Option<Key> {
        let [character, code] = self.0.to_le_bytes();
        let is_cursor_key =
            character == 0 && (Key::Pad7 as u8..=Key::PadPeriod as u8).contains(&code);
        Key::from_code(if is_cursor_key { code | 0x80 } else { code })
    }

    /// The character that it typed, in the user's layout.
    pub fn character(self) -> Option<char> {
        Some(self.0 as u8).filter(|&byte| byte != 0).map(cp437::decode)
    }
}
