//! The PC speaker and the OPL2.

use super::port::{self, SYSTEM_CONTROL};
use super::timer::hook_tick;
use super::undo::Claim;
use crate::sys::{Device, opl};

const SQUARE_WAVE_ON_2: u8 = 0xB6;
const SPEAKER_BITS: u8 = 3;

const OPL_INDEX: u16 = 0x388;
const OPL_DATA: u16 = 0x389;

/// The speaker, which is silenced when this is dropped.
#[derive(Debug)]
pub struct Speaker {
    _claim: Claim,
}

/// The OPL2, which is silenced when this is dropped.
#[derive(Debug)]
pub struct Opl {
    _claim: Claim,
}

impl Speaker {
    /// `on_tick` is called on each tick for as long as it is open.
    pub fn open(on_tick: fn(u16)) -> Self {
        let claim = Claim::on(Device::Speaker);
        claim.record(|_, _| set_speaker(0), 0, 0);
        hook_tick(&claim, on_tick);
        Self { _claim: claim }
    }
}

/// Sounds the timer's clock over a divisor, or nothing for 0.
#[inline(never)]
pub fn set_speaker(divisor: u16) {
    // SAFETY: channel 2 drives only the speaker, and the other control bits are kept.
    critical_section::with(|_| unsafe {
        let mut control = port::read(SYSTEM_CONTROL) & !SPEAKER_BITS;
        if divisor != 0 {
            port::program_timer(divisor.into(), SQUARE_WAVE_ON_2);
            control |= SPEAKER_BITS;
        }
        port::write(SYSTEM_CONTROL, control);
    });
}

/// Reads the status some times, since each read takes the bus about 0.7 us, and gives the last.
#[inline(never)]
fn opl_status(reads: u32) -> u8 {
    // SAFETY: reading the status changes nothing.
    (0..reads).fold(0, |_, _| unsafe { port::read(OPL_INDEX) })
}

/// The chip needs 3.3 us after its index and 23 us after its data.
#[inline(never)]
pub fn write_opl(register: u8, value: u8) {
    // SAFETY: the chip only makes sound. Interrupts are off so that music cannot change the index.
    critical_section::with(|_| unsafe {
        port::write(OPL_INDEX, register);
        opl_status(6);
        port::write(OPL_DATA, value);
        opl_status(35);
    });
}

impl Opl {
    /// Finds the chip by running its timer for 80 us, and resets it. `on_tick` is as for the speaker.
    pub fn open(on_tick: fn(u16)) -> Option<Self> {
        const TIMER_FLAGS: u8 = 0xE0;
        let claim = Claim::on(Device::AdLib);
        reset_timers();
        let before = opl_status(1);
        write_opl(2, 0xFF);
        write_opl(4, 0x21);
        let after = opl_status(400);
        reset_timers();
        (before & TIMER_FLAGS == 0 && after & TIMER_FLAGS == 0xC0).then(|| {
            claim.record(silence_opl, 0, 0);
            silence_opl(0, 0);
            // Lets operators choose their waveforms.
            write_opl(1, 0x20);
            hook_tick(&claim, on_tick);
            Self { _claim: claim }
        })
    }
}

#[inline(never)]
fn reset_timers() {
    write_opl(4, 0x60);
    write_opl(4, 0x80);
}

#[inline(never)]
fn silence_opl(_: u32, _: u8) {
    opl::reset(write_opl);
}
