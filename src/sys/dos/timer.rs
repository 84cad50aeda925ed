//! The BIOS tick, the DOS clock, and the timer chip behind them.

use core::ptr::NonNull;

use blit13_formats::Bytes;
use volatile::VolatilePtr;

use super::interrupt::service;
use super::play::{self, IS_SCRIPTED};
use super::port::{self, PIC_COMMAND, PIT_CHANNEL_0, PIT_COMMAND, READ_REQUESTS};
use super::undo::Claim;
use super::{Far, handlers, retrace, shared, shutdown};
use crate::error::Error;
use crate::sys::{COUNTS_A_SECOND, Device, Pass, TICK_HOOKS, exit_code};

const LATCH_0: u8 = 0x00;
const LATCH_STATUS_0: u8 = 0xE2;
/// Mode 2 counts down once a period, so its count tells the time. Most BIOSes use mode 3.
const RATE_ON_0: u8 = 0x34;
const SQUARE_WAVE_ON_0: u8 = 0x36;

/// Ticks since midnight. Asking the BIOS instead would eat the flag that moves the date on.
#[inline(never)]
pub fn bios_ticks() -> u32 {
    Far::absolute(0x40, 0x6C).dword(0)
}

/// The same as a game should see them, which in a scripted run is as on the simulator.
pub fn play_ticks() -> u32 {
    if IS_SCRIPTED { (play::now() >> 16) as u32 } else { bios_ticks() }
}

/// Hours, minutes, seconds and hundredths.
pub fn time_of_day() -> [u8; 4] {
    if IS_SCRIPTED {
        return crate::sys::time_of_day_at(play::now());
    }
    // SAFETY: takes no pointer.
    let registers = unsafe { service::<0x21>(0x2C00, 0) };
    (u32::from(registers.cx) << 16 | u32::from(registers.dx)).to_be_bytes()
}

/// Real time passes by itself.
#[inline(always)]
pub fn let_time_pass() {
    if IS_SCRIPTED {
        play::look();
    }
}

struct Ticking {
    divisor: u16,
    /// Carries each time that the BIOS is due a tick.
    toward_bios_tick: u16,
    hooks: [Option<fn(u16)>; TICK_HOOKS],
}

shared!(static TICKING: Ticking = Ticking { divisor: 0, toward_bios_tick: 0, hooks: [None; _] });
// When the clock was started, in a scripted run's time.
shared!(static STARTED: u64 = 0);
static mut TICKS: u32 = 0;

/// The handler counts up here while the program reads it, which one load does whole.
pub(super) fn ticks() -> VolatilePtr<'static, u32> {
    // SAFETY: the static is only ever reached through this.
    unsafe { VolatilePtr::new(NonNull::new_unchecked(&raw mut TICKS)) }
}

/// IRQ 0 at a chosen rate, until this is dropped.
#[derive(Debug)]
pub struct Ticker {
    _claim: Claim,
}

fn on_tick() -> Pass {
    ticks().update(|ticks| ticks.wrapping_add(1));
    let (divisor, is_bios_due) = TICKING.update(|ticking| {
        let carry;
        (ticking.toward_bios_tick, carry) =
            ticking.toward_bios_tick.overflowing_add(ticking.divisor);
        (ticking.divisor, carry)
    });
    for index in 0..TICK_HOOKS {
        if let Some(hook) = TICKING.update(|ticking| ticking.hooks[index]) {
            hook(divisor);
        }
    }
    if is_bios_due {
        return Pass::ToOldHandler;
    }
    handlers::end_interrupt();
    Pass::Done
}

impl Ticker {
    pub fn start(divisor: u16) -> Self {
        unsafe fn stop(_: u32, old_mode: u8) {
            retrace::end_forecast();
            // SAFETY: this is the rate that the BIOS expects.
            unsafe { port::program_timer(0, old_mode) };
        }
        let claim = Claim::on(Device::Timer);
        // Restarting the chip, now and at the end, throws away half a BIOS tick each time on average.
        TICKING.update(|ticking| (ticking.divisor, ticking.toward_bios_tick) = (divisor, u16::MAX));
        ticks().write(0);
        // SAFETY: the handler ends the interrupt, or passes on to the BIOS a tick that it is due.
        unsafe {
            handlers::hook(&claim, 0x08, on_tick);
            claim.record(stop, 0, bios_mode());
            port::program_timer(divisor.into(), RATE_ON_0);
        }
        retrace::start_forecast();
        if IS_SCRIPTED {
            let now = play::time();
            STARTED.update(|started| *started = now);
        }
        Self { _claim: claim }
    }

