//! Sound devices that keep a log.

use super::state;
use super::timer::TickHook;
use crate::sys::{COUNTS_A_SECOND, Device};

/// Something that a program told a sound device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// The speaker's pitch in hertz, or 0 for silence.
    Speaker(u32),
    /// A register of the AdLib, and its value.
    AdLib(u8, u8),
    /// The AdLib was reset, which silences it.
    AdLibReset,
}

fn log(sound: Sound) {
    state::with(|state| {
        let milliseconds = state.time * 1000 / u64::from(COUNTS_A_SECOND);
        state.sounds.push((milliseconds as u32, sound));
    });
}

#[derive(Debug)]
pub struct Speaker {
    _tick: TickHook,
}

impl Speaker {
    pub fn open(on_tick: fn(u16)) -> Self {
        Self { _tick: TickHook::new(Some(Device::Speaker), on_tick) }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        set_speaker(0);
    }
}

pub fn set_speaker(divisor: u16) {
    log(Sound::Speaker(COUNTS_A_SECOND.checked_div(divisor.into()).unwrap_or(0)));
}

#[derive(Debug)]
pub struct Opl {
    _tick: TickHook,
}

impl Opl {
    pub fn open(on_tick: fn(u16)) -> Option<Self> {
        state::with(|state| state.has_adlib)
            .then(|| Self { _tick: TickHook::new(Some(Device::AdLib), on_tick) })
    }
}

impl Drop for Opl {
    fn drop(&mut self) {
        log(Sound::AdLibReset);
    }
}

pub fn write_opl(register: u8, value: u8) {
    log(Sound::AdLib(register, value));
}
