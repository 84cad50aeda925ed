//! Waiting for the vertical retrace, with interrupts on.
//!
//! Its pulse lasts 64 us, which almost any interrupt can hide. The blank around it lasts about
//! 1.5 ms, so a blank that outlasts a line counts too. Only a tick of the timer can hide all of
//! that, and the [`Forecast`] knows when one has.

use super::{play, port, shared, timer, video};
use crate::sys::Refresh;

const STATUS: u16 = 0x3DA;
const IS_BLANK: u8 = 1;
const IN_RETRACE: u8 = 8;
/// In counts of the timer chip.
const MILLISECOND: u32 = 1193;

shared!(static RETRACES: u32 = 0);
shared!(static LINE: Line = Line { reads: 0, seen: 0 });
// A pointer, so that a program with no clock carries no forecast.
shared!(static WAIT_THROUGH_TICKS: Option<fn(&mut Beam)> = None);
shared!(static FORECAST: Forecast = Forecast::NONE);

/// How many have been waited for.
pub fn retraces() -> u32 {
    RETRACES.update(|count| *count)
}

/// Waits for the next retrace to start.
#[inline(never)]
pub fn wait_for_retrace() {
    if !play::hurries() {
        watch_for_retrace();
    }
    count_one();
}

/// Has one thing done while the beam is on, and another as the next retrace starts.
pub fn straddle_retrace(before: &dyn Fn(), during: &dyn Fn()) {
    let is_due = || play::hurries() || status() & IS_BLANK == 0;
    while critical_section::with(|_| is_due().then(before)).is_none() {}
    if play::hurries() {
        during();
    } else if !ambush_pulse(during) {
        watch_for_retrace();
        during();
    }
    count_one();
}

/// With a clock running, it keeps interrupts out just before the pulse is due, so that no long handler
/// makes the action late. It gives `false`, having done nothing, if it saw no pulse.
fn ambush_pulse(action: &dyn Fn()) -> bool {
    /// Longer than the mixer takes on a 386.
    const QUIET: u32 = 2 * MILLISECOND;
    const MARGIN: u32 = MILLISECOND / 4;
    if WAIT_THROUGH_TICKS.update(|wait| wait.is_none()) {
        return false;
    }
    let (start, mut forecast) = (timer::counts(), FORECAST.update(|forecast| *forecast));
    let Some(elapsed) = forecast.since_pulse(start) else { return false };
    let late = ((forecast.period - elapsed % forecast.period.max(1)) >> 8) + MARGIN;
    // The count is true for only half a tick that is kept waiting.
    let quiet = QUIET.min(timer::time_of(1) / 2);
    let pulse_before = |end: u32| loop {
        let now = timer::counts();
        // Several reads to a look at the clock, which on a slow PC is half as long as the pulse.
        if (0..4).any(|_| status() & IN_RETRACE != 0) {
            action();
            break Some(now);
        } else if now.wrapping_sub(start) >= end {
            break None;
        }
    };
    let pulse = pulse_before(late.saturating_sub(quiet))
        .or_else(|| critical_section::with(|_| pulse_before(late)));
    pulse
        .inspect(|&now| {
            forecast.learn(now);
            FORECAST.update(|kept| *kept = Forecast { last_wait: now, ..forecast });
        })
        .is_some()
}

#[inline(always)]
pub(super) fn watch_for_retrace() {
    let line = LINE.update(|line| *line);
    let wait_through_ticks = WAIT_THROUGH_TICKS.update(|wait| *wait);
    while status() & IN_RETRACE != 0 {}
    let mut beam = Beam { blank: status() & IS_BLANK, reads: 0, is_whole: false, line };
    match wait_through_ticks {
        Some(wait) => wait(&mut beam),
        None => _ = beam.watch(timer::ticks().read()),
    }
    LINE.update(|line| *line = beam.line);
}

pub(super) fn count_one() {
    RETRACES.update(|count| *count = count.wrapping_add(1));
    if play::IS_SCRIPTED {
        play::start_frame(0);
    }
}

/// Whether the status port follows the beam, which takes up to a tenth of a second to deny.
pub(super) fn has_status() -> bool {
    let (start, first) = (timer::bios_ticks(), status());
    while timer::bios_ticks().wrapping_sub(start) < 2 {
        if (status() ^ first) & (IS_BLANK | IN_RETRACE) != 0 {
            return true;
        }
    }
    false
}

pub(super) fn status() -> u8 {
    // SAFETY: reading the status only resets the attribute controller's index.
    unsafe { port::read(STATUS) }
}

/// A stretch in which the beam is on, or off. It is timed in reads, at whatever speed those go.
struct Beam {
    blank: u8,
    reads: u32,
    /// Whether its start was seen.
    is_whole: bool,
    line: Line,
}

