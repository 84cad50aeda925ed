//! The benchmark's baselines against the library, and its report. Nothing here depends on a time.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use cargo_dos::emulator::{Core, Hardware, Outcome, Run, Speed};
use cargo_dos::{Project, Report, Selection};

use crate::support::{FAST, in_bochs, in_dosbox, workspace};

static PROGRAMS: LazyLock<[PathBuf; 5]> = LazyLock::new(|| {
    let project = Project::open(Some(&in_package("Cargo.toml"))).unwrap();
    let built = project.build(&Selection::default(), Report::OnFailure).unwrap();
    ["BENCH.EXE", "BENCH2.EXE", "BENCH3.EXE", "BENCH4.EXE", "BENCH5.EXE"]
        .map(|name| built.iter().find(|program| program.path.ends_with(name)).unwrap().path.clone())
});

fn in_package(name: &str) -> PathBuf {
    workspace().with_file_name("crates/bench").join(name)
}

fn first() -> Run {
    Run::new(&PROGRAMS[0])
}

fn second() -> Run {
    Run::new(&PROGRAMS[1])
}

fn on_dynamic_core(run: Run, speed: Speed) -> Outcome {
    let hardware = Hardware { speed, core: Core::Dynamic, ..Hardware::default() };
    in_dosbox(&run.hardware(hardware).time_limit(Duration::from_secs(900)))
}

/// A faster PC would only spin longer in the pauses for reading the screen.
fn timed(run: Run) -> Outcome {
    on_dynamic_core(run, Speed(40_000))
}

fn report(outcome: &Outcome) -> String {
    String::from_utf8(outcome.files["BENCH.TXT"].clone()).unwrap()
}

fn rows(text: &str) -> Vec<&str> {
    let names = text.lines().filter_map(|line| line.split(' ').next());
    names.filter(|name| name.contains('/')).collect()
}

fn check_with_580_kib_free(run: Run, least_rows: usize) {
    let outcome = on_dynamic_core(run.before("LOADFIX -52").args(["--check", "--seed", "7"]), FAST);
    assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
    let checked = outcome.output.lines().filter(|line| line.ends_with(" ok")).count();
    assert!(checked > least_rows, "{checked}");
    assert!(outcome.files.is_empty(), "{:?}", outcome.files.keys());
}

#[test]
fn the_first_programs_baselines_draw_what_the_library_draws() {
    check_with_580_kib_free(first(), 1300);
}

#[test]
fn the_second_programs_baselines_draw_what_the_library_draws() {
    check_with_580_kib_free(second(), 1500);
}

#[test]
fn the_third_program_has_the_mixer() {
    check_with_580_kib_free(Run::new(&PROGRAMS[2]), 5);
}

#[test]
fn the_fourth_program_has_every_surface() {
    check_with_580_kib_free(Run::new(&PROGRAMS[3]), 700);
}

#[test]
fn the_fifth_program_has_every_kind_of_item() {
    check_with_580_kib_free(Run::new(&PROGRAMS[4]), 30);
}

#[test]
fn both_programs_run_on_the_strict_machine() {
    for (run, word, row) in [
        (first(), "rle/8x8/corner/back", "rle/8x8/corner/back"),
        (second(), "get-pixel/1x1/inside/l", "get-pixel/1x1/inside/large"),
    ] {
        let outcome = in_bochs(&run.args(["--check", word]));
        assert_eq!(
            (outcome.exit_code, rows(&outcome.output)),
            (0, vec![row]),
            "{}",
            outcome.output
        );
    }
}

#[test]
fn the_batch_file_writes_one_report_of_the_rows_that_are_asked_for() {
    let batch = in_package("BENCHALL.BAT");
    let run = PROGRAMS.iter().chain([&batch]).fold(first(), |run, path| {
        run.file(path.file_name().unwrap().to_str().unwrap(), fs::read(path).unwrap())
    });
    let run = run.file("BENCH.TXT", "old/row").after("CALL BENCHALL OPAQUE/32x32 top/ram");
    let report = report(&timed(run.args(["/?"])));
    assert!(report.starts_with("Processor: "), "{report}");
    assert!(report.contains("\r\nVideo: VBE 2.0"), "{report}");
    assert_eq!(rows(&report), ["opaque/32x32/top/ram", "eg-opaque/32x32/top/ram"]);
    assert_eq!(report.matches("topics ran without a fault").count(), PROGRAMS.len(), "{report}");
}

#[test]
fn the_second_program_adds_to_the_report() {
    let outcome = timed(second().file("BENCH.TXT", "first/row\r\n").args(["fixed/sqrt"]));
    assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
    assert!(outcome.output.contains(": fixed point"), "{}", outcome.output);
    assert_eq!(rows(&report(&outcome)), ["first/row", "fixed/sqrt"]);
}

#[test]
fn a_topic_that_fails_is_named_and_the_rest_still_run() {
    let outcome = timed(first().before("LOADFIX -200").args(["save/8x8/top/screen"]));
    assert_eq!(outcome.exit_code, 1, "{}", outcome.output);
    let report = report(&outcome);
    assert!(report.contains(": sprites\r\nFAILED: sprites: Out of memory"), "{report}");
    assert_eq!(rows(&report), ["save/8x8/top/screen"]);
}

#[test]
fn ctrl_c_keeps_what_is_written() {
    // It has the BIOS put Ctrl-C in the keyboard's buffer.
    let press = [0xB4, 0x05, 0xB9, 0x03, 0x2E, 0xCD, 0x16, 0xC3];
    let run = second().file("PRESS.COM", press).before("PRESS").file("BENCH.TXT", "first/row\r\n");
    let outcome = timed(run);
    assert_eq!(outcome.exit_code, 130, "{}", outcome.output);
    assert!(report(&outcome).starts_with("first/row\r\nProcessor: "), "{}", report(&outcome));
}

#[test]
fn results_that_cannot_be_written_are_shown() {
    let run = first().before("MKDIR BENCH.TXT").after("RMDIR BENCH.TXT");
    let outcome = timed(run.args(["rle/8x8/top/ram"]));
    assert_eq!((outcome.exit_code, rows(&outcome.output)), (1, vec!["rle/8x8/top/ram"]));
    assert!(outcome.output.contains("from a writable folder."), "{}", outcome.output);
}

#[test]
fn a_bad_start_leaves_the_last_report() {
    let outcome = timed(first().file("BENCH.TXT", "old").args(["--sed"]));
    assert!(outcome.output.contains("Usage: BENCH"), "{}", outcome.output);
    assert_eq!((outcome.exit_code, report(&outcome).as_str()), (1, "old"));
}
