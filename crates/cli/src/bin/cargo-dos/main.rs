//! `cargo dos`: builds blit13 programs for DOS and runs them in DOSBox.

mod args;
mod launch;

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use cargo_dos::emulator::{DosBox, has_display};
use cargo_dos::floppy::Floppy;
use cargo_dos::setup::{self, SystemPackage};
use cargo_dos::{
    DataFile, Executable, Project, Report, clean_up_on_signals, convert, dist, new_project,
    replace_bundle,
};

use args::{Choice, Command, Targets, Tool};

fn main() -> ExitCode {
    execute(Command::from_env()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn execute(command: Command) -> Result<ExitCode> {
    clean_up_on_signals()?;
    match command {
        Command::Run { headless, frames, no_screenshot, record, launch } => {
            if !headless && has_display() {
                return launch::in_window(launch, record.as_deref());
            }
            ensure!(
                record.is_none(),
                "--record needs a window to play in, and there is no display"
            );
            return launch::headless(launch, frames, !no_screenshot);
        }
        Command::Screenshot { frames, output, launch } => {
            return launch::screenshot(launch, frames, output.as_deref());
        }
        Command::New { path, name } => {
            let name = new_project(&path, name.as_deref())?;
            announce("Created", format_args!("`{name}` in {}", path.display()));
            announce("Next", "go to that folder and use `cargo dos run`");
        }
        Command::Size { top, choice } => size(&choice, top)?,
        Command::Dist { web: true, title, output, choice, args, hardware } => {
            let path = bundle(&choice, output, "web.zip", |path, project, program, data| {
                let title = title.as_deref().unwrap_or(project.name_of(program)?);
                dist::write_web_zip(path, program, data, hardware, &args, title)
            })?;
            announce("Zipped", path.display());
        }
        Command::Dist { output, choice, args, hardware, .. } => {
            let path = bundle(&choice, output, "zip", |path, _, program, data| {
                dist::write_zip(path, program, data, hardware, &args)
            })?;
            announce("Zipped", path.display());
        }
        Command::Image { output, size, choice, args } => {
            let path = bundle(&choice, output, "img", |path, project, program, data| {
                let floppy = Floppy::new(&program.path, data, &args)?;
                replace_bundle(path, &floppy.image(&project.loader()?, size)?, program, data)
            })?;
            announce("Imaged", path.display());
        }
        Command::Where { offset, choice } => {
            let (_, program) = choice.build()?;
            writeln!(io::stdout(), "{}", program.map.describe(offset))?;
        }
        Command::Build(targets) => build(&targets)?,
        Command::Convert(args) => convert::run(args)?,
        Command::Clippy { targets, args } => {
            targets.project()?.clippy(&targets.selection, &args)?
        }
        Command::Setup { tools } => tools.into_iter().try_for_each(install_if_missing)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn build(targets: &Targets) -> Result<()> {
    for program in targets.project()?.build(&targets.selection, Report::Live)? {
        announce("Packed", format_args!("{} ({})", program.path.display(), program.usage));
    }
    Ok(())
}

fn size(choice: &Choice, top: usize) -> Result<()> {
    let programs = choice.targets.project()?.sizes(&choice.selection(), Report::Live)?;
    let reports =
        programs.iter().map(|(name, sizes)| sizes.report(&name.with_extension("EXE"), top));
    io::stdout().write_all(reports.collect::<Vec<_>>().join("\n").as_bytes())?;
    if let Some((name, why)) = programs.iter().find_map(|(name, it)| Some((name, it.refusal()?))) {
        bail!("{} cannot be built: {why}", name.with_extension("EXE"));
    }
    Ok(())
}

/// Writes a file that holds a program and its data, and returns its path.
fn bundle(
    choice: &Choice,
    output: Option<PathBuf>,
    extension: &str,
    write: impl FnOnce(&Path, &Project, &Executable, &[DataFile]) -> Result<()>,
) -> Result<PathBuf> {
    let (project, program) = choice.build()?;
    let data = project.data_files(&program)?;
    let path = output.unwrap_or_else(|| program.path.with_extension(extension));
    write(&path, &project, &program, &data)?;
    data.iter().for_each(|file| announce("Added", file.dos_path.join("\\")));
    Ok(path)
}

fn install_if_missing(tool: Tool) -> Result<()> {
    let (program, package) = match tool {
        Tool::RustSrc => return setup::rust_src().map(drop),
        // Installing would not mend a setting that names the wrong file.
        Tool::Dosbox if env::var_os(DosBox::SETTING).is_some() => return DosBox::find().map(drop),
        Tool::Dosbox => {
            return DosBox::find().map(drop).or_else(|_| SystemPackage::DOSBOX.install());
        }
        Tool::Bochs => ("bochs", SystemPackage::BOCHS),
        Tool::Mtools => ("mdir", SystemPackage::debian("mtools")),
        Tool::Qemu => ("qemu-system-i386", SystemPackage::debian("qemu-system-x86")),
        Tool::Xvfb => ("Xvfb", SystemPackage::debian("xvfb")),
        Tool::Xdotool => ("xdotool", SystemPackage::debian("xdotool")),
        Tool::Imagemagick => ("import", SystemPackage::debian("imagemagick")),
        Tool::Openmpt123 => ("openmpt123", SystemPackage::debian("openmpt123")),
        Tool::Npm => ("npm", SystemPackage::NPM),
        Tool::Chromium => ("chromium", SystemPackage::debian("chromium")),
        Tool::Shellcheck => ("shellcheck", SystemPackage::SHELLCHECK),
    };
    which::which(program).map(drop).or_else(|_| package.install())
}

/// Prints a line of progress in step with Cargo's.
fn announce(verb: &str, subject: impl Display) {
    eprintln!("{verb:>12} {subject}");
}
