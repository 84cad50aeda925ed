//! The game, played on the simulator.

use blit13::bytemuck;
use blit13::pc::Joy;
use blit13::prelude::*;
use blit13_harness::{Pictures, Run, Simulator};

use crate::art::{self, class};
use crate::enemy::Species;
use crate::foxfire;
use crate::input::Pad;
use crate::picture::{self, SCREEN};
use crate::play::{BUSIEST_FRAMES, Play};
use crate::save::{Progress, Save};

const TO_THE_END: &str = "examples/platformer/tests/to-the-end.txt";
const FILE: &str = "FOXFIRE.SAV";
const RUN: Pad = Pad { run: 1, drop: false, jump: false, throw: false };
const REST: Pad = Pad { run: 0, ..RUN };
const JUMP: Pad = Pad { jump: true, ..REST };

fn reference(name: &str) -> String {
    format!("examples/platformer/tests/{name}.png")
}

fn saved(run: &Run) -> Save {
    bytemuck::pod_read_unaligned(&run.files[FILE])
}

/// Taps some keys, one in every five frames from the first after the title has faded in.
fn tapping(pc: Simulator, keys: &[Key]) -> Simulator {
    (20..).step_by(5).zip(keys).fold(pc, |pc, (frame, &key)| pc.key(frame, key))
}

fn frame_at(pc: Simulator, frame: u32) -> Vec<u8> {
    pc.picture(frame).stop_at(frame).play(foxfire).pictures[&frame].clone()
}

/// The woods, with the fox at a place.
fn woods(x: i16, y: i16) -> Play {
    let mut play = Play::new(Progress::START).unwrap();
    play.world.place_hero(&play.level, Point::new(x, y));
    play
}

/// Holds a pad for some steps, and gives the highest that the fox's feet get.
fn hold(play: &mut Play, pad: Pad, steps: u16) -> i16 {
    let heights = (0..steps).map(|_| {
        play.world.step(&mut play.level, pad).unwrap();
        play.world.hero.motion.at().y
    });
    heights.min().unwrap()
}

#[test]
fn the_title_has_music_and_writes_no_file() {
    let run = Simulator::new().picture(40).key(40, Key::Escape).play(foxfire);
    run.assert_frame(40, reference("title"));
    assert!(run.recording.samples.iter().any(|&sample| sample > 150));
    assert!(run.exit_code == 0 && run.files.is_empty(), "{}", run.output);
}

#[test]
fn a_script_plays_from_the_title_to_the_end() {
    let scenes = [(200, "owl"), (4700, "queen")];
    let run = Simulator::new().script(TO_THE_END).pictures(scenes.map(|it| it.0)).play(foxfire);
    scenes.iter().for_each(|&(frame, name)| run.assert_frame(frame, reference(name)));
    assert!(run.exit_code == 0 && !run.was_stopped, "{}", run.output);
    let Save { progress, scores, .. } = saved(&run);
    assert_eq!((progress.stage, progress.lives), (2, 5));
    assert!(scores.iter().any(|score| (score.name(), score.points) == ("EMBER", progress.score)));
    assert!(scores.is_sorted_by(|a, b| a.points >= b.points));
}

#[test]
fn a_game_goes_on_from_the_last_lantern() {
    let first = Simulator::new().script(TO_THE_END).stop_at(1100).play(foxfire);
    let progress = saved(&first).progress;
    let Play { level, world, .. } = Play::new(progress).unwrap();
    let lantern = level.objects_of(class::LANTERN).next().unwrap();
    assert!(progress.score > 0 && world.hero.body().overlaps(lantern.area()));

    let again = tapping(Simulator::new().disk_of(&first), &[Key::Enter]);
    again.picture(60).stop_at(60).play(foxfire).assert_frame(60, reference("continued"));
}

#[test]
fn the_last_life_ends_the_game_and_a_joystick_enters_a_name() {
    let lantern = art::WOODS.open().unwrap().objects_of(class::LANTERN).next().unwrap().id() as u16;
    let save = Save { progress: Progress { score: 700, lantern, stage: 0, lives: 1 }, ..Save::NEW };
    // There is water to the left of that lantern.
    let pc = Simulator::new().file(FILE, bytemuck::bytes_of(&save));
    let pc = pc.hold_joy(20..22, Joy::Button1).hold_joy(50..85, Joy::Left);
    let name = [Joy::Up, Joy::Up, Joy::Right, Joy::Down, Joy::Right, Joy::Left, Joy::Button1];
    let pc = (300..).step_by(5).zip(name).fold(pc, |pc, (at, joy)| pc.hold_joy(at..at + 2, joy));
    let Save { progress, scores, .. } = saved(&pc.stop_at(350).play(foxfire));
    assert!(!progress.is_under_way());
    assert_eq!((scores[4].name(), scores[4].points), ("BZ", 700));
}

