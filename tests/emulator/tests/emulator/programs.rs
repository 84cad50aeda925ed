//! The shipped programs and the examples.

use std::fs;
use std::path::Path;

use cargo_dos::emulator::{Hardware, Outcome, Speed};

use crate::com_files::{DUMP, MEMORY_GAUGE, NOTEPAD};
use crate::support::{assert_same_frame, in_both, in_dosbox, on_host, run_of};

#[test]
fn rledemo_draws_what_the_host_does_and_prints_its_rate() {
    // The top rows have text in the BIOS font, for which the host has only a stand-in.
    const TEXT_BYTES: usize = 17 * 320 * 3;
    let slow = Hardware { speed: Speed(3000), ..Hardware::default() };
    let pictures = [&["-N", "2100"][..], &["-c", "-n", "2100", "31"]].map(|args| {
        let host = on_host("rledemo", args, 700).screenshot.unwrap();
        let run = run_of("rledemo").args(args.to_vec()).hardware(slow).screenshot_after(700);
        for (emulator, Outcome { output, exit_code, screenshot, .. }) in in_both(&run) {
            assert!(output.starts_with("2100 sprites, at ") && exit_code == 0, "{output}");
            let dos = screenshot.unwrap();
            assert!(dos.as_raw()[TEXT_BYTES..] == host.as_raw()[TEXT_BYTES..], "{emulator}");
            assert!((0..100).any(|x| dos.get_pixel(x, 8).0 == [255; 3]), "no text in {emulator}");
        }
        host
    });
    let spills = pictures.map(|picture| (41..160).any(|y| picture.get_pixel(48, y).0 != [0; 3]));
    assert_eq!(spills, [false, true]);
}

#[test]
fn a_bad_argument_prints_the_usage() {
    for args in [&["18"][..], &["-X"], &["-N"], &["31", "31"], &["99999999999"]] {
        let outcome = in_dosbox(&run_of("rledemo").args(args.to_vec()));
        assert!(outcome.exit_code == 2 && outcome.output.starts_with("Usage: RLEDEMO"), "{args:?}");
    }
}

fn scene_names() -> Vec<String> {
    let usage = on_host("demo", &["?"], 1).output;
    let names: Vec<_> =
        usage.lines().last().unwrap().split_whitespace().map(String::from).collect();
    assert!(names.len() >= 7, "{usage}");
    names
}

fn example_names() -> Vec<String> {
    let entries =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let programs = paths
        .filter(|path| path.extension() == Some("rs".as_ref()) || path.join("main.rs").exists());
    let names: Vec<_> =
        programs.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    assert!(!names.is_empty());
    names
}

#[test]
fn every_scene_matches_the_host() {
    scene_names().iter().for_each(|name| drop(assert_same_frame("demo", &[name], 40)));
}

#[test]
fn every_example_matches_the_host() {
    example_names().iter().for_each(|name| drop(assert_same_frame(name, &[], 30)));
}

#[test]
fn the_demo_goes_round_by_itself() {
    for (emulator, outcome) in in_both(&run_of("demo").args(["-R", "2", "-F", "2"])) {
        assert_eq!((outcome.exit_code, outcome.output.as_str()), (0, ""), "{emulator}");
    }
}

#[test]
fn ten_rounds_of_the_demo_leave_free_memory_unchanged() {
    let [none, ten] = ["0", "10"].map(|rounds| {
        let run = run_of("demo").args(["-R", rounds, "-F", "1"]);
        let run = run.file("GAUGE.COM", MEMORY_GAUGE).file("DUMP.COM", DUMP);
        let outcome = in_dosbox(&run.before("GAUGE").after("DUMP>DUMP"));
        assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
        u16::from_le_bytes(*outcome.files["DUMP"][NOTEPAD..].first_chunk().unwrap())
    });
    assert!(none > 0x1000, "{none} paragraphs");
    assert_eq!(ten, none);
}
