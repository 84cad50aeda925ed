//! The subcommands that run a program.

use std::env;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use cargo_dos::emulator::{DosBox, Emulator, Outcome, Run};
use cargo_dos::{Report, replace_file};
use image::ImageFormat;

use crate::announce;
use crate::args::Launch;

/// A program that has been built, and the emulator that will run it.
pub struct Launcher {
    dosbox: DosBox,
    run: Run,
    default_png: PathBuf,
}

impl Launcher {
    pub fn build(launch: Launch) -> Result<Self> {
        let dosbox = launch.dosbox.as_deref().map_or_else(DosBox::find, DosBox::at)?;
        let project = launch.choice.targets.project()?;
        let program = project.build_one(&launch.choice.selection(), Report::Live)?;
        announce("Running", program.path.display());
        Ok(Self {
            dosbox,
            default_png: project.output_folder().join(program.name.with_extension("png")),
            run: Run::new(program.path)
                .args(launch.args)
                .in_folder(launch.folder.unwrap_or(program.package_folder))
                .hardware(launch.hardware)
                .time_limit(Duration::from_secs(launch.time_limit.into())),
        })
    }

    pub fn run_in_window(&self) -> Result<ExitCode> {
        let exit_code = self.dosbox.run_in_window(&self.run)?;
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
        let outcome = self.dosbox.run_headless(&run)?;
        io::stdout().write_all(outcome.output.as_bytes())?;
        io::stdout().flush()?;
        if let Some(screenshot) = &outcome.screenshot {
            let mut bytes = Cursor::new(Vec::new());
            screenshot.write_to(&mut bytes, ImageFormat::Png)?;
            replace_file(png, bytes.get_ref())?;
            announce("Screenshot", png.display());
        }
        Ok(outcome)
    }
}

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
