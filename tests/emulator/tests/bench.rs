//! The benchmark's baselines against the library, and `BENCH.EXE`. Nothing here depends on a time.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use cargo_dos::emulator::{DosBox, Emulator, Hardware, Outcome, Run, Speed};
use cargo_dos::{DosName, Project, Report, Selection};

/// The runner, and each part with its name.
static PROGRAMS: LazyLock<(Vec<u8>, Vec<Part>)> = LazyLock::new(|| {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/bench/Cargo.toml");
    let built =
        Project::open(Some(&manifest)).unwrap().build(&Selection::default(), Report::OnFailure);
    let mut parts = Vec::from_iter(built.unwrap().into_iter().map(|program| Part {
        name: program.name.to_string(),
        exe: fs::read(program.path).unwrap(),
    }));
    let runner =
        parts.remove(parts.iter().position(|part| part.name == dos_name("runner")).unwrap());
    (runner.exe, parts)
});

struct Part {
    name: String,
    exe: Vec<u8>,
}

fn part(name: &str) -> Part {
    let part = PROGRAMS.1.iter().find(|part| part.name == dos_name(name)).unwrap();
    Part { name: name.to_owned(), exe: part.exe.clone() }
}

fn dos_name(part: &str) -> String {
    DosName::for_target(&format!("bench-{part}")).to_string()
}

/// A `BENCH.EXE`, as `scripts/bench --exe` joins it.
fn joined(parts: &[Part]) -> Vec<u8> {
    let parts =
        parts.iter().map(|part| [format!("{:16}", part.name).as_bytes(), &part.exe].concat());
    PROGRAMS.0.iter().copied().chain(parts.flatten()).collect()
}

/// The program is on another drive than its current folder.
fn run(exe: &[u8], prepare: impl FnOnce(Run) -> Run) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("BENCH.EXE");
    fs::write(&path, exe).unwrap();
    let hardware = Hardware { speed: Speed(300_000), ..Hardware::default() };
    let run = Run::new(path).hardware(hardware).time_limit(Duration::from_secs(900));
    DosBox::find().unwrap().run_headless(&prepare(run)).unwrap()
}

fn report(outcome: &Outcome) -> String {
    String::from_utf8(outcome.files["BENCH.TXT"].clone()).unwrap()
}

fn rows(text: &str) -> Vec<&str> {
    let names = text.lines().filter_map(|line| line.split(' ').next());
    names.filter(|name| name.contains('/')).collect()
}

#[test]
fn every_baseline_draws_what_the_library_draws_with_560_kib_free() {
    let outcome =
        run(&joined(&PROGRAMS.1), |run| run.before("LOADFIX -72").args(["--check", "--seed", "7"]));
    assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
    assert!(outcome.output.lines().filter(|line| line.ends_with(" ok")).count() > 2300);
    assert!(outcome.files.is_empty(), "{:?}", outcome.files.keys());
}

#[test]
fn it_writes_one_report_of_the_rows_that_are_asked_for() {
    let parts = [part("sprites"), part("hi-colour")];
    let outcome = run(&joined(&parts), |run| run.args(["RLE", "32x32/top"]));
    assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
    assert!(outcome.output.contains("Part 2 of 2: hi-colour"), "{}", outcome.output);
    let report = report(&outcome);
    assert!(report.starts_with("Processor: "), "{report}");
    assert_eq!(report.matches("\r\nVideo: VBE 2.0").count(), 1, "{report}");
    assert_eq!(
        rows(&report),
        ["rle/32x32/top/screen", "rle/32x32/top/ram", "rle565/32x32/top/ram"]
    );
}

#[test]
fn parts_that_fail_are_named_and_the_rest_still_run() {
    const LEAST_MEMORY: usize = 0x0A;
    let (mut too_large, mut faulty) = (part("tiles"), part("shapes"));
    too_large.exe[LEAST_MEMORY..][..2].copy_from_slice(&0xA000u16.to_le_bytes());
    // It allocates 256 KiB, and ends with code 3 without freeing that.
    let code = [0xB4, 0x48, 0xBB, 0x00, 0x40, 0xCD, 0x21, 0xB8, 0x03, 0x4C, 0xCD, 0x21];
    faulty.exe[32..][..code.len()].copy_from_slice(&code);
    let parts = [too_large, faulty, part("sprites")];
    let outcome = run(&joined(&parts), |run| run.args(["rle/8x8/top/ram"]));
    assert_eq!(outcome.exit_code, 1, "{}", outcome.output);
    let report = report(&outcome);
    assert!(report.contains("Part 1 of 3: tiles\r\nFAILED: Out of memory"), "{report}");
    assert!(report.contains("Part 2 of 3: shapes\r\nFAILED: exit code 3"), "{report}");
    assert_eq!(rows(&report), ["rle/8x8/top/ram"]);
    assert!(outcome.output.contains("1 of 3 parts ran"), "{}", outcome.output);
}

#[test]
fn results_that_cannot_be_written_are_shown() {
    let outcome = run(&joined(&[part("sprites")]), |run| {
        run.before("MKDIR BENCH.TXT").after("RMDIR BENCH.TXT").args(["rle/8x8/top/ram"])
    });
    assert_eq!((outcome.exit_code, rows(&outcome.output)), (1, vec!["rle/8x8/top/ram"]));
    assert!(outcome.output.trim_end().ends_with("from a writable folder."), "{}", outcome.output);
}

#[test]
fn a_bad_start_leaves_the_last_report() {
    let whole = joined(&[part("sprites")]);
    let starts = [
        (&whole[..], "--sed", "Usage: BENCH"),
        (&joined(&[]), "rle", "has no parts"),
        (&whole[..whole.len() - 100], "rle", "BENCH.EXE is cut short"),
    ];
    for (exe, arg, complaint) in starts {
        let outcome = run(exe, |run| run.file("BENCH.TXT", "old").args([arg]));
        assert!(outcome.output.contains(complaint), "{}", outcome.output);
        assert_eq!((outcome.exit_code, report(&outcome).as_str()), (1, "old"));
    }
}
