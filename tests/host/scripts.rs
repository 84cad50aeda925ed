//! Scripts, and the ways in which a run on the simulator stops.

use std::panic::catch_unwind;

use blit13::pc::{Button, DirectScreen, Joy};
use blit13::prelude::*;
use blit13::println;
use blit13_harness::{Pictures, Script, Simulator};

fn script(text: &str) -> Script {
    text.parse().unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

/// Prints each frame's inputs, and lights one more pixel.
fn watch(pc: &mut Pc) -> Result<(), Error> {
    let clock = pc.timer.start(140)?;
    let mut screen = pc.video.mode13h(&Palette::VGA)?;
    let (mut keys, mut stick) = (pc.keyboard.capture(), pc.joystick.open(&clock));
    let mut mouse = pc.mouse.open(DirectScreen::SIZE).unwrap();
    for x in 0.. {
        let stick = stick.as_mut().map(|it| (it.position(), it.is_down(Joy::Button1)));
        let mouse =
            (mouse.position(), mouse.is_down(Button::Left), mouse.take_click(Button::Right));
        println!("{:?}", (keys.pressed_key(), keys.arrows(), keys.typed(), mouse, stick));
        let mut frame = screen.frame();
        frame.set_pixel(Point::new(x, 0), Index(15));
        frame.present();
    }
    Ok(())
}

#[test]
fn a_script_does_what_the_calls_do() {
    let text = r#"
        2       tap Space       # Starts the game.
        3..6    hold Left
        4       press left shift
        7       RELEASE LeftShift
        8       type "A#b"      # "Quoted."
        3       mouse 10, 20
        4..7    hold Mouse left
        5       tap Mouse right
        2       stick 60 -100
        5..8    hold Stick left
        6       tap Button 1
        9       unplug
        11      plug
        14      end
    "#;
    let calls = Simulator::new().key(2, Key::Space).hold(3..6, Key::Left);
    let calls = calls.hold(4..7, Key::LeftShift).text(8, "A#b").mouse_to(3, 10, 20);
    let calls = calls.hold_button(4..7, Button::Left).click(5, Button::Right);
    let calls =
        calls.joystick_to(2, 60, -100).hold_joy(5..8, Joy::Left).hold_joy(6..7, Joy::Button1);
    let expected = calls.unplug_joystick(9..11).stop_at(14).play(watch).output;
    assert_eq!(Simulator::new().follow(&script(text)).play(watch).output, expected);
    let lines = Vec::from_iter(expected.lines());
    assert!(lines.len() == 15 && lines[1..12].windows(2).all(|it| it[0] != it[1]), "{expected}");
}

#[test]
fn each_key_goes_by_the_name_that_it_shows_and_by_its_name_in_rust() {
    for key in Key::ALL {
        let [shown, in_rust] =
            [key.name(), &format!("{key:?}")].map(|it| script(&format!("1 tap {it}")));
        assert_eq!((shown.to_string(), shown), (format!("1  tap {}\n", key.name()), in_rust));
    }
}

#[test]
fn a_script_prints_as_text_that_reads_back_the_same() {
    const INPUTS: [&str; 6] =
        ["A", "Left Shift", "Mouse left", "Stick left", "Stick right", "Button 2"];
    let mut random = Random::new(20);
    for _ in 0..300 {
        let mut line = || {
            let [frame, action, input, _] = random.bits().to_le_bytes().map(usize::from);
            match (frame % 8, action % 7, INPUTS[input % INPUTS.len()]) {
                (frame, 0..3, input) => format!("{frame} press {input}\n"),
                (frame, 3..6, input) => format!("{frame} release {input}\n"),
                (frame, _, _) => format!("{frame} mouse {input} 7\n"),
            }
        };
        let first = script(&String::from_iter((0..24).map(|_| line())));
        assert_eq!(script(&first.to_string()), first, "{first}");
    }
    let tidy = script("5 press A\n9 release A\n12 press B\n12 release B\n30 end").to_string();
    assert_eq!(tidy, "5..9  hold A\n12    tap B\n30    end\n");
}

#[test]
fn a_wrong_line_is_named_with_its_cause() {
    let cases = [
        ("tap Space", "\"tap\" is not a frame"),
        ("-5 tap A", "\"-5\" is not a frame"),
        ("+5 tap A", "\"+5\" is not a frame"),
        ("1,200 tap A", "\"1,200\" is not a frame"),
        ("99999999999 tap A", "up to 1000000"),
        ("5", "say what happens"),
        ("5 jump", "\"jump\" is not an action"),
        ("5 tap Shift", "such as Left Shift, Right Shift"),
        ("5 tap", "is not a key"),
        ("5 tap A B", "\"A B\" is not a key"),
        ("5 hold A", "as in 5..15"),
        ("9..5 hold A", "a later one"),
        ("5..9 tap A", "only `hold` takes a range"),
        ("5 type Ada", "straight quotes"),
        ("5 type \"Zoë\"", "types 'ë'"),
        ("5 mouse 10", "takes a pixel"),
        ("5 stick 0 101", "from -100 to 100"),
        ("5 end now", "nothing follows"),
        ("900 end", "already ends at line 2"),
        ("15..30 hold Stick right", "line 1 holds Stick left until frame 20"),
    ];
    for (line, cause) in cases {
        let text = format!("10..20 hold Stick left\n500 end\n\n{line}\n");
        let error = text.parse::<Script>().unwrap_err().to_string();
        assert!(error.starts_with("line 4: ") && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    const TEXT: &str = "# Zoë's play.\n5..9 hold Left Shift\n20 end\n";
    let windows = format!("\u{FEFF}{}", TEXT.replace('\n', " \r\n"));
    let forms = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        TEXT.replace('\n', "\r").replace(' ', "\t").into_bytes(),
        (TEXT.replace(' ', "\u{A0}") + "\x1A").into_bytes(),
        TEXT.chars().map(|letter| letter as u8).collect(),
    ];
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("saved-script.txt");
    for bytes in forms {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Script::load(&path), Ok(script(TEXT)));
    }
}

fn lit(run: &impl Pictures, frame: u32) -> usize {
    run.frame(frame).pixels().filter(|pixel| pixel.0 != [0; 3]).count()
}

#[test]
fn a_run_that_is_stopped_gives_its_pictures() {
    let run = Simulator::new().pictures([5, 10, 99]).stop_at(10).play(watch);
    assert_eq!((run.exit_code, run.frames, run.was_stopped), (0, 10, true));
    assert_eq!([5, 10, 99].map(|frame| lit(&run, frame)), [5, 10, 10]);
    assert!(!Simulator::new().stop_at(10).play(|_| Ok(())).was_stopped);
}

#[test]
fn a_run_that_is_out_of_frames_keeps_its_pictures_and_fails_a_test_that_does_not_ask() {
    let play = || Simulator::new().pictures([5, 99]).frame_budget(10).play(watch);
    let run = play();
    assert!(run.ran_out_of_frames() && run.output.ends_with("budget of 10 frames.\n"));
    assert_eq!((run.exit_code, lit(&run, 5), lit(&run, 99)), (124, 5, 10));
    assert!(catch_unwind(|| lit(&play(), 5)).is_err());
}

#[test]
fn the_usual_budget_grows_to_hold_a_script_or_a_stop() {
    let wait = |pc: &mut Pc| {
        pc.keyboard.wait();
        Ok(())
    };
    assert_eq!(Simulator::new().follow(&script("9000 tap A")).play(wait).frames, 9000);
    assert_eq!(Simulator::new().stop_at(9000).play(wait).frames, 9000);
}