/// The most reads for which the beam has lately been on.
///
/// DOSBox answers a burst of reads in no time at the end of each millisecond. So it takes some
/// milliseconds of lines to learn how many a short stretch can hold.
#[derive(Clone, Copy)]
struct Line {
    reads: u32,
    seen: u32,
}

impl Line {
    const ENOUGH: u32 = 128;

    fn measure(&mut self, reads: u32) {
        self.seen += 1;
        // It shrinks now and then, since an emulator's speed can fall.
        if self.seen == 3 * Self::ENOUGH {
            *self = Self { reads: self.reads - self.reads / 8, seen: Self::ENOUGH };
        }
        self.reads = self.reads.max(reads);
    }

    fn is_outlasted_by(self, reads: u32) -> bool {
        /// For a machine so slow that a line is a read or two.
        const MARGIN: u32 = 4;
        self.seen >= Self::ENOUGH && reads > self.reads + self.reads / 2 + MARGIN
    }
}

#[derive(PartialEq)]
enum Sighting {
    Pulse,
    EndOfBlank,
    Tick,
}

impl Beam {
    #[inline(never)]
    fn watch(&mut self, ticks: u32) -> Sighting {
        while timer::ticks().read() == ticks {
            let status = status();
            if status & IN_RETRACE != 0 {
                return Sighting::Pulse;
            }
            if status & IS_BLANK != self.blank {
                if self.is_whole && self.blank == 0 {
                    self.line.measure(self.reads);
                } else if self.is_whole && self.line.is_outlasted_by(self.reads) {
                    return Sighting::EndOfBlank;
                }
                (self.blank, self.reads, self.is_whole) = (status & IS_BLANK, 0, true);
            }
            self.reads += 1;
        }
        Sighting::Tick
    }
}

/// When retraces come, in the counts of a running clock.
#[derive(Clone, Copy)]
struct Forecast {
    last_pulse: Option<u32>,
    /// In 256ths of a count. It is learnt, since modes and cards differ.
    period: u32,
    /// The end of the last wait.
    last_wait: u32,
}

impl Forecast {
    const NONE: Self = Self { last_pulse: None, period: Refresh::USUAL.counts << 8, last_wait: 0 };

    /// The time since the last pulse, in the period's unit, unless that is over seven seconds.
    fn since_pulse(&self, time: u32) -> Option<u32> {
        let counts = time.wrapping_sub(self.last_pulse?);
        (counts < 1 << 23).then_some(counts << 8)
    }

    fn learn(&mut self, pulse: u32) {
        if let Some(elapsed) = self.since_pulse(pulse) {
            let frames = (elapsed + self.period / 2) / self.period.max(1);
            let error = elapsed.wrapping_sub(frames * self.period).cast_signed();
            if error.unsigned_abs() < self.period / 64 {
                self.period = self.period.wrapping_add_signed(error / (frames as i32 + 3));
            } else if let 1 | 2 = frames {
                self.period = elapsed / frames;
            }
        }
        self.last_pulse = Some(pulse);
    }

    /// Whether a tick was long enough to hide a blank, and came over the middle of a new one.
    fn was_hidden(&self, start: u32, end: u32) -> bool {
        const PULSE_TO_MIDDLE: u32 = MILLISECOND / 3;
        let length = end.wrapping_sub(start).min(Refresh::USUAL.counts * 2);
        let Some(elapsed) = self.since_pulse(end.wrapping_sub(PULSE_TO_MIDDLE)) else {
            return false;
        };
        let since_middle = (elapsed % self.period.max(1)) >> 8;
        let is_new = end.wrapping_sub(self.last_wait) > since_middle + 2 * MILLISECOND;
        length > MILLISECOND && since_middle < length && is_new
    }
}

/// For as long as a clock runs.
pub(super) fn start_forecast() {
    FORECAST.update(|forecast| {
        *forecast = Forecast { period: video::refresh().counts << 8, ..Forecast::NONE }
    });
    WAIT_THROUGH_TICKS.update(|wait| *wait = Some(wait_through_ticks));
}

pub(super) fn end_forecast() {
    WAIT_THROUGH_TICKS.update(|wait| *wait = None);
}

fn wait_through_ticks(beam: &mut Beam) {
    let mut ticks = timer::ticks().read();
    let mut forecast = FORECAST.update(|forecast| *forecast);
    loop {
        let (sighting, now) = (beam.watch(ticks), timer::counts());
        let first_new_tick = ticks.wrapping_add(1);
        // A tick since the sighting would spoil its time.
        let is_exact = core::mem::replace(&mut ticks, timer::ticks().read()) == ticks;
        if sighting == Sighting::Pulse && is_exact {
            forecast.learn(now);
        }
        if sighting != Sighting::Tick || forecast.was_hidden(timer::time_of(first_new_tick), now) {
            return FORECAST.update(|kept| *kept = Forecast { last_wait: now, ..forecast });
        }
    }
}