    pub fn ticks(&self) -> u32 {
        if IS_SCRIPTED {
            let divisor = TICKING.update(|ticking| ticking.divisor);
            return (scripted_counts() / u64::from(divisor.max(1))) as u32;
        }
        ticks().read()
    }

    /// The chip's counts since the start, modulo 32 bits.
    pub fn counts(&self) -> u32 {
        if IS_SCRIPTED { scripted_counts() as u32 } else { counts() }
    }
}

fn scripted_counts() -> u64 {
    play::now() - STARTED.update(|started| *started)
}

/// The command for the mode that the chip is in. Given the other, Bochs ticks at half the rate.
fn bios_mode() -> u8 {
    // SAFETY: latching the status disturbs nothing.
    let status = critical_section::with(|_| unsafe {
        port::write(PIT_COMMAND, LATCH_STATUS_0);
        port::read(PIT_CHANNEL_0)
    });
    if status & 0x37 == RATE_ON_0 { RATE_ON_0 } else { SQUARE_WAVE_ON_0 }
}

/// The counts at which a tick came.
pub(super) fn time_of(tick: u32) -> u32 {
    tick.wrapping_mul(TICKING.update(|ticking| ticking.divisor).into())
}

#[inline(never)]
pub(super) fn counts() -> u32 {
    // SAFETY: latching the count and reading the requests disturb neither chip.
    let (ticks, left, is_tick_waiting, divisor) = TICKING.update(|ticking| unsafe {
        port::write(PIT_COMMAND, LATCH_0);
        let left = u16::from_le_bytes([port::read(PIT_CHANNEL_0), port::read(PIT_CHANNEL_0)]);
        port::write(PIC_COMMAND, READ_REQUESTS);
        (ticks().read(), left, port::read(PIC_COMMAND) & 1 != 0, ticking.divisor)
    });
    // A count that has just started again belongs to the tick that is still waiting.
    let ticks = ticks.wrapping_add((is_tick_waiting && left > divisor / 2).into());
    ticks.wrapping_mul(divisor.into()).wrapping_add(divisor.saturating_sub(left).into())
}

/// Waits for something for at least some milliseconds, with or without a clock or interrupts. In
/// the BIOS's mode the chip counts by twos, so under a clock it can wait twice as long.
#[inline(never)]
pub(super) fn wait_for(milliseconds: u32, has_happened: &dyn Fn() -> bool) -> Option<()> {
    let (mut counts_left, mut before) = (milliseconds * 2 * (COUNTS_A_SECOND / 1000), 0u16);
    while !has_happened() {
        // SAFETY: latching the count disturbs nothing.
        let count = critical_section::with(|_| unsafe {
            port::write(PIT_COMMAND, LATCH_0);
            u16::from_le_bytes([port::read(PIT_CHANNEL_0), port::read(PIT_CHANNEL_0)])
        });
        // The turn in which the count starts again goes uncounted.
        counts_left = counts_left.checked_sub(before.saturating_sub(count).into())?;
        before = count;
    }
    Some(())
}

/// Puts a function on the tick, until the claim is dropped.
#[inline(never)]
pub(super) fn hook_tick(claim: &Claim, handler: fn(u16)) {
    fn remove(index: u32, _: u8) {
        TICKING.update(|ticking| ticking.hooks[index as usize % TICK_HOOKS] = None);
    }
    let index = TICKING.update(|ticking| {
        let (index, slot) =
            ticking.hooks.iter_mut().enumerate().find(|(_, slot)| slot.is_none())?;
        *slot = Some(handler);
        Some(index)
    });
    match index {
        Some(index) => claim.record(remove, index as u32, 0),
        None => shutdown::fail(exit_code::ERROR, Error::new("More than 4 hooks are on the tick.")),
    }
}
