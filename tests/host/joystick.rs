//! The joystick, and the map from inputs to actions.

use blit13::pc::{ActionMap, Calibration, Controls, Input, Joy, Joystick};
use blit13::prelude::*;
use blit13::simulator::Simulator;

/// What `look` gives in each of some frames, from frame 0.
fn each_frame<T>(
    pc: Simulator,
    frames: u32,
    mut look: impl FnMut(&mut Joystick, u32) -> T,
) -> Vec<T> {
    let mut seen = Vec::new();
    let run = pc.with_joystick().play(|pc| {
        let clock = pc.timer.start(140)?;
        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        let mut stick = pc.joystick.open(&clock).unwrap();
        for frame in 0..frames {
            seen.push(look(&mut stick, frame));
            screen.frame().present();
        }
        Ok(())
    });
    assert_eq!(run.exit_code, 0, "{}", run.output);
    seen
}

#[test]
fn with_no_stick_there_is_none() {
    let run = Simulator::new().play(|pc| {
        let clock = pc.timer.start(140)?;
        Ok(u8::from(pc.joystick.open(&clock).is_none()))
    });
    assert_eq!(run.exit_code, 1);
}

#[test]
fn a_position_is_nothing_in_the_dead_zone_and_grows_from_its_edge() {
    let pc = (0..=20)
        .fold(Simulator::new(), |pc, at| pc.joystick_to(at + 1, at as i16 * 5, at as i16 * -5));
    let seen = each_frame(pc, 22, |stick, _| stick.position());
    assert_eq!(seen[..6], [Point::ZERO; 6]);
    assert!(seen.is_sorted_by_key(|at| at.x) && seen.is_sorted_by_key(|at| -at.y), "{seen:?}");
    assert!((1..15).contains(&seen[7].x) && seen[21] == Point::new(100, -100), "{seen:?}");
}

#[test]
fn each_button_and_way_is_pressed_and_released_once() {
    for joy in Joy::ALL {
        let seen = each_frame(Simulator::new().hold_joy(2..4, joy), 6, |stick, _| {
            assert!(Joy::ALL.iter().all(|&other| other == joy || !stick.is_down(other)));
            [stick.was_pressed(joy), stick.is_down(joy), stick.was_released(joy)].map(u8::from)
        });
        assert_eq!(seen, [[0; 3], [0; 3], [1, 1, 0], [0, 1, 0], [0, 0, 1], [0; 3]], "{joy:?}");
    }
}

#[test]
fn a_saved_calibration_serves_a_short_stick_that_is_off_centre_when_it_is_opened() {
    let round =
        Simulator::new().joystick_to(2, -40, 40).joystick_to(3, 40, -40).joystick_to(4, 0, 0);
    let saved = each_frame(round, 5, |stick, frame| {
        if frame == 0 {
            stick.calibrate();
            stick.set_calibration({
                let mut calibration = stick.calibration();
                calibration.dead_zone = 0;
                calibration
            });
        }
        stick.position();
        stick.calibration().to_bytes()
    })[4];
    let later = Simulator::new().joystick_to(0, 40, -20).joystick_to(2, 0, 0);
    let seen = each_frame(later, 3, |stick, frame| {
        if frame == 0 {
            stick.set_calibration(Calibration::from_bytes(saved).unwrap());
        }
        stick.position()
    });
    assert!(seen[1].x >= 96 && (-54..=-46).contains(&seen[1].y), "{seen:?}");
    assert!(seen[2].x.abs() <= 4 && seen[2].y.abs() <= 4, "{seen:?}");
    assert_eq!([[0; 13], [0xFF; 13]].map(Calibration::from_bytes), [None; 2]);
}

#[test]
fn the_saved_forms_never_change() {
    let bytes = [100, 0, 0, 2, 0, 4, 101, 0, 1, 2, 1, 4, 25];
    let calibration = Calibration::from_bytes(bytes).unwrap();
    assert_eq!((calibration.to_bytes(), calibration.dead_zone), (bytes, 25));
    assert_eq!(USUAL.to_bytes(), [0x39, 0xF4, 0x1D, 0xF5, 0xCB]);
}

