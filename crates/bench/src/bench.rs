//! Timing calls, and the table of results.

use alloc::vec::Vec;
use core::array;
use core::fmt::Arguments;
use core::hint::black_box;

use blit13::math::Random;
use blit13::prelude::*;

use crate::line::Line;
use crate::options::Options;
use crate::sys::clock::{self, like_a_stack_check};

/// A timing spans at least this many ticks of the clock, which may be 2 out.
const LEAST_TICKS: u32 = 4000;
/// Room for the longest topic's rows. It is near memory, since the pictures take all the far.
const ROWS_BYTES: usize = 12 * 1024;

/// Hundredths of a DOSBox cycle, or of a microsecond without `--cycles`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u32);

/// What a row should reach, besides keeping up with its baseline.
#[derive(Clone, Copy, Debug, Default)]
pub enum Goal {
    /// Nothing more.
    #[default]
    Baseline,
    /// This speed-up, in hundredths. Under 100, the row may lose to its baseline.
    SpeedUp(u32),
    /// At most this many DOSBox cycles, whatever the baseline takes.
    Cycles(u32),
}

/// One line of the table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    /// A call to the library.
    pub library: Option<Time>,
    /// The same work done by the textbook.
    pub baseline: Option<Time>,
    /// The fewest cycles that could do it: a store for every four bytes of each run.
    pub floor: Option<u32>,
    /// What the row should reach.
    pub goal: Goal,
    /// Whether the baseline's result was not the library's, which fails the run.
    pub differs: bool,
}

/// The state of a run.
pub struct Bench {
    /// The source of shapes and positions. Each topic starts it from the seed.
    pub random: Random,
    options: Options,
    /// The topic's rows, which wait until the screen is back in text mode and nothing is timed.
    /// Each is a line of cells between tabs. Its first byte, less a space, counts those that it shares
    /// with the row before, which are left out.
    rows: Vec<u8>,
    last_row: Line,
    has_heading: bool,
    differs: bool,
}

impl Bench {
    pub fn new(options: Options) -> Self {
        let random = Random::new(options.seed);
        Self {
            random,
            options,
            rows: Vec::with_capacity(ROWS_BYTES),
            last_row: Line::of(format_args!("")),
            has_heading: false,
            differs: false,
        }
    }

    /// Makes a topic's rows the same whatever ran before it.
    pub fn start_topic(&mut self) {
        (self.random, self.differs) = (Random::new(self.options.seed), false);
        self.has_heading &= !self.is_for_a_report();
    }

    /// Hands over the lines of the table that are waiting.
    pub fn take_rows(&mut self, take: &mut dyn FnMut(Arguments)) {
        let mut row = Line::of(format_args!(""));
        for stored in self.rows.split(|&byte| byte == b'\n') {
            let Some((count, rest)) = stored.split_first() else { break };
            let shared = row.as_str().get(..usize::from(count - b' ')).unwrap_or_default();
            row = Line::of(format_args!("{shared}{}", str::from_utf8(rest).unwrap_or_default()));
            let mut cells = row.as_str().split('\t');
            let [name, time, baseline, speed_up, floor] =
                array::from_fn(|_| cells.next().filter(|cell| !cell.is_empty()).unwrap_or("-"));
            let note = cells.next().unwrap_or_default();
            // A floor is in cycles. Without its column, a row fits a line of the PC's screen.
            let floor =
                if self.counts_cycles() { format_args!(" {floor:>6}") } else { format_args!("") };
            take(format_args!("{name:<36} {time:>9} {baseline:>9} {speed_up:>8}{floor} {note}"));
        }
        self.rows.clear();
        self.last_row = Line::of(format_args!(""));
    }

    /// Whether a baseline of this topic has left other pixels.
    pub fn differs(&self) -> bool {
        self.differs
    }

    /// Whether the command line asks for a row.
    pub fn wants(&self, name: Arguments) -> bool {
        self.options.keeps(Line::of(name).as_str())
    }

    /// Whether times are in DOSBox cycles.
    pub fn counts_cycles(&self) -> bool {
        self.options.cycles.is_some()
    }

    /// Whether this is a run as on a real PC, which somebody may be watching.
    pub fn is_for_a_report(&self) -> bool {
        self.options.is_for_a_report()
    }

    /// The calls that a row on a stage should make in place of being compared and timed.
    pub fn untimed_calls(&self) -> Option<u32> {
        self.options.calls
    }

    /// Adds a row that has no baseline, if the command line asks for it.
    pub fn time_alone(&mut self, name: Arguments, places: &[Point], call: &mut dyn FnMut(Point)) {
        if self.wants(name) {
            let library = self.time(places, call);
            self.record(name, Figures { library, ..Figures::default() });
        }
    }

    /// The same for a call that makes something, and may fail.
    pub fn time_making(
        &mut self,
        name: Arguments,
        make: &mut dyn FnMut() -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.wants(name) {
            make()?;
            self.time_alone(name, &[Point::ZERO], &mut |_| _ = make());
        }
        Ok(())
    }

    /// The mean time of a call at each place, less that of a call that does nothing.
    /// There is none under `--check`.
    pub fn time(&self, places: &[Point], call: &mut dyn FnMut(Point)) -> Option<Time> {
        let busy = self.mean(places, call)?;
        let idle = self.mean(places, &mut |_| like_a_stack_check())?;
        Some(Time(busy.0.saturating_sub(idle.0)))
    }

