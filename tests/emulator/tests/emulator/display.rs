//! DOSBox in a window on an X server of its own, which takes real keys and clicks.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use cargo_dos::emulator::RgbImage;

use crate::support::build;

/// Ends a process, even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Window<'a> {
    folder: &'a Path,
    display: String,
    dosbox: Running,
    _xvfb: Running,
}

impl<'a> Window<'a> {
    /// Copies a program to a folder, and starts DOSBox there with some more settings.
    pub fn open(folder: &'a Path, program: &str, settings: &str) -> Self {
        const PLAIN: &str = "[sdl]\nusescancodes=false\nautolock=false\n[render]\nscaler=none\n\
            [cpu]\ncputype=386\ncycles=fixed 10000\n";
        let program = build(program).path;
        fs::copy(&program, folder.join(program.file_name().unwrap())).unwrap();
        fs::write(folder.join("run.conf"), format!("{PLAIN}{settings}")).unwrap();
        Self::of(
            folder,
            Command::new("dosbox")
                .args(["-conf", "run.conf"])
                .current_dir(folder)
                .stderr(Stdio::null()),
        )
    }

    /// Starts DOSBox, or a command that starts it, whose drive C is a folder.
    pub fn of(folder: &'a Path, dosbox: &mut Command) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "800x600x24",
        ]);
        let mut xvfb =
            Running(xvfb.stdout(Stdio::piped()).spawn().expect("scripts/test installs Xvfb"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        dosbox.env("DISPLAY", &display);
        dosbox.envs([
            ("SDL_AUDIODRIVER", "dummy"),
            ("SDL_VIDEODRIVER", "x11"),
            ("SDL_VIDEO_WINDOW_POS", "0,0"),
        ]);
        let dosbox = Running(dosbox.stdout(Stdio::null()).spawn().unwrap());
        Self { folder, display, dosbox, _xvfb: xvfb }
    }

    /// Has `xdotool` carry out some commands.
    pub fn send(&self, events: &str) {
        let status =
            Command::new("xdotool").env("DISPLAY", &self.display).args(events.split(' ')).status();
        assert!(status.unwrap().success());
    }

    /// What the top left of the X server's screen shows.
    pub fn capture(&self, (width, height): (u32, u32)) -> RgbImage {
        let mut import = Command::new("import");
        import.env("DISPLAY", &self.display).args(["-silent", "-window", "root", "-crop"]);
        let png = import.args([&format!("{width}x{height}+0+0"), "png24:-"]).output();
        image::load_from_memory(&png.expect("scripts/test installs ImageMagick").stdout)
            .unwrap()
            .into_rgb8()
    }

    /// Asks the command to end, as closing its terminal would, and waits until it has.
    pub fn end(mut self) {
        assert!(
            Command::new("kill").arg(self.dosbox.0.id().to_string()).status().unwrap().success()
        );
        self.dosbox.0.wait().unwrap();
    }

    pub fn wait_for(&self, name: &str) {
        wait_until(name, || self.folder.join(name).exists());
    }
}

pub fn wait_until(what: &str, has_appeared: impl Fn() -> bool) {
    let appears = (0..1200).any(|_| {
        has_appeared() || {
            sleep(Duration::from_millis(50));
            false
        }
    });
    assert!(appears, "{what} never appeared");
}
