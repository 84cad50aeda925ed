//! What DOSBox-X and DOSBox Staging need. Scripts around DOSBox stand in for them.

use std::fs;
use std::process::Command;

use cargo_dos::emulator::DosBox;
use tempfile::TempDir;

use super::GAME;
use super::install::succeed;

/// Runs a program that reads a file of its folder, in an emulator that starts with `checks`.
fn assert_runs(name: &str, checks: &str, temporary_name: &str) {
    GAME.write(&format!("{name}.txt"), "hello");
    let body =
        format!(r#"blit13::println!("{{}}", pc.files.open("{name}.txt")?.bytes_left()?); Ok(0)"#);
    GAME.add_example(name, &body);
    let temporary = TempDir::with_prefix(temporary_name).unwrap();
    let (emulator, dosbox) = (temporary.path().join("emulator"), DosBox::find().unwrap());
    fs::write(&emulator, format!("#!/bin/sh\n{checks}\nexec {:?} \"$@\"\n", dosbox.path()))
        .unwrap();
    succeed(Command::new("chmod").arg("+x").arg(&emulator));

    let mut run = GAME.cargo(&format!("dos run {name} --headless --dosbox"));
    assert_eq!(succeed(run.arg(emulator).env("TMPDIR", temporary.path())), "5\n");
}

#[test]
fn the_configuration_is_ascii_whatever_the_folders_are_called() {
    assert_runs("ascii", r#"LC_ALL=C grep '[^ -~]' "$2" && exit 1"#, "Zoë's \"100%\" >遊戲");
}

#[test]
fn an_emulator_that_needs_opengl_and_leave_to_exit_gets_both() {
    let checks = r#"[ "$3" = -exit ] || exit 1
        [ "$SDL_VIDEODRIVER" = offscreen ] || { echo "SDL: Could not initialize video"; exit 1; }
        SDL_VIDEODRIVER=dummy"#;
    assert_runs("opengl", checks, "plain");
}
