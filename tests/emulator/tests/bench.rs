//! The benchmark's baselines against the library. Nothing here depends on a time.

use std::path::Path;

use cargo_dos::emulator::{DosBox, Emulator, Hardware, Outcome, Run, Speed};
use cargo_dos::{Project, Report, Selection};

/// Runs the programs of the benchmark that are named, or else all.
fn run(names: &[&str], args: &[&str]) -> Vec<Outcome> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/bench/Cargo.toml");
    let bins = names.iter().map(ToString::to_string).collect();
    let selection = Selection { bins, ..Selection::default() };
    let programs = Project::open(Some(&manifest)).unwrap().build(&selection, Report::OnFailure);
    let hardware = Hardware { speed: Speed(300_000), ..Hardware::default() };
    let runs = programs.unwrap().into_iter().map(|program| Run::new(program.path));
    let dosbox = DosBox::find().unwrap();
    runs.map(|run| dosbox.run_headless(&run.hardware(hardware).args(args.to_vec())).unwrap())
        .collect()
}

#[test]
fn every_baseline_draws_what_the_library_draws() {
    let outcomes = run(&[], &["--check", "--seed", "7"]);
    for outcome in &outcomes {
        assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
    }
    let lines = outcomes.iter().flat_map(|outcome| outcome.output.lines());
    assert!(lines.filter(|line| line.ends_with(" ok")).count() > 400);
}

#[test]
fn by_itself_it_writes_a_report_of_the_rows_that_are_asked_for() {
    let outcome = &run(&["bench"], &["RLE/32x32", "top"])[0];
    let report = String::from_utf8_lossy(&outcome.files["BENCH.TXT"]);
    assert!(report.starts_with("Processor: ") && report.contains("\r\nVideo: VBE 2.0"), "{report}");
    let table = report.lines().skip_while(|line| !line.starts_with("row "));
    let names: Vec<_> = table.filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["row", "rle/32x32/top/screen", "rle/32x32/top/ram"]);
}
