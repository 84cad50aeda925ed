//! Scripts under DOS.

use cargo_dos::emulator::{DosBox, Emulator, Script};

use crate::play::Play;
use crate::support::{in_bochs, run_of};

const EVERYTHING: &str = r#"
0       stick 10 0
3       type "Hi, Jo"
12      tap Enter
20..50  hold Right
25..35  hold Pad 8
22      mouse 10 20
24..30  hold Mouse left
26      mouse 300 4000
27      tap Mouse right
40..44  hold Stick left
42      tap Button 2
50      stick 65 -80
55      unplug
60      type "Ok!"
80      tap Escape
"#;

fn script(text: &str) -> Script {
    text.parse().unwrap()
}

#[test]
fn every_device_and_clock_plays_the_same_everywhere() {
    let play = Play::of("sketch", script(EVERYTHING), [1, 21, 27, 43, 56, 80, 200]).arg("ask");
    let outcome = play.file("OLD.DAT", [1]).assert_same_everywhere();
    let [asked, played] = Vec::from_iter(outcome.output.lines())[..] else { panic!("{outcome:?}") };
    assert_eq!(asked, "Hi, Jo 3 17");
    assert!(played.starts_with("8<300,199><fire -1>Ok! 66 "), "{played}");
    let frames = [21, 27, 43, 56, 80].map(|frame| &outcome.pictures[&frame]);
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(outcome.pictures[&200] == outcome.files["LAST.BMP"]);
}

#[test]
fn a_run_stops_at_the_end_of_its_script() {
    let play = Play::of("sketch", script("5..90 hold Down\n30 end\n40 tap Escape"), [29, 30, 50]);
    let outcome = play.assert_same_everywhere();
    assert!(outcome.exit_code == 0 && !outcome.files.contains_key("LAST.BMP"));
    let [before, last, after] = [29, 30, 50].map(|frame| &outcome.pictures[&frame]);
    assert!(before != last && last == after);
}

#[test]
fn a_strict_run_keeps_more_frames_than_one_of_its_files_holds() {
    let play = Play::of("sketch", script("5..150 hold Left\n150 end"), 10..150);
    play.assert_same(&play.on_host(), &in_bochs(&play.run()), "Bochs");
}

#[test]
fn a_program_that_was_not_built_for_a_script_is_refused() {
    let run = run_of("sketch").script(Script::default());
    let error = DosBox::find().unwrap().run_headless(&run).unwrap_err();
    assert!(error.to_string().contains("cannot follow a script"), "{error}");
}
