//! The subcommands that run a program.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blit13::pc::exit_code::FAULT;
use blit13_harness::encode_gif;
use cargo_dos::emulator::{Bochs, Boot, DosBox, Emulator, Outcome, Peak, RgbImage, Run, Script};
use cargo_dos::pack::CodeMap;
use cargo_dos::{check_replaceable, replace_file};
use image::ImageFormat;

use crate::announce;
use crate::args::{Frames, Launch};

enum Pc {
    DosBox(DosBox),
    Bochs(Bochs),
}

/// A program that has been built, and the emulator that will run it.
struct Launcher {
    pc: Pc,
    run: Run,
    map: CodeMap,
    default_png: PathBuf,
}

pub fn in_window(launch: Launch, recording: Option<&Path>) -> Result<ExitCode> {
    let script = script_of(&launch)?.or(recording.map(|_| Script::default()));
    // It would be too late to learn of this after the play.
    recording.map(check_replaceable).transpose()?;
    let mut launcher = Launcher::build(launch, script, None)?;
    if let Some(path) = recording {
        launcher.run = launcher.run.record(path);
    }
    let exit_code = launcher.run_in_window()?;
    recording.inspect(|path| announce("Recorded", path.display()));
    Ok(exit_code)
}

pub fn headless(launch: Launch, frames: Option<u32>, saves_screen: bool) -> Result<ExitCode> {
    let script = script_of(&launch)?;
    let last = frames.or(script.as_ref().map(Script::frames)).unwrap_or(700);
    let launcher = Launcher::build(launch, script, saves_screen.then_some(last))?;
    let outcome = launcher.run_headless()?;
    if let Some(screenshot) = &outcome.screenshot {
        save(&launcher.default_png, &png(screenshot)?)?;
    }
    Ok(outcome.exit_code.into())
}

pub fn screenshot(launch: Launch, frames: Option<Frames>, path: Option<&Path>) -> Result<ExitCode> {
    let mut script = script_of(&launch)?;
    let (last, range) = match frames {
        None => (script.as_ref().map_or(70, Script::frames), None),
        Some(Frames::One(frame)) => (frame, None),
        // Viewers cannot show more than every second frame.
        Some(Frames::Range(range)) => {
            (range.end - 1 - (range.len() as u32 - 1) % 2, Some(range.step_by(2)))
        }
    };
    if let Some(path) = path {
        let is_gif = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gif"));
        ensure!(
            is_gif || range.is_none(),
            "a range of frames makes a GIF: end the file's name in .gif"
        );
        ensure!(
            !is_gif || range.is_some(),
            "a GIF takes a range of frames, as in --frames 70..210"
        );
    }
    if range.is_some() {
        script.get_or_insert_default();
    }
    let mut launcher = Launcher::build(launch, script, Some(last))?;
    if let Some(range) = range.clone() {
        launcher.run = launcher.run.pictures(range);
    }
    let outcome = launcher.run_headless()?;
    let screenshot = outcome.screenshot.as_ref().with_context(|| {
        format!(
            "there is no screenshot: the program ended, with code {}, before it opened a screen",
            outcome.exit_code
        )
    })?;
    let (extension, bytes) = match range {
        Some(_) => ("gif", encode_gif(&outcome.pictures)?),
        None => ("png", png(screenshot)?),
    };
    save(path.unwrap_or(&launcher.default_png.with_extension(extension)), &bytes)?;
    Ok(outcome.exit_code.into())
}

fn script_of(launch: &Launch) -> Result<Option<Script>> {
    Ok(launch.script.as_ref().map(Script::load).transpose()?)
}

fn png(screenshot: &RgbImage) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    screenshot.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

fn save(path: &Path, picture: &[u8]) -> Result<()> {
    replace_file(path, picture)?;
    announce("Screenshot", path.display());
    Ok(())
}

impl Launcher {
    /// `last_frame` is the one to picture, and to stop after.
    fn build(mut launch: Launch, script: Option<Script>, last_frame: Option<u32>) -> Result<Self> {
        // A missing emulator is worth knowing of before a long build.
        let dosbox = if launch.strict || launch.dos.is_some() {
            Bochs::installed().map(|_| None)?
        } else {
            Some(launch.dosbox.as_deref().map_or_else(DosBox::find, DosBox::at)?)
        };
        let is_scripted = script.is_some();
        launch.choice.targets.selection.scripted = is_scripted;
        let (project, program) = launch.choice.build()?;
        let playing =
            script.as_ref().map_or(0, |script| last_frame.unwrap_or(script.frames()) / 70);
        let usual_limit = Run::TIME_LIMIT + Duration::from_secs(playing.into());
        let time_limit = launch.time_limit.map_or(usual_limit, |it| Duration::from_secs(it.into()));
        let run = Run::new(&program.path).args(launch.args).hardware(launch.hardware);
        let run = script.into_iter().fold(run.time_limit(time_limit), Run::script);
        let run = last_frame.into_iter().fold(run, Run::screenshot_after);
        let run = match launch.folder {
            Some(folder) => run.in_folder(folder),
            // A play repeats only if it starts without what the last one saved.
            None if is_scripted || dosbox.is_none() => run.data(project.data_files(&program)?),
            None => run.in_folder(program.package_folder),
        };
        let pc = if let Some(dosbox) = dosbox {
            Pc::DosBox(dosbox)
        } else {
            let boot = match launch.dos {
                Some(image) => Boot::Dos(image),
                None => Boot::Loader(project.loader()?),
            };
            Pc::Bochs(Bochs::find(boot)?.cirrus(launch.cirrus))
        };
        announce("Running", program.path.display());
        let default_png = project.output_folder().join(program.name.with_extension("png"));
        Ok(Self { pc, run, map: program.map, default_png })
    }

    fn run_in_window(&self) -> Result<ExitCode> {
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

    /// Runs it, and passes on the output.
    fn run_headless(&self) -> Result<Outcome> {
        let (outcome, limit_faults) = match &self.pc {
            Pc::DosBox(dosbox) => (dosbox.run_headless(&self.run)?, Vec::new()),
            Pc::Bochs(bochs) => {
                bochs.watch_headless(&self.run).map(|it| (it.result, it.limit_faults))?
            }
        };
        io::stdout().write_all(outcome.output.as_bytes())?;
        io::stdout().flush()?;
        report(&limit_faults, outcome.peak);
        if let Some(place) = self.map.explain(&outcome.output) {
            announce("Fault", place);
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
