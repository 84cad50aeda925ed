//! The subcommands that run a program.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use blit13::pc::exit_code::FAULT;
use cargo_dos::emulator::{Bochs, Boot, DosBox, Emulator, Outcome, Peak, Run};
use cargo_dos::pack::CodeMap;
use cargo_dos::replace_file;
use image::ImageFormat;

use crate::announce;
use crate::args::Launch;

enum Pc {
    DosBox(DosBox),
    Bochs(Bochs),
}

/// A program that has been built, and the emulator that will run it.
pub struct Launcher {
    pc: Pc,
    run: Run,
    map: CodeMap,
    default_png: PathBuf,
}

impl Launcher {
    pub fn build(launch: Launch) -> Result<Self> {
        // A missing emulator is worth knowing of before a long build.
        let dosbox = if launch.strict || launch.dos.is_some() {
            Bochs::installed().map(|_| None)?
        } else {
            Some(launch.dosbox.as_deref().map_or_else(DosBox::find, DosBox::at)?)
        };
        let (project, program) = launch.choice.build()?;
        let run = Run::new(&program.path)
            .args(launch.args)
            .hardware(launch.hardware)
            .time_limit(Duration::from_secs(launch.time_limit.into()));
        let (pc, run) = if let Some(dosbox) = dosbox {
            (Pc::DosBox(dosbox), run.in_folder(launch.folder.unwrap_or(program.package_folder)))
        } else {
            let boot = match launch.dos {
                Some(image) => Boot::Dos(image),
                None => Boot::Loader(project.loader()?),
            };
            let bochs = Bochs::find(boot)?.cirrus(launch.cirrus);
            (Pc::Bochs(bochs), run.data(project.data_files(&program)?))
        };
        announce("Running", program.path.display());
        let default_png = program.path.with_extension("png");
        Ok(Self { pc, run, map: program.map, default_png })
    }

    pub fn run_in_window(&self) -> Result<ExitCode> {
        let (ending, limit_faults) = match &self.pc {
            Pc::DosBox(dosbox) => (dosbox.run_in_window(&self.run)?, Vec::new()),
            Pc::Bochs(bochs) => {
                bochs.watch_in_window(&self.run).map(|it| (it.result, it.limit_faults))?
            }
        };
        report(&limit_faults, ending.and_then(|ending| ending.peak));
        let exit_code =
            ending.map(|it| it.exit_code).or((!limit_faults.is_empty()).then_some(FAULT));
        if exit_code == Some(FAULT) {
            announce("Fault", "`cargo dos where OFFSET` names the function at a code offset");
        }
        Ok(exit_code.map_or(ExitCode::SUCCESS, ExitCode::from))
    }

    pub fn run_headless(&self, frames: Option<u32>) -> Result<ExitCode> {
        Ok(self.capture(frames, &self.default_png)?.exit_code.into())
    }

    pub fn screenshot(&self, frames: u32, png: Option<&Path>) -> Result<ExitCode> {
        let outcome = self.capture(Some(frames), png.unwrap_or(&self.default_png))?;
        ensure!(
            outcome.screenshot.is_some(),
            "there is no screenshot: the program ended, with code {}, before it opened a screen",
            outcome.exit_code
        );
        Ok(outcome.exit_code.into())
    }

    /// Runs headless, passes on the output, and saves any screenshot as `png`.
    fn capture(&self, frames: Option<u32>, png: &Path) -> Result<Outcome> {
        let run = match frames {
            Some(frames) => self.run.clone().screenshot_after(frames),
            None => self.run.clone(),
        };
        let (outcome, limit_faults) = match &self.pc {
            Pc::DosBox(dosbox) => (dosbox.run_headless(&run)?, Vec::new()),
            Pc::Bochs(bochs) => {
                bochs.watch_headless(&run).map(|it| (it.result, it.limit_faults))?
            }
        };
        io::stdout().write_all(outcome.output.as_bytes())?;
        io::stdout().flush()?;
        report(&limit_faults, outcome.peak);
        if let Some(place) = self.map.explain(&outcome.output) {
            announce("Fault", place);
        }
        if let Some(screenshot) = &outcome.screenshot {
            let mut bytes = Cursor::new(Vec::new());
            screenshot.write_to(&mut bytes, ImageFormat::Png)?;
            replace_file(png, bytes.get_ref())?;
            announce("Screenshot", png.display());
        }
        Ok(outcome)
    }
}

fn report(limit_faults: &[String], peak: Option<Peak>) {
    if let Some(Peak { memory, heap, stack }) = peak {
        let kib = memory.div_ceil(1024);
        announce(
            "Peak",
            format_args!("{kib} KiB of DOS's memory; bytes: {heap} heap, {stack} stack"),
        );
    }
    if let Some(first) = limit_faults.first() {
        announce(
            "Fault",
            format_args!("An access went beyond a segment's limit. Bochs logged `{first}`"),
        );
    }
}
