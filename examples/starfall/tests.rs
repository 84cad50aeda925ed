//! The game, played on the simulator.

use blit13::pc::Joy;
use blit13::prelude::*;
use blit13_harness::{Pictures, Simulator, Sound};

use crate::starfall;

const TO_THE_BOSS: &str = "examples/starfall/tests/boss.txt";
/// By this frame the fight with the first boss is under way.
const BOSS_FRAME: u32 = 1990;

fn reference(name: &str) -> String {
    format!("examples/starfall/tests/{name}.png")
}

#[test]
fn the_title_fades_in_over_music() {
    let run = Simulator::new().picture(30).key(30, Key::Escape).play(starfall);
    run.assert_frame(30, reference("title"));
    assert!(run.sounds.iter().any(|(_, sound)| matches!(sound, Sound::AdLib(0xB1, 0x20..))));
    assert!(run.files.is_empty());
}

#[test]
fn a_scripted_play_reaches_the_boss() {
    let run = Simulator::new().script(TO_THE_BOSS).picture(BOSS_FRAME).play(starfall);
    run.assert_frame(BOSS_FRAME, reference("boss"));
    assert_eq!(run.exit_code, 0, "{}", run.output);
    // Leaving in the middle of a game keeps its record.
    assert_ne!(run.files["STARFALL.TOP"][..4], [0; 4]);
}

#[test]
fn a_lost_game_saves_its_record_with_a_name() {
    const LOST_BY: u32 = 9000;
    let keys =
        Simulator::new().without_adlib().hold(25..600, Key::Space).hold(600..LOST_BY, Key::Up);
    let keys = keys.text(LOST_BY, "adx\x08a\n").key(LOST_BY + 20, Key::Escape);
    let saved = &keys.frame_budget(LOST_BY + 30).play(starfall).files["STARFALL.TOP"];
    assert_eq!(&saved[4..], b"ADA     ");

    let again = Simulator::new().file("STARFALL.TOP", &saved[..]).hold(25..27, Key::Space);
    assert_eq!(&again.key(40, Key::Escape).play(starfall).files["STARFALL.TOP"], saved);
}

#[test]
fn pausing_stops_the_world() {
    let keys = Simulator::new().key(25, Key::Space).key(100, Key::P).key(140, Key::Escape);
    let run = keys.pictures([95, 105, 135]).play(starfall);
    assert!(run.frame(95) != run.frame(105) && run.frame(105) == run.frame(135));
}

#[test]
fn a_joystick_plays_as_the_keys_do() {
    let keys = Simulator::new().hold(25..90, Key::Space).hold(30..50, Key::Left).key(80, Key::P);
    let stick = Simulator::new().hold_joy(25..90, Joy::Button1).hold_joy(30..50, Joy::Left);
    let [keys, stick] = [keys, stick.hold_joy(80..82, Joy::Button2)]
        .map(|pc| pc.picture(95).key(95, Key::Escape).play(starfall));
    assert!(keys.frame(95) == stick.frame(95));
}

#[test]
fn shots_are_sampled_on_a_sound_blaster_and_else_beep() {
    for (pc, has_card) in [(Simulator::new(), true), (Simulator::new().without_blaster(), false)] {
        let run = pc.hold(25..60, Key::Space).key(60, Key::Escape).play(starfall);
        let beeps = run.sounds.iter().any(|(_, sound)| matches!(sound, Sound::Speaker(1..)));
        let is_heard = run.recording.samples.iter().any(|&sample| sample > 150);
        assert_eq!((is_heard, beeps), (has_card, !has_card));
    }
}

/// It is left beside this test's executable, and is where the README's recording comes from.
#[test]
fn a_play_can_be_recorded() {
    let frames = BOSS_FRAME - 330..BOSS_FRAME;
    let run = Simulator::new().script(TO_THE_BOSS).pictures(frames.step_by(5)).play(starfall);
    let path = std::env::current_exe().unwrap().with_file_name("starfall.gif");
    run.save_gif(&path);
    assert!(run.pictures.len() == 66 && std::fs::read(path).unwrap().starts_with(b"GIF89a"));
}
