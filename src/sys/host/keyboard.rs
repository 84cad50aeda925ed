//! The scripted keyboard.

use super::play;
use crate::sys::OnByte;
use crate::sys::inputs::keyboard::set_captor;
pub use crate::sys::inputs::keyboard::{discard, poll, wait};

/// The keyboard, taken from the BIOS until this is dropped.
#[derive(Debug)]
pub struct Capture(());

pub fn capture(on_byte: OnByte) -> Capture {
    set_captor(Some(on_byte));
    Capture(())
}

impl Drop for Capture {
    fn drop(&mut self) {
        set_captor(None);
    }
}

/// The script reaches the captor as time passes.
pub fn deliver_script(_on_byte: OnByte) {
    play::look();
}
