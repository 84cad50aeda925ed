//! A scripted keyboard, and the BIOS behind it. A key is its scan code over its character.

use std::collections::VecDeque;

use blit13_formats::key::Key;
use blit13_formats::scan_codes::{CTRL_BREAK, Decoder, Motion};

use super::{process, state, time};
use crate::sys::OnByte;

#[derive(Default)]
pub struct Keyboard {
    /// Bytes, in the order of the frames at which they are sent.
    pub script: VecDeque<(u32, u8)>,
    captor: Option<OnByte>,
    bios: Decoder,
    buffer: VecDeque<Option<u16>>,
}

impl Keyboard {
    /// Buffers a key as the BIOS does, or `None` for one that ends the program.
    fn feed_bios(&mut self, byte: u8) {
        use Key::{CapsLock, LeftAlt, LeftCtrl, LeftShift, NumLock, RightShift, ScrollLock};
        let Some((code, Motion::Press | Motion::Repeat)) = self.bios.feed(byte) else { return };
        let has_ctrl = [LeftCtrl, Key::RightCtrl].iter().any(|&key| self.bios.held.has(key as u8));
        let modifiers = [CapsLock, LeftAlt, LeftCtrl, LeftShift, NumLock, RightShift, ScrollLock];
        if code == CTRL_BREAK || (code == Key::C as u8 && has_ctrl) {
            self.buffer.push_back(None);
        } else if modifiers.iter().all(|&key| key as u8 != code & 0x7F) {
            self.buffer
                .push_back(Some(u16::from_le_bytes([self.bios.character(code), code & 0x7F])));
        }
    }
}

/// Sends the bytes that are due.
pub(super) fn deliver() {
    let next = || {
        state::with(|state| {
            let now = state.frames;
            let (_, byte) = state.keyboard.script.pop_front_if(|&mut (frame, _)| frame <= now)?;
            Some((byte, (state.time >> 16) as u32, state.keyboard.captor))
        })
    };
    while let Some((byte, tick, captor)) = next() {
        match captor {
            Some(on_byte) => on_byte(byte, tick),
            None => state::with(|state| state.keyboard.feed_bios(byte)),
        }
    }
}

pub fn poll() -> Option<u16> {
    time::poll();
    state::with(|state| state.keyboard.buffer.pop_front())
        .map(|key| key.unwrap_or_else(|| process::interrupted()))
}

pub fn discard() {
    while poll().is_some() {}
}

pub fn wait() -> u16 {
    loop {
        if let Some(key) = poll() {
            return key;
        }
        time::finish_frame();
    }
}

/// The keyboard, taken from the BIOS until this is dropped.
#[derive(Debug)]
pub struct Capture(());

pub fn capture(on_byte: OnByte) -> Capture {
    state::with(|state| state.keyboard.captor = Some(on_byte));
    Capture(())
}

impl Drop for Capture {
    fn drop(&mut self) {
        state::with(|state| state.keyboard.captor = None);
    }
}

/// The script reaches the captor as time passes.
pub fn deliver_script(_on_byte: OnByte) {
    time::poll();
}