    /// The time of the first call less that of the second, with the same code making both.
    pub fn net_time<T>(
        &self,
        places: &[Point],
        calls: [T; 2],
        mut make: impl FnMut(&mut T, Point),
    ) -> Option<Time> {
        let [busy, idle] =
            black_box(calls).map(|mut call| self.mean(places, &mut |at| make(&mut call, at)));
        Some(Time(busy?.0.saturating_sub(idle?.0)))
    }

    /// The time of one long call, which is made again if the clock could not be read.
    pub fn time_once(&self, call: &mut dyn FnMut()) -> Option<Time> {
        (!self.options.only_checks).then(|| self.share(clock::ticks_of(call), 1))
    }

    #[inline(never)]
    fn mean(&self, places: &[Point], call: &mut dyn FnMut(Point)) -> Option<Time> {
        if self.options.only_checks {
            return None;
        }
        let call = black_box(call);
        let mut passes = 1;
        loop {
            let ticks = clock::ticks_of(&mut || {
                (0..passes).for_each(|_| places.iter().for_each(|&at| call(at)));
            });
            if ticks >= LEAST_TICKS {
                return Some(self.share(ticks, passes * places.len() as u32));
            }
            passes *= LEAST_TICKS / ticks.max(1) + 1;
        }
    }

    fn share(&self, ticks: u32, calls: u32) -> Time {
        let a_millisecond = u64::from(self.options.cycles.unwrap_or(1000));
        let ticks = u64::from(ticks.saturating_sub(clock::ticks_of(&mut || {})));
        let total = ticks * a_millisecond * 100_000 / u64::from(clock::TICKS_A_SECOND);
        Time((total / u64::from(calls)).try_into().unwrap_or(u32::MAX))
    }

    /// Adds a row of times to the table.
    pub fn record(&mut self, name: Arguments, figures: Figures) {
        let Figures { library, baseline, floor, goal, differs } = figures;
        let speed_up = library.zip(baseline).map(|(library, baseline)| {
            (u64::from(baseline.0) * 100 / u64::from(library.0.max(1))) as u32
        });
        let is_under = |least| speed_up.is_some_and(|speed_up| speed_up < least);
        let is_over = |most| self.counts_cycles() && library > Some(Time(most * 100 + 49));
        let note = match goal {
            _ if differs => Line::of(format_args!("FAILED: other pixels")),
            Goal::SpeedUp(least) if is_under(least) => {
                Line::of(format_args!("under {}x", hundredths(least).as_str()))
            }
            Goal::Cycles(most) if is_over(most) => Line::of(format_args!("over {most}")),
            Goal::Baseline if is_under(100) => Line::of(format_args!("slower")),
            _ if self.options.only_checks => Line::of(format_args!("ok")),
            _ => Line::of(format_args!("")),
        };
        self.differs |= differs;
        let [library, baseline] = [library, baseline].map(|time| match time {
            Some(Time(time)) if !self.counts_cycles() => hundredths(time),
            _ => whole(time.map(|Time(time)| time.saturating_add(50) / 100)),
        });
        let speed_up = speed_up.map_or_else(|| whole(None), hundredths);
        let floor = whole(floor);
        self.add_row(name, [&library, &baseline, &speed_up, &floor, &note].map(Line::as_str));
    }

    /// Adds a row for a screen that the video card lacks, or passes any other error on.
    pub fn record_no_mode(&mut self, name: Arguments, error: Error) -> Result<(), Error> {
        if error.kind() != ErrorKind::Unsupported {
            return Err(error);
        }
        if self.wants(name) {
            self.add_row(name, ["", "", "", "", "no such mode"]);
        }
        Ok(())
    }

    /// Adds a row that counts something other than time, with a note that names the unit.
    pub fn record_count(&mut self, name: Arguments, count: u32, baseline: Option<u32>, note: &str) {
        let [count, baseline] = [Some(count), baseline].map(whole);
        self.add_row(name, [count.as_str(), baseline.as_str(), "", "", note]);
    }

    fn add_row(&mut self, name: Arguments, [time, baseline, speed_up, floor, note]: [&str; 5]) {
        if !core::mem::replace(&mut self.has_heading, true) {
            let unit = if self.counts_cycles() { "cycles" } else { "us" };
            self.add_row(format_args!("row"), [unit, "baseline", "speed-up", "floor", ""]);
        }
        let row = Line::of(format_args!("{name}\t{time}\t{baseline}\t{speed_up}\t{floor}\t{note}"));
        let pairs = row.as_str().bytes().zip(self.last_row.as_str().bytes());
        let shared = pairs.take_while(|&(new, old)| new == old && new != b'\t').count();
        self.rows.push(b' ' + shared as u8);
        self.rows.extend(row.as_str().bytes().skip(shared).chain([b'\n']));
        self.last_row = row;
    }
}

fn whole(number: Option<u32>) -> Line {
    match number {
        Some(number) => Line::of(format_args!("{number}")),
        None => Line::of(format_args!("")),
    }
}

fn hundredths(number: u32) -> Line {
    Line::of(format_args!("{}.{:02}", number / 100, number % 100))
}
