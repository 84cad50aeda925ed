//! A whole run: each topic in turn, and the exit code.

use blit13::prelude::*;
use blit13::println;

use crate::bench::Bench;
use crate::options::Options;
use crate::report::{Earlier, Report};
use crate::rows::{self, Topic};
use crate::sys::machine;

/// The exit code of a run in which a baseline drew other pixels.
const DIFFERS: u8 = 2;

/// Runs `BENCH.EXE`, and returns its exit code.
pub fn run_first(pc: &mut Pc) -> Result<u8, Error> {
    run(pc, rows::FIRST, Earlier::Replaced)
}

/// Runs `BENCH2.EXE`, and returns its exit code.
pub fn run_second(pc: &mut Pc) -> Result<u8, Error> {
    run(pc, rows::SECOND, Earlier::Kept)
}

/// Runs `BENCH3.EXE`, and returns its exit code.
pub fn run_third(pc: &mut Pc) -> Result<u8, Error> {
    run(pc, rows::THIRD, Earlier::Kept)
}

/// Runs `BENCH4.EXE`, and returns its exit code.
pub fn run_fourth(pc: &mut Pc) -> Result<u8, Error> {
    run(pc, rows::FOURTH, Earlier::Kept)
}

/// Runs `BENCH5.EXE`, and returns its exit code.
pub fn run_fifth(pc: &mut Pc) -> Result<u8, Error> {
    run(pc, rows::FIFTH, Earlier::Kept)
}

/// Returns 2 if a baseline drew other pixels, and otherwise 1 if a topic failed or the report could
/// not be written.
fn run(pc: &mut Pc, topics: &[Topic], earlier: Earlier) -> Result<u8, Error> {
    let options = Options::parse(pc.args())?;
    let (is_for_a_report, seed) = (options.is_for_a_report(), options.seed);
    let mut report =
        if is_for_a_report { start_file(pc, earlier, seed) } else { Report::printed() };
    let bench = &mut Bench::new(options);
    let (count, mut failures, mut differs) = (topics.len(), 0, false);
    for (number, (name, topic)) in (1..).zip(topics) {
        report.pause(pc);
        // Ctrl-C ends the program here, with every finished topic in the report.
        pc.keyboard.clear();
        if is_for_a_report {
            report.heading(pc, format_args!("Topic {number} of {count}: {name}"));
        }
        bench.start_topic();
        let result = topic(bench, pc);
        bench.take_rows(&mut |row| report.line(pc, row));
        differs |= bench.differs();
        failures += usize::from(result.is_err() || bench.differs());
        if let Err(error) = result {
            report.announce(pc, format_args!("FAILED: {name}: {error}"));
        } else if bench.differs() {
            report.announce(pc, format_args!("FAILED: {name}: a baseline left other pixels."));
        }
    }
    if is_for_a_report {
        let sound = count - failures;
        report.announce(pc, format_args!("{sound} of {count} topics ran without a fault."));
    }
    let is_kept = report.close(pc);
    if is_for_a_report && earlier == Earlier::Replaced {
        println!("BENCH2 to BENCH5 have the other topics.");
    }
    Ok(if differs { DIFFERS } else { u8::from(failures > 0 || !is_kept) })
}

/// A report that starts with the details of the machine.
fn start_file(pc: &mut Pc, earlier: Earlier, seed: u32) -> Report {
    let (mut report, free) = (Report::in_file(pc, earlier), pc.free_memory() / 1024);
    let line = &mut |text: core::fmt::Arguments| report.line(pc, text);
    machine::describe(line);
    line(format_args!("Free memory beside the program: {free} KiB"));
    line(format_args!("blit13 {}, seed {seed}", env!("CARGO_PKG_VERSION")));
    report
}