#[test]
fn a_rebound_key_is_kept_and_plays_as_the_usual_one_and_the_joystick_do() {
    use Key::{Down, Enter, Escape, Space, Z};
    let rebinding = [Down, Enter, Down, Down, Down, Enter, Z, Escape, Escape];
    let options = tapping(Simulator::new(), &rebinding).picture(55).play(foxfire);
    options.assert_frame(55, reference("options"));

    let jump =
        |pc, key| frame_at(tapping(pc, &[Enter]).hold(60..80, Key::Left).hold(60..80, key), 80);
    let usual = jump(Simulator::new(), Space);
    assert!(jump(Simulator::new().disk_of(&options), Z) == usual);
    assert!(jump(Simulator::new().disk_of(&options), Space) != usual);
    let stick = Simulator::new().hold_joy(20..22, Joy::Button1).hold_joy(60..80, Joy::Left);
    assert!(frame_at(stick.hold_joy(60..80, Joy::Button1), 80) == usual);
}

#[test]
fn effects_are_heard_with_the_music_turned_off() {
    use Key::{Down, Enter, Escape, Left, Up};
    let keys = [Down, Enter, Up, Up, Up, Left, Left, Left, Left, Escape, Escape];
    let options = tapping(Simulator::new(), &keys).play(foxfire);
    let is_heard = |pc: Simulator| {
        let samples = pc.disk_of(&options).stop_at(140).play(foxfire).recording.samples.clone();
        samples[samples.len() / 2..].iter().any(|&sample| sample != 128)
    };
    assert!(!is_heard(Simulator::new().key(20, Enter)));
    assert!(is_heard(Simulator::new().key(20, Enter).key(100, Key::X)));
}

#[test]
fn escape_pauses_and_then_leaves() {
    let pc = Simulator::new().key(20, Key::Enter).key(60, Key::Escape).key(100, Key::Enter);
    let pc = pc.key(120, Key::Escape).key(125, Key::Escape).key(170, Key::Escape);
    let run = pc.pictures([65, 95, 105, 119]).play(foxfire);
    assert!(run.frame(65) == run.frame(95) && run.frame(105) != run.frame(119));
    assert!(run.exit_code == 0 && run.frames > 170);
}

#[test]
fn a_damaged_save_is_named_and_left_alone() {
    let loud = Save { volumes: [200, 0], ..Save::NEW };
    let no_such_keys = Save { bindings: [0xFF; _], ..Save::NEW };
    for bytes in [b"short", bytemuck::bytes_of(&loud), bytemuck::bytes_of(&no_such_keys)] {
        let run = Simulator::new().file(FILE, bytes).play(foxfire);
        assert!(run.exit_code == 1 && run.output.contains("FOXFIRE.SAV is damaged"));
        assert_eq!(run.files[FILE], bytes);
    }
}

#[test]
fn a_jump_is_as_high_as_it_is_held_and_may_be_early_or_late() {
    assert!(hold(&mut woods(56, 320), JUMP, 40) < 320 - 48);
    let mut tapped = woods(56, 320);
    hold(&mut tapped, JUMP, 2);
    assert!(hold(&mut tapped, REST, 40) > 320 - 32);

    for (wait, jumps) in [(8, false), (12, true)] {
        let mut falling = woods(56, 295);
        hold(&mut falling, REST, wait);
        assert_eq!(hold(&mut falling, JUMP, 40) < 280, jumps, "after falling for {wait}");
    }
    for (wait, jumps) in [(4, true), (8, false)] {
        let mut running = woods(440, 288);
        while running.world.hero.is_standing() {
            hold(&mut running, RUN, 1);
        }
        hold(&mut running, RUN, wait);
        assert_eq!(hold(&mut running, JUMP, 20) < 270, jumps, "{wait} after the ledge");
    }
}

#[test]
fn an_enemy_flashes_at_each_spark_and_bursts_at_the_last() {
    let mut play = woods(470, 320);
    let (count, mut picture) = (play.world.enemies.len(), Bitmap::new(SCREEN.size()).unwrap());
    let mut flashes = Vec::new();
    while play.world.enemies.len() == count {
        let shell = play.world.enemies[0].motion.at() - Point::new(0, 6) - play.world.camera;
        picture::world(&mut picture.surface(), &play.level, &play.world);
        flashes.push(
            [-3, 0, 3].map(|x| picture.pixel(shell + Point::new(x, 0))) == [Some(art::WHITE); 3],
        );
        hold(&mut play, Pad { throw: true, ..REST }, 1);
    }
    flashes.dedup();
    assert_eq!((flashes, play.world.progress.score), (vec![false, true, false, true, false], 100));
}

#[test]
fn each_stage_has_every_kind_of_enemy() {
    for stage in 0..2 {
        let enemies = Play::new(Progress { stage, ..Progress::START }).unwrap().world.enemies;
        for species in [Species::Beetle, Species::Frog, Species::Bat] {
            assert!(enemies.iter().any(|enemy| enemy.species == species));
        }
    }
}

#[test]
fn the_busiest_scene_always_has_twenty_sprites_on_the_screen() {
    let mut play = Play::busiest().unwrap();
    for frame in 0..BUSIEST_FRAMES {
        let pad = play.busiest_pad();
        hold(&mut play, pad, 1);
        let world = &play.world;
        let creatures = world.enemies.iter().map(|enemy| &enemy.motion);
        let others = world.dust.iter().chain(&world.sparks).chain([&world.fight().unwrap().motion]);
        let view = SCREEN.moved(world.camera);
        let count = creatures.chain(others).filter(|it| view.contains(it.at())).count();
        assert!(count >= 20, "{count} in frame {frame}");
    }
}
