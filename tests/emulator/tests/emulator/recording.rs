//! `cargo dos run --record`, with real keys, and `cargo dos screenshot` on what it writes.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use cargo_dos::emulator::Script;
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::display::Window;
use crate::play::Play;
use crate::support::{build_for_host, build_scripted, workspace};

/// `cargo dos` on the program `sketch`, in a folder.
fn tool(folder: &Path, subcommand: &str, options: &str) -> Command {
    // So that no wait for the program includes its build.
    build_scripted("sketch");
    let mut tool = Command::new(build_for_host("cargo-dos"));
    tool.args([subcommand, "sketch", "--manifest-path"]).arg(workspace());
    // Cargo looks for its settings from the current folder, so the files are named in full.
    tool.arg("--folder").arg(folder);
    tool.args(options.split(' ').map(|word| word.replace("./", &format!("{}/", folder.display()))));
    tool
}

fn succeed(mut tool: Command) {
    let result = tool.output().unwrap();
    assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stderr));
}

/// A DOSBox whose mouse is not locked in, and in which J and K work a joystick.
fn write_dosbox(folder: &Path) {
    const KEYS: &str = "key_right \"key 275\"\nkey_esc \"key 27\"\nkey_h \"key 104\"\n\
        key_lshift \"key 304\"\njaxis_0_0- \"key 106\"\njbutton_0_1 \"key 107\"\n";
    let here = folder.display();
    let settings = format!(
        "[sdl]\nusescancodes=false\nautolock=false\nmapperfile={here}/keys.map\n\
         [render]\nscaler=none\n[joystick]\njoysticktype=2axis\n"
    );
    let dosbox = format!("#!/bin/sh\nexec dosbox \"$@\" -conf '{here}/more.conf'\n");
    for (name, text) in [("keys.map", KEYS), ("more.conf", &settings), ("dosbox", &dosbox)] {
        fs::write(folder.join(name), text).unwrap();
    }
    assert!(Command::new("chmod").arg("+x").arg(folder.join("dosbox")).status().unwrap().success());
}

#[test]
fn a_real_play_is_recorded_and_replays_to_the_same_frames() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_dosbox(folder);
    let mut record =
        tool(folder, "run", "--speed 386 --dosbox ./dosbox --record ./play.txt -- quiet");
    let window = Window::of(folder, &mut record);
    window.wait_for("RUNNING");
    window.send("mousemove 90 40 sleep 0.3 keydown Right keydown j sleep 0.3 mousemove 100 50");
    window.send("sleep 0.3 click 3 key shift+h keyup Right keydown k");
    window.wait_for("FIRED");
    window.send("keyup j keyup k sleep 0.3 key Escape");
    window.wait_for("FRAMES");
    window.send("sleep 1 key h");
    window.end();

    let text = fs::read_to_string(folder.join("play.txt")).unwrap();
    for part in ["plug", "stick -100 0", "mouse ", "Mouse right", "Right", "Button 2", "end"] {
        assert!(text.contains(part), "no {part} in:\n{text}");
    }
    // Each frame has left its mark on the last, in a colour that tells which it was.
    let (script, last) =
        (text.parse::<Script>().unwrap(), fs::read(folder.join("LAST.BMP")).unwrap());
    let frames = (10..script.frames()).step_by(script.frames() as usize / 8);
    let replay = Play::of("sketch", script, frames).assert_same_everywhere();
    assert!(replay.files["LAST.BMP"] == last, "{text}");
    assert_eq!(replay.files["FRAMES"], fs::read(folder.join("FRAMES")).unwrap());
    assert!(replay.output.contains('H') && replay.output.contains("<fire -1>"), "{text}");

    succeed(tool(folder, "screenshot", "--script ./play.txt -o ./shot.png"));
    let shot = image::open(folder.join("shot.png")).unwrap().into_rgb8();
    assert!(shot == image::load_from_memory(&last).unwrap().into_rgb8());
}

#[test]
fn the_player_takes_over_from_a_script_and_a_play_that_is_cut_off_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("start.txt"), "5..15 hold Down").unwrap();
    let mut record = tool(folder, "run", "--speed 386 --script ./start.txt --record ./play.txt");
    let window = Window::of(folder, &mut record);
    window.wait_for("RUNNING");
    window.send("mousemove 90 40 sleep 0.3 key Left F1");
    window.wait_for("SEEN");
    window.end();

    let text = fs::read_to_string(folder.join("play.txt")).unwrap();
    let mut words = text.split_whitespace();
    let in_order = ["5..15", "Down", "Left", "F1", "end"].map(|word| words.any(|it| it == word));
    assert_eq!(in_order, [true; 5], "{text}");
}

#[test]
fn a_range_of_frames_is_a_gif_in_the_screen_s_shape() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("play.txt"), "5..90 hold Right").unwrap();
    succeed(tool(folder, "screenshot", "--script ./play.txt --frames 20..34 -o ./play.gif"));

    let gif = GifDecoder::new(BufReader::new(File::open(folder.join("play.gif")).unwrap()));
    let frames = gif.unwrap().into_frames().collect_frames().unwrap();
    let milliseconds = frames.iter().map(|frame| frame.delay().numer_denom_ms().0).sum::<u32>();
    assert_eq!((frames.len(), milliseconds), (7, 200));
    let script = Script::load(folder.join("play.txt")).unwrap();
    let host = Play::of("sketch", script, (20..34).step_by(2)).on_host();
    for (frame, bmp) in frames.iter().zip(host.pictures.values()) {
        let (frame, expected) =
            (frame.buffer(), image::load_from_memory(bmp).unwrap().into_rgba8());
        assert_eq!(frame.dimensions(), (640, 480));
        let mut pixels = expected.enumerate_pixels();
        assert!(pixels.all(|(x, y, pixel)| frame.get_pixel(x * 2, (y * 24 + 12) / 10) == pixel));
    }
}

#[test]
fn what_cannot_work_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.txt"), "# A typo.\n5 tap Spaec\n").unwrap();
    let cases = [
        ("screenshot", "--script ./bad.txt", "bad.txt, line 2: \"Spaec\" is not a key"),
        ("run", "--script ./none.txt", "none.txt: cannot read it"),
        ("run", "--record ./play.txt", "no display"),
        ("screenshot", "--frames 9..5", "to a later one"),
        ("screenshot", "--frames 1..9999", "at most 2100 frames"),
        ("screenshot", "--frames 1..9 -o ./a.png", "end the file's name in .gif"),
        ("screenshot", "-o ./a.gif", "takes a range"),
    ];
    for (subcommand, options, cause) in cases {
        let mut tool = tool(folder.path(), subcommand, options);
        let result = tool.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let message = String::from_utf8_lossy(&result.stderr);
        assert!(!result.status.success() && message.contains(cause), "{options}: {message}");
    }
}
