//! The example game under DOS.

use std::path::Path;

use cargo_dos::emulator::{Outcome, Run};
use cargo_dos::{Report, Selection};

use crate::support::{PROJECT, build, in_bochs, in_dosbox, run_of};

#[path = "../../../../examples/starfall/tests/script.rs"]
mod script;

fn scripted_play() -> Run {
    let run = run_of("starfall").file("KEYS", script::play().key_script());
    run.env("BLIT13_KEYS", "KEYS").screenshot_after(script::BOSS_FRAME)
}

fn assert_it_saved_a_score(outcome: &Outcome) {
    assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
    assert_ne!(outcome.files["STARFALL.TOP"][..4], [0; 4]);
}

/// The game's own test holds the host to the same picture.
#[test]
fn a_scripted_play_gives_the_host_s_frame_with_520_kib_free() {
    // DOSBox has 632 KiB free, and this keeps 112 of them.
    let outcome = in_dosbox(&scripted_play().before("LOADFIX -112").before("MEM>MEM.TXT"));
    assert_it_saved_a_score(&outcome);
    let memory = String::from_utf8_lossy(&outcome.files["MEM.TXT"]);
    let free: u32 = memory.split_whitespace().next().unwrap().parse().unwrap();
    assert!(free <= 520, "{memory}");

    let reference =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/starfall/tests/boss.png");
    assert!(outcome.screenshot.unwrap() == image::open(reference).unwrap().into_rgb8());
}

/// Bochs's frames are a little long, so this many of them hold more steps than the host's do.
#[test]
fn a_scripted_play_stays_within_its_segments() {
    assert_it_saved_a_score(&in_bochs(&scripted_play()));
}

#[test]
fn its_code_leaves_room_to_grow() {
    let code = build("starfall").usage.code;
    assert!(code <= 48 * 1024, "{code} bytes");

    let (_, sizes) =
        PROJECT.sizes(&Selection::program("starfall"), Report::OnFailure).unwrap().remove(0);
    // The entry macro puts the game's main function inside its own.
    let is_the_game_s = |name: &str| name.contains("starfall::") || name == "__blit13_main";
    let functions = sizes.functions().iter().filter(|(name, _)| !is_the_game_s(name));
    let library: usize = functions.map(|(_, bytes)| bytes).sum();
    assert!(library <= 28 * 1024, "{library} bytes");
}

#[test]
fn it_can_time_its_own_busiest_scene() {
    let outcome = in_dosbox(&run_of("starfall").args(["-B"]));
    let micros = outcome.output.strip_prefix("The slowest frame took ").unwrap().split(' ').next();
    assert!(micros.unwrap().parse::<u32>().unwrap() > 0 && outcome.exit_code == 0);
}
