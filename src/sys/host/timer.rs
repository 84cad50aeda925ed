//! Clocks that follow virtual time, from midnight.

use super::{play, state};
use crate::sys::{Device, TICK_HOOKS};

/// The timer chip, and what is hooked on it.
#[derive(Default)]
pub struct Chip {
    /// When it started ticking, and its divisor.
    running: Option<(u64, u16)>,
    hooks: [Option<fn(u16)>; TICK_HOOKS],
    /// The device that each hook plays, if it is one of the library's.
    owners: [Option<Device>; TICK_HOOKS],
}

/// For a question about what the tick changes, which a program may ask until the answer does.
pub fn let_time_pass() {
    play::look();
}

fn now() -> u64 {
    play::look();
    state::with(|state| state.time)
}

pub fn play_ticks() -> u32 {
    (now() >> 16) as u32
}

/// Hours, minutes, seconds and hundredths.
pub fn time_of_day() -> [u8; 4] {
    crate::sys::time_of_day_at(now())
}

/// Runs the hooks for each tick from now up to a time.
pub(super) fn tick_until(time: u64) {
    let (now, running) = state::with(|state| (state.time, state.timer.running));
    let Some((start, divisor)) = running else { return };
    let period = u64::from(divisor);
    for tick in (now - start) / period..(time - start) / period {
        let hooks = state::with(|state| {
            state.time = start + (tick + 1) * period;
            state.timer.hooks
        });
        hooks.into_iter().flatten().for_each(|hook| hook(divisor));
    }
}

/// The timer at a chosen rate, until this is dropped.
#[derive(Debug)]
pub struct Ticker {
    start: u64,
    divisor: u16,
}

impl Ticker {
    pub fn start(divisor: u16) -> Self {
        state::with(|state| {
            state.timer.running = Some((state.time, divisor));
            Self { start: state.time, divisor }
        })
    }

    pub fn ticks(&self) -> u32 {
        ((now() - self.start) / u64::from(self.divisor)) as u32
    }

    pub fn counts(&self) -> u32 {
        (now() - self.start) as u32
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        state::with(|state| state.timer.running = None);
    }
}

/// A function on the tick, until this is dropped.
#[derive(Debug)]
pub struct TickHook(usize);

impl TickHook {
    /// A device's hook takes the place of one that safe code has forgotten.
    pub(in crate::sys) fn new(owner: Option<Device>, handler: fn(u16)) -> Self {
        state::with(|state| {
            let Chip { hooks, owners, .. } = &mut state.timer;
            let forgotten = owners.iter().position(|&other| other.is_some() && other == owner);
            let index = forgotten.or(hooks.iter().position(Option::is_none));
            let index = index.expect("more than 4 hooks are on the tick");
            (hooks[index], owners[index]) = (Some(handler), owner);
            Self(index)
        })
    }
}

impl Drop for TickHook {
    fn drop(&mut self) {
        state::with(|state| (state.timer.hooks[self.0], state.timer.owners[self.0]) = (None, None));
    }
}
