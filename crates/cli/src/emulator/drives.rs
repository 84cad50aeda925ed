//! The host folders behind a run's two drives: C for the program's files, and D for ours.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use blit13_formats::cp437;
use tempfile::TempDir;

use super::batch::{self, Console};
use super::{Ending, Outcome, Peak, Run, play};
use crate::name::is_dos_file_name;
use crate::signals::Delay;
use crate::{DataFile, DosName};

pub const BATCH: &str = "LAUNCH.BAT";
pub const OUTPUT: &str = "OUTPUT.TXT";
pub const EXIT_CODE: &str = "EXITCODE.TXT";
pub const PEAK: &str = "PEAK.BIN";
pub const SCREENSHOT: &str = "SHOT.BMP";

/// The drives of one run. Dropping them removes everything temporary.
pub struct Drives {
    user_folder: Option<PathBuf>,
    temporary_folder: TempDir,
    own: TempDir,
    wanted_frames: BTreeSet<u32>,
    screenshot_frame: Option<u32>,
    _signals: Delay,
}

impl Drives {
    /// Lays out the program, its batch file and its input files.
    pub fn prepare(run: &Run, console: Console) -> Result<Self> {
        let temporary = || TempDir::with_prefix("cargo-dos-").context("no temporary folder");
        let drives = Self {
            _signals: Delay::begin(),
            user_folder: run.folder.clone(),
            temporary_folder: temporary()?,
            own: temporary()?,
            wanted_frames: play::wanted_frames(run),
            screenshot_frame: run.screenshot_frames,
        };
        ensure!(
            drives.c().is_dir(),
            "the program cannot run in {}: there is no such folder",
            drives.c().display()
        );

        let program = DosName::of_exe(&run.exe);
        fs::copy(&run.exe, drives.d().join(&program))
            .with_context(|| format!("cannot read the program {}", run.exe.display()))?;
        fs::write(drives.d().join(BATCH), batch::script(run, &program, console)?)?;
        if let Some(records) = play::records(run, console) {
            let variable = play::SCRIPT_VARIABLE.as_bytes();
            ensure!(
                fs::read(&run.exe)?.windows(variable.len()).any(|bytes| bytes == variable),
                "{} cannot follow a script: build it with `Selection::scripted`",
                run.exe.display()
            );
            fs::write(drives.d().join(play::SCRIPT), records)?;
        }
        for (name, contents) in &run.files {
            ensure!(
                is_dos_file_name(name),
                "DOS cannot open a file called {name:?}: give it an 8.3 name such as LEVEL1.DAT"
            );
            let path = drives.temporary_folder.path().join(name.to_uppercase());
            fs::write(path, contents)?;
        }
        Ok(drives)
    }

    /// Copies data files to the temporary current folder.
    pub fn copy_data(&self, files: &[DataFile]) -> Result<()> {
        for file in files {
            let path = self.temporary_folder.path().join(file.entry_name());
            if file.path.is_dir() {
                fs::create_dir_all(path)?;
            } else {
                path.parent().map(fs::create_dir_all).transpose()?;
                fs::write(path, file.contents()?)?;
            }
        }
        Ok(())
    }

    /// The program's current folder.
    pub fn c(&self) -> &Path {
        self.user_folder.as_deref().unwrap_or(self.temporary_folder.path())
    }

    /// The folder of the executable, and of the files that start it and record what it did.
    pub fn d(&self) -> &Path {
        self.own.path()
    }

    /// What the program has printed.
    pub fn output(&self) -> String {
        let bytes = fs::read(self.d().join(OUTPUT)).unwrap_or_default();
        String::from_iter(bytes.into_iter().map(cp437::decode)).replace("\r\n", "\n")
    }

    /// The exit code, if the program has ended.
    pub fn exit_code(&self) -> Option<u8> {
        let text = fs::read_to_string(self.d().join(EXIT_CODE)).ok()?;
        text.trim().parse().ok()
    }

    /// How the program ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        Some(Ending { exit_code: self.exit_code()?, peak: self.peak() })
    }

    fn peak(&self) -> Option<Peak> {
        Peak::from_bytes(&fs::read(self.d().join(PEAK)).ok()?)
    }

    /// The results of a program that has ended with `exit_code`.
    pub fn outcome(&self, exit_code: u8) -> Result<Outcome> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(&self.temporary_folder)? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                let name = entry.file_name().to_string_lossy().to_uppercase();
                files.insert(name, fs::read(entry.path())?);
            }
        }
        let pictures = play::pictures(self.d(), &self.wanted_frames)?;
        let bmp = self.screenshot_frame.and_then(|frame| pictures.get(&frame).cloned());
        let bmp = bmp.or_else(|| fs::read(self.d().join(SCREENSHOT)).ok());
        let screenshot = bmp.map(|bmp| image::load_from_memory(&bmp)).transpose();
        let screenshot = screenshot.context("the program's screenshot is damaged")?;
        Ok(Outcome {
            output: self.output(),
            exit_code,
            peak: self.peak(),
            files,
            screenshot: screenshot.map(|image| image.into_rgb8()),
            pictures,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::emulator::RgbImage;

    fn prepare(describe: impl FnOnce(Run) -> Run) -> Result<Drives> {
        let exe = tempfile::NamedTempFile::new()?;
        Drives::prepare(&describe(Run::new(exe.path())), Console::Captured)
    }

    #[test]
    fn results_come_back_in_the_hosts_forms() {
        let drives = prepare(|run| run.file("in.dat", [1, 2])).unwrap();
        assert_eq!(drives.exit_code(), None);
        let picture = RgbImage::from_pixel(3, 2, [4, 8, 12].into());
        picture.save(drives.d().join(SCREENSHOT)).unwrap();
        fs::write(drives.d().join(OUTPUT), b"caf\x82\r\n\xC4\r\n").unwrap();
        fs::write(drives.d().join(EXIT_CODE), "255 \r\n").unwrap();

        let expected = Outcome {
            output: "café\n─\n".to_owned(),
            exit_code: 255,
            peak: None,
            files: [("IN.DAT".to_owned(), vec![1, 2])].into(),
            screenshot: Some(picture),
            pictures: BTreeMap::new(),
        };
        assert_eq!(drives.outcome(drives.exit_code().unwrap()).unwrap(), expected);
    }

    #[test]
    fn the_users_folder_is_left_alone() {
        let folder = TempDir::new().unwrap();
        let drives = prepare(|run| run.in_folder(folder.path())).unwrap();
        assert_eq!(drives.c(), folder.path());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }

    #[test]
    fn input_files_need_dos_names() {
        for name in ["../UP.DAT", "LONGERTHAN8.DAT", "A.JSON", "A B", ".A", "A.B.C", "nul.dat"] {
            let error = prepare(|run| run.file(name, [])).err().unwrap();
            assert!(error.to_string().contains("8.3"), "{name}: {error}");
        }
    }
}
