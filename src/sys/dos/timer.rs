//! The BIOS tick, the DOS clock, and the timer chip behind them.

use core::ptr::NonNull;

use blit13_formats::Bytes;
use volatile::VolatilePtr;

use super::handlers::{self, Hook};
use super::interrupt::service;
use super::port::{self, PIC_COMMAND, PIT_CHANNEL_0, PIT_COMMAND};
use super::undo::{Ticket, record};
use super::{Far, shared, shutdown};
use crate::error::Error;
use crate::sys::{Pass, TICK_HOOKS, exit_code};

const LATCH_0: u8 = 0x00;
/// Mode 2 counts down once a period, so its count tells the time. The BIOS uses mode 3.
const RATE_ON_0: u8 = 0x34;
const SQUARE_WAVE_ON_0: u8 = 0x36;
const READ_REQUESTS: u8 = 0x0A;

/// Ticks since midnight. Asking the BIOS instead would eat the flag that moves the date on.
#[inline(never)]
pub fn bios_ticks() -> u32 {
    Far::absolute(0x40, 0x6C).dword(0)
}

/// Hours, minutes, seconds and hundredths.
pub fn time_of_day() -> [u8; 4] {
    // SAFETY: takes no pointer.
    let registers = unsafe { service::<0x21>(0x2C00, 0) };
    (u32::from(registers.cx) << 16 | u32::from(registers.dx)).to_be_bytes()
}

/// Here it passes by itself.
#[inline(always)]
pub fn let_time_pass() {}

struct Ticking {
    divisor: u16,
    /// Carries each time that the BIOS is due a tick.
    toward_bios_tick: u16,
    hooks: [Option<fn(u16)>; TICK_HOOKS],
}

shared!(static TICKING: Ticking = Ticking { divisor: 0, toward_bios_tick: 0, hooks: [None; _] });
static mut TICKS: u32 = 0;

/// The handler counts up here while the program reads it, which one load does whole.
fn ticks() -> VolatilePtr<'static, u32> {
    // SAFETY: the static is only ever reached through this.
    unsafe { VolatilePtr::new(NonNull::new_unchecked(&raw mut TICKS)) }
}

/// IRQ 0 at a chosen rate, until this is dropped.
#[derive(Debug)]
pub struct Ticker {
    _rate: Ticket,
    _hook: Hook,
    divisor: u16,
}

/// A function on the tick, until this is dropped.
#[derive(Debug)]
pub struct TickHook {
    _removal: Ticket,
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
        // Restarting the chip, now and at the end, throws away half a BIOS tick each time on average.
        TICKING.update(|ticking| (ticking.divisor, ticking.toward_bios_tick) = (divisor, u16::MAX));
        ticks().write(0);
        // SAFETY: the handler ends the interrupt or has the BIOS do so.
        let hook = unsafe { handlers::hook(0x08, on_tick) };
        let rate = record(port::program_timer, 0, SQUARE_WAVE_ON_0);
        // SAFETY: the handler passes on to the BIOS the ticks that it is due.
        unsafe { port::program_timer(divisor.into(), RATE_ON_0) };
        Self { _rate: rate, _hook: hook, divisor }
    }

    pub fn ticks(&self) -> u32 {
        ticks().read()
    }

    /// The chip's counts since the start, modulo 32 bits.
    #[inline(never)]
    pub fn counts(&self) -> u32 {
        // SAFETY: latching the count and reading the requests disturb neither chip.
        let (ticks, left, is_tick_waiting) = critical_section::with(|_| unsafe {
            port::write(PIT_COMMAND, LATCH_0);
            let left = u16::from_le_bytes([port::read(PIT_CHANNEL_0), port::read(PIT_CHANNEL_0)]);
            port::write(PIC_COMMAND, READ_REQUESTS);
            (self.ticks(), left, port::read(PIC_COMMAND) & 1 != 0)
        });
        // A count that has just started again belongs to the tick that is still waiting.
        let ticks = ticks.wrapping_add((is_tick_waiting && left > self.divisor / 2).into());
        ticks
            .wrapping_mul(self.divisor.into())
            .wrapping_add(self.divisor.saturating_sub(left).into())
    }
}

#[inline(never)]
pub fn hook_tick(handler: fn(u16)) -> TickHook {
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
        Some(index) => TickHook { _removal: record(remove, index as u32, 0) },
        None => shutdown::fail(exit_code::ERROR, Error::new("More than 4 hooks are on the tick.")),
    }
}
