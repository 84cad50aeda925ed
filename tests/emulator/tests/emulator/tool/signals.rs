//! Ending the tool with a signal.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;
use std::{env, fs};

use cargo_dos::emulator::{Bochs, DosBox};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use super::install::succeed;
use super::{GAME, assert_mentions};

/// The tool, running with a stand-in for one of the programs that it starts.
struct Watched {
    tool: Child,
    /// The process that the stand-in has become.
    helper: String,
    /// It holds `tmp`, the tool's temporary folder.
    folder: TempDir,
}

impl Watched {
    /// Starts the tool through `env` with `settings`, and waits for `script`, which is the program
    /// `name` on its `PATH`, to call `started`.
    fn start(settings: &str, line: &str, name: &str, script: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let [stand_in, id, temporary] = [name, "id", "tmp"].map(|name| folder.path().join(name));
        fs::create_dir(&temporary).unwrap();
        let started = r#"started() { echo $$ >"$TMPDIR/../id"; }"#;
        fs::write(&stand_in, format!("#!/bin/sh\n{started}\n{script}\n")).unwrap();
        succeed(Command::new("chmod").arg("+x").arg(&stand_in));

        let path = env::var_os("PATH").unwrap();
        let path = [folder.path().to_owned()].into_iter().chain(env::split_paths(&path));
        let mut tool = Command::new("env");
        tool.args(settings.split(' ')).arg(GAME.tool.home.join("bin/cargo-dos"));
        tool.args(line.split(' ')).current_dir(&GAME.folder).stdout(Stdio::null());
        tool.envs(GAME.cargo("dos").get_envs().filter_map(|(name, value)| Some((name, value?))));
        tool.env("PATH", env::join_paths(path).unwrap()).env("TMPDIR", temporary);
        // The tool takes this for a display, and the emulators draw their windows nowhere.
        tool.env("WAYLAND_DISPLAY", "none").env_remove("DISPLAY");
        tool.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        let mut tool = tool.spawn().unwrap();
        loop {
            assert_eq!(tool.try_wait().unwrap(), None, "`{line}` ended by itself");
            if let Some(helper) = fs::read_to_string(&id).unwrap_or_default().strip_suffix('\n') {
                return Self { tool, helper: helper.to_owned(), folder };
            }
            sleep(Duration::from_millis(50));
        }
    }

    /// A run that never ends.
    fn run(settings: &str, options: &str, name: &str, emulator: &Path) -> Self {
        let line = format!("run {options}");
        Self::start(settings, &line, name, &format!(r#"started; exec {emulator:?} "$@""#))
    }

    /// Sends a signal, and says how the tool ended.
    fn end_with(&mut self, signal: &str) -> String {
        assert!(send(signal, &self.tool.id().to_string()));
        let status = self.tool.wait_timeout(Duration::from_secs(60)).unwrap();
        status.expect("the tool is still running").to_string()
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        _ = (self.tool.kill(), self.tool.wait(), send("KILL", &self.helper));
    }
}

/// Whether the process was there to take it.
fn send(signal: &str, process: &str) -> bool {
    let kill = Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, signal, process]).output();
    kill.unwrap().status.success()
}

#[test]
fn a_signal_ends_the_emulator_and_removes_its_folders() {
    GAME.add_example("forever", "loop { core::hint::black_box(&pc); }");
    let (dosbox, bochs) = (DosBox::find().unwrap(), Bochs::installed().unwrap());
    for (options, name, emulator) in [
        ("forever --dosbox dosbox --headless", "dosbox", dosbox.path()),
        ("forever --dosbox dosbox", "dosbox", dosbox.path()),
        ("forever --strict --headless", "bochs", &bochs),
        ("forever --strict", "bochs", &bochs),
    ] {
        for signal in ["TERM", "INT", "HUP"] {
            let mut run = Watched::run("--default-signal", options, name, emulator);
            let temporary = run.folder.path().join("tmp");
            assert_ne!(fs::read_dir(&temporary).unwrap().count(), 0);
            assert_mentions(&run.end_with(signal), &[&format!("SIG{signal}")]);
            assert!(!send("0", &run.helper), "{signal} left the emulator of `{options}`");
            assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0, "{signal}, `{options}`");
        }
    }
}

#[test]
fn a_signal_that_the_tool_was_started_to_ignore_stays_ignored() {
    let script = "kill -s HUP $PPID $$; started; exec sleep 600";
    let mut run = Watched::start("--ignore-signal=HUP", "run --dosbox idle", "idle", script);
    assert_mentions(&run.end_with("TERM"), &["SIGTERM"]);
}

#[test]
fn a_signal_stops_a_build() {
    let cargo = env!("CARGO");
    for (line, slow) in [("run", "build"), ("clippy", "clippy")] {
        let script =
            format!(r#"[ "$1" = {slow} ] && started && exec sleep 600; exec {cargo:?} "$@""#);
        let mut build = Watched::start("CARGO=slow-cargo", line, "slow-cargo", &script);
        assert_mentions(&build.end_with("TERM"), &["SIGTERM"]);
        assert!(!send("0", &build.helper), "`{line}` left Cargo running");
    }
}
