//! One scripted play, on the host and in both emulators.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use cargo_dos::emulator::{Hardware, Outcome, Run, Script};

use crate::support::{FAST, build_for_host, build_scripted, in_both, on_host_disk, workspace};

/// The script in a file, whose path starts at the repository's root.
pub fn script_at(path: &str) -> Script {
    Script::load(workspace().with_file_name(path)).unwrap_or_else(|error| panic!("{error}"))
}

pub struct Play {
    name: &'static str,
    script: Script,
    frames: Vec<u32>,
    args: Vec<&'static str>,
    files: Vec<(&'static str, Vec<u8>)>,
}

impl Play {
    /// A binary or an example that follows a script, and the frames to compare.
    pub fn of(name: &'static str, script: Script, frames: impl IntoIterator<Item = u32>) -> Self {
        Self { name, script, frames: Vec::from_iter(frames), args: Vec::new(), files: Vec::new() }
    }

    pub fn arg(mut self, arg: &'static str) -> Self {
        self.args.push(arg);
        self
    }

    /// Starts with a file, whose name is in upper case, in the current folder.
    pub fn file(mut self, name: &'static str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.push((name, contents.into()));
        self
    }

    /// Holds the frames, the output, the exit code and the files that it writes in each emulator
    /// to the host's, and returns those.
    #[track_caller]
    pub fn assert_same_everywhere(&self) -> Outcome {
        let host = self.on_host();
        for (emulator, dos) in in_both(&self.run()) {
            self.assert_same(&host, &dos, emulator);
        }
        host
    }

    /// The run for an emulator.
    pub fn run(&self) -> Run {
        let run = Run::new(build_scripted(self.name).path).args(self.args.clone());
        let run = run.script(self.script.clone()).pictures(self.frames.clone());
        let run = self.files.iter().fold(run, |run, (name, bytes)| run.file(*name, &**bytes));
        let playing = Duration::from_secs((self.script.frames() / 70).into());
        run.hardware(Hardware { speed: FAST, ..Hardware::default() })
            .time_limit(Run::TIME_LIMIT + playing)
    }

    pub fn on_host(&self) -> Outcome {
        let (disk, own) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        self.files
            .iter()
            .for_each(|(name, bytes)| fs::write(disk.path().join(name), bytes).unwrap());
        let script = own.path().join("script");
        fs::write(&script, self.script.unwatched_records(self.frames.clone())).unwrap();
        let mut program = Command::new(build_for_host(self.name));
        let outcome =
            on_host_disk(program.args(&self.args).env("BLIT13_SCRIPT", script), disk.path());
        let picture = |&frame| (frame, fs::read(own.path().join(format!("{frame}.bmp"))).unwrap());
        Outcome { pictures: self.frames.iter().map(picture).collect(), ..outcome }
    }

    #[track_caller]
    pub fn assert_same(&self, host: &Outcome, dos: &Outcome, emulator: &str) {
        for (frame, expected) in &host.pictures {
            let actual =
                dos.pictures.get(frame).unwrap_or_else(|| panic!("{emulator}: {}", dos.output));
            if actual != expected {
                let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(self.name);
                for (bmp, end) in [(actual, "dos.png"), (expected, "host.png")] {
                    image::load_from_memory(bmp).unwrap().save(stem.with_extension(end)).unwrap();
                }
                panic!(
                    "frame {frame} differs in {emulator}: see {}.*.png\n{}",
                    stem.display(),
                    dos.output
                );
            }
        }
        assert_eq!((dos.exit_code, &dos.output), (host.exit_code, &host.output), "{emulator}");
        for (name, bytes) in &host.files {
            let is_as_given = self.files.iter().any(|file| (file.0, &file.1) == (name, bytes));
            assert!(
                dos.files.get(name).map_or(is_as_given, |it| it == bytes),
                "{name} in {emulator}"
            );
        }
    }
}
