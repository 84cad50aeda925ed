//! A scripted keyboard, and the BIOS behind it. A key is its scan code over its character.

use arrayvec::ArrayVec;
use blit13_formats::key::Key;
use blit13_formats::scan_codes::{CTRL_BREAK, Decoder, Motion};

use crate::sys::play::{self, with_inputs};
use crate::sys::{OnByte, process};

/// Stands in the buffer for a key that ends the program.
const BREAK: u16 = 0;

pub struct Keyboard {
    captor: Option<OnByte>,
    bios: Decoder,
    buffer: ArrayVec<u16, 128>,
}

impl Keyboard {
    pub const AT_REST: Self =
        Self { captor: None, bios: Decoder::new(), buffer: ArrayVec::new_const() };

    /// Buffers a key as the BIOS does, which loses those that it has no room for.
    fn feed_bios(&mut self, byte: u8) {
        use Key::{CapsLock, LeftAlt, LeftCtrl, LeftShift, NumLock, RightShift, ScrollLock};
        let Some((code, Motion::Press | Motion::Repeat)) = self.bios.feed(byte) else { return };
        let has_ctrl = [LeftCtrl, Key::RightCtrl].iter().any(|&key| self.bios.held.has(key as u8));
        let modifiers = [CapsLock, LeftAlt, LeftCtrl, LeftShift, NumLock, RightShift, ScrollLock];
        if code == CTRL_BREAK || (code == Key::C as u8 && has_ctrl) {
            _ = self.buffer.try_push(BREAK);
        } else if modifiers.iter().all(|&key| key as u8 != code & 0x7F) {
            _ = self.buffer.try_push(u16::from_le_bytes([self.bios.character(code), code & 0x7F]));
        }
    }
}

pub(super) fn send(byte: u8, tick: u32) {
    match captor() {
        Some(on_byte) => on_byte(byte, tick),
        None => with_inputs(|it| it.keyboard.feed_bios(byte)),
    }
}

pub fn captor() -> Option<OnByte> {
    with_inputs(|it| it.keyboard.captor)
}

/// Takes the keyboard from the BIOS, or gives it back.
pub fn set_captor(captor: Option<OnByte>) {
    with_inputs(|it| it.keyboard.captor = captor);
}

pub fn poll() -> Option<u16> {
    play::look();
    let key = with_inputs(|it| it.keyboard.buffer.pop_at(0))?;
    Some(if key == BREAK { process::interrupted() } else { key })
}

pub fn discard() {
    while poll().is_some() {}
}

pub fn wait() -> u16 {
    loop {
        if let Some(key) = poll() {
            return key;
        }
        play::sit_out_frame();
    }
}
