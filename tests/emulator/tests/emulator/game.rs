//! The example game under DOS.

use std::path::Path;

use cargo_dos::emulator::{Hardware, Outcome, Run, Speed};

use crate::support::{in_bochs, in_dosbox, run_of};

#[path = "../../../../examples/starfall/tests/script.rs"]
mod script;

fn scripted_play() -> Run {
    let run = run_of("starfall").file("KEYS", script::play().key_script());
    run.env("BLIT13_KEYS", "KEYS").screenshot_after(script::BOSS_FRAME)
}

/// The game's own test holds the host to the same picture.
fn assert_it_played_as_on_the_host(outcome: &Outcome) {
    assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
    assert_ne!(outcome.files["STARFALL.TOP"][..4], [0; 4]);
    let reference =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/starfall/tests/boss.png");
    assert!(outcome.screenshot == Some(image::open(reference).unwrap().into_rgb8()));
}

#[test]
fn a_scripted_play_gives_the_host_s_frame_with_520_kib_free() {
    // DOSBox has 632 KiB free, and this keeps 112 of them.
    let outcome = in_dosbox(&scripted_play().before("LOADFIX -112").before("MEM>MEM.TXT"));
    assert_it_played_as_on_the_host(&outcome);
    let memory = String::from_utf8_lossy(&outcome.files["MEM.TXT"]);
    let free: u32 = memory.split_whitespace().next().unwrap().parse().unwrap();
    assert!(free <= 520, "{memory}");
}

#[test]
fn a_scripted_play_gives_the_same_frame_in_bochs_and_on_a_pc_that_cannot_keep_up() {
    let slow = Hardware { speed: Speed(3000), ..Hardware::default() };
    assert_it_played_as_on_the_host(&in_bochs(&scripted_play()));
    assert_it_played_as_on_the_host(&in_dosbox(&scripted_play().hardware(slow)));
}

#[test]
fn it_can_time_its_own_busiest_scene() {
    let outcome = in_dosbox(&run_of("starfall").args(["-B"]));
    let micros = outcome.output.strip_prefix("The slowest frame took ").unwrap().split(' ').next();
    assert!(micros.unwrap().parse::<u32>().unwrap() > 0 && outcome.exit_code == 0);
}