#[test]
fn a_stick_that_is_pulled_out_rests_until_it_is_back() {
    let pc = Simulator::new().hold_joy(1..300, Joy::Left).unplug_joystick(5..20);
    let seen = each_frame(pc, 200, |stick, _| stick.arrows().x);
    assert_eq!([seen[4], seen[5], seen[19], seen[199]], [-1, 0, 0, -1]);
}

#[test]
fn a_loop_that_presents_nothing_still_sees_the_stick() {
    each_frame(
        Simulator::new().hold_joy(9..30, Joy::Up),
        1,
        |stick, _| while !stick.is_down(Joy::Up) {},
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Jump,
    Fire,
    Left,
}

const USUAL: ActionMap<Action, 5> = ActionMap([
    (Action::Jump, Input::Key(Key::Space)),
    (Action::Jump, Input::Joy(Joy::Button1)),
    (Action::Fire, Input::Key(Key::LeftCtrl)),
    (Action::Fire, Input::Joy(Joy::Button2)),
    (Action::Left, Input::Key(Key::Left)),
]);

fn names(map: &ActionMap<Action, 5>) -> [&'static str; 5] {
    map.0.map(|(_, input)| input.name())
}

#[test]
fn rebinding_keeps_to_a_device_and_leaves_no_action_without_an_input() {
    let mut map = USUAL;
    map.rebind(Action::Jump, Key::Z);
    map.rebind(Action::Jump, Key::Z);
    assert_eq!(names(&map), ["Z", "Button 1", "Left Ctrl", "Button 2", "Left"]);
    map.rebind(Action::Fire, Joy::Button1);
    map.rebind(Action::Left, Joy::Left);
    assert_eq!(names(&map), ["Z", "Button 2", "Left Ctrl", "Button 1", "Stick left"]);

    let mut loaded = USUAL;
    for bad in [&[0x39; 4][..], &[0x39; 6], &[0x39, 0x39, 0x39, 0x39, 0xF8], &[0; 5]] {
        assert_eq!(loaded.load(bad).unwrap_err().kind(), ErrorKind::BadInput);
        assert_eq!(loaded, USUAL);
    }
    loaded.load(&map.to_bytes()).unwrap();
    assert_eq!(loaded, map);
}

#[test]
fn a_player_chooses_inputs_and_then_uses_them() {
    let pc = Simulator::new().key(2, Key::PageUp).hold_joy(4..6, Joy::Button4);
    let pc = pc.key(8, Key::Space).key(9, Key::PageUp).hold_joy(11..13, Joy::Button4);
    pc.hold(12..14, Key::Left).play(|pc| {
        let clock = pc.timer.start(140)?;
        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        let (keys, joystick) = (pc.keyboard.capture(), pc.joystick.open(&clock));
        let (mut controls, mut jumps, mut way) =
            (Controls { keys, joystick, map: USUAL }, Vec::new(), 0);
        for frame in 0..16 {
            if frame >= 7 {
                jumps.extend(controls.was_pressed(Action::Jump).then_some(frame));
                way += controls.axis(Action::Left, Action::Fire);
            } else if let Some(input) = controls.pressed_input() {
                controls.map.rebind(Action::Jump, input);
            }
            screen.frame().present();
        }
        assert_eq!((jumps, way), (vec![9, 11], -2));
        Ok(())
    });
}

#[test]
fn each_key_has_a_short_name_of_its_own() {
    let names = std::collections::BTreeSet::from_iter(Key::ALL.iter().map(|key| key.name()));
    assert_eq!(names.len(), Key::ALL.len());
    assert!(names.iter().all(|name| name.is_ascii() && (1..=12).contains(&name.len())));
    let some = [Key::Space, Key::Seven, Key::F10, Key::RightShift, Key::Pad4, Key::Backslash];
    assert_eq!(some.map(Key::name), ["Space", "7", "F10", "Right Shift", "Pad 4", "\\"]);
}
