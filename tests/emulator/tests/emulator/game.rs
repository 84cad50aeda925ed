//! The example game under DOS.

use cargo_dos::emulator::{Hardware, Speed};

use crate::play::{Play, script_at};
use crate::support::{in_dosbox, run_of, workspace};

/// By this frame the fight with the first boss is under way.
const BOSS_FRAME: u32 = 1990;

fn play_to_the_boss() -> Play {
    Play::of(
        "starfall",
        script_at("examples/starfall/tests/boss.txt"),
        (90..=BOSS_FRAME).step_by(100),
    )
}

#[test]
fn a_scripted_play_gives_the_same_frames_and_record_everywhere() {
    let outcome = play_to_the_boss().assert_same_everywhere();
    assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
    assert_ne!(outcome.files["STARFALL.TOP"][..4], [0; 4]);
    let reference = image::open(workspace().with_file_name("examples/starfall/tests/boss.png"));
    let boss = image::load_from_memory(&outcome.pictures[&BOSS_FRAME]);
    assert!(boss.unwrap().into_rgb8() == reference.unwrap().into_rgb8());
}

#[test]
fn it_plays_the_same_with_520_kib_free_on_a_pc_that_cannot_keep_up() {
    let (play, slow) = (play_to_the_boss(), Hardware { speed: Speed(3000), ..Hardware::default() });
    // DOSBox has 632 KiB free, and this keeps 112 of them.
    let outcome =
        in_dosbox(&play.run().hardware(slow).before("LOADFIX -112").before("MEM>MEM.TXT"));
    play.assert_same(&play.on_host(), &outcome, "DOSBox");
    let memory = String::from_utf8_lossy(&outcome.files["MEM.TXT"]);
    let free: u32 = memory.split_whitespace().next().unwrap().parse().unwrap();
    assert!(free <= 520, "{memory}");
}

#[test]
fn it_can_time_its_own_busiest_scene() {
    let outcome = in_dosbox(&run_of("starfall").args(["-B"]));
    let micros = outcome.output.strip_prefix("The slowest frame took ").unwrap().split(' ').next();
    assert!(micros.unwrap().parse::<u32>().unwrap() > 0 && outcome.exit_code == 0);
}
