//! The bytes that a PC keyboard sends (scan code set 1), and the US layout.

use crate::key::Key;

const EXTENDED: u8 = 0xE0;
const PAUSE: [u8; 6] = [0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5];
/// Marks a release in a scan code, and an extended key in a [`Key`]'s value.
const TOP_BIT: u8 = 0x80;
/// What Pause sends with Ctrl held, as a key's value.
pub const CTRL_BREAK: u8 = 0xC6;

const PLAIN: &[u8; 58] =
    b"\0\x1b1234567890-=\x08\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 ";
const SHIFTED: &[u8; 58] =
    b"\0\x1b!@#$%^&*()_+\x08\tQWERTYUIOP{}\r\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0*\0 ";
const KEYPAD: &[u8; 13] = b"789-456+1230.";

/// A set of keys, by value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySet([u8; 32]);

impl KeySet {
    /// No keys.
    pub const EMPTY: Self = Self([0; _]);

    /// Whether a key is in it.
    #[inline(never)]
    pub fn has(&self, code: u8) -> bool {
        self.0[usize::from(code / 8)] & 1 << (code % 8) != 0
    }

    /// Puts in the keys of another.
    #[inline(never)]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    /// Takes out every key.
    #[inline(never)]
    pub fn clear(&mut self) {
        *self = Self::EMPTY;
    }

    /// Puts a key in or takes it out.
    #[inline(never)]
    pub fn set(&mut self, code: u8, is_in: bool) {
        let byte = &mut self.0[usize::from(code / 8)];
        *byte = *byte & !(1 << (code % 8)) | u8::from(is_in) << (code % 8);
    }
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It went down.
    Press,
    /// It was already down.
    Repeat,
    /// It came up.
    Release,
}

/// Turns bytes into keys' motions, and keeps track of which are held.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    /// The keys that are down.
    pub held: KeySet,
    is_extended: bool,
    pause_bytes_left: u8,
    caps_lock: bool,
}

impl Decoder {
    /// A keyboard with no key down.
    pub const fn new() -> Self {
        Self { held: KeySet::EMPTY, is_extended: false, pause_bytes_left: 0, caps_lock: false }
    }

    /// Takes a byte, and gives a key's value and motion if it completes one. Pause is never held.
    pub fn feed(&mut self, byte: u8) -> Option<(u8, Motion)> {
        if self.pause_bytes_left > 0 {
            self.pause_bytes_left -= 1;
            return None;
        }
        if byte == PAUSE[0] {
            self.pause_bytes_left = PAUSE.len() as u8 - 1;
            return Some((Key::Pause as u8, Motion::Press));
        }
        let is_extended = core::mem::replace(&mut self.is_extended, byte == EXTENDED);
        let code = byte & !TOP_BIT;
        // Grey keys come wrapped in shifts that nobody pressed.
        let is_shift = code == Key::LeftShift as u8 || code == Key::RightShift as u8;
        if byte == EXTENDED || (is_extended && is_shift) {
            return None;
        }
        let (code, is_down) = (code | u8::from(is_extended) << 7, byte < TOP_BIT);
        let motion = match (self.held.has(code), is_down) {
            (false, true) => Motion::Press,
            (true, true) => Motion::Repeat,
            (true, false) => Motion::Release,
            // Such as Enter, which was down when the program started.
            (false, false) => return None,
        };
        self.held.set(code, is_down);
        self.caps_lock ^= code == Key::CapsLock as u8 && motion == Motion::Press;
        Some((code, motion))
    }

    /// The ASCII character that a key would type now, or 0.
    pub fn character(&self, code: u8) -> u8 {
        let on_keypad = KEYPAD.get(usize::from(code.wrapping_sub(Key::Pad7 as u8)));
        let index = usize::from(code & !TOP_BIT);
        let (Some(&plain), Some(&shifted)) = (PLAIN.get(index), SHIFTED.get(index)) else {
            return on_keypad.copied().unwrap_or(0);
        };
        let is_shifted =
            self.held.has(Key::LeftShift as u8) || self.held.has(Key::RightShift as u8);
        let is_capital = self.caps_lock && plain.is_ascii_lowercase();
        match code {
            _ if code == Key::PrintScreen as u8 => 0,
            ..TOP_BIT if is_shifted != is_capital => shifted,
            _ => plain,
        }
    }
}

/// The bytes that a key sends going down or coming up.
pub fn encode(key: Key, is_down: bool) -> impl Iterator<Item = u8> {
    let code = [EXTENDED, key as u8 & !TOP_BIT | u8::from(!is_down) << 7];
    let (pause, first) = match key {
        Key::Pause => (if is_down { &PAUSE[..] } else { &[] }, 2),
        _ => (&[][..], usize::from((key as u8) < TOP_BIT)),
    };
    pause.iter().copied().chain(code.into_iter().skip(first))
}

/// The key that types a character, and whether it needs Shift.
pub fn key_for(character: char) -> Option<(Key, bool)> {
    let character = if character == '\n' { '\r' } else { character };
    let find = |layout: &[u8]| layout.iter().position(|&typed| char::from(typed) == character);
    let (code, is_shifted) =
        find(PLAIN).map(|code| (code, false)).or(find(SHIFTED).map(|code| (code, true)))?;
    Some((Key::from_code(code as u8)?, is_shifted))
}
