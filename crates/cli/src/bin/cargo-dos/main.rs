//! `cargo dos`: builds blit13 programs for DOS and runs them in DOSBox.

mod args;
mod launch;

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use cargo_dos::emulator::{DosBox, Hardware};
use cargo_dos::floppy::{Capacity, Floppy};
use cargo_dos::pack::Usage;
use cargo_dos::setup::{self, SystemPackage};
use cargo_dos::{Report, convert, dist, new_project, replace_bundle};

use args::{Choice, Command, Targets, Tool};
use launch::{Launcher, has_display};

fn main() -> ExitCode {
    execute(Command::from_env()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn execute(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run { headless, frames, no_screenshot, launch } => {
            let launcher = Launcher::build(launch)?;
            return if headless || !has_display() {
                launcher.run_headless((!no_screenshot).then_some(frames))
            } else {
                launcher.run_in_window()
            };
        }
        Command::Screenshot { frames, output, launch } => {
            return Launcher::build(launch)?.screenshot(frames, output.as_deref());
        }
        Command::New { path, name } => {
            let name = new_project(&path, name.as_deref())?;
            announce("Created", format_args!("`{name}` in {}", path.display()));
            announce("Next", "go to that folder and use `cargo dos run`");
        }
        Command::Size { top, choice } => size(&choice, top)?,
        Command::Dist { output, choice, args, hardware } => {
            distribute(&choice, hardware, &args, output)?
        }
        Command::Image { output, size, choice, args } => image(&choice, size, &args, output)?,
        Command::Where { offset, choice } => {
            let program = choice.targets.project()?.build_one(&choice.selection(), Report::Live)?;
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
        let Usage { code, data, far, stack } = program.usage;
        let path = program.path.display();
        let line = format!("{path} (bytes: {code} code, {data} data, {far} far, {stack} stack)");
        announce("Packed", line);
    }
    Ok(())
}

fn size(choice: &Choice, top: usize) -> Result<()> {
    let programs = choice.targets.project()?.sizes(&choice.selection(), Report::Live)?;
    let reports =
        programs.iter().map(|(name, sizes)| sizes.report(&name.with_extension("EXE"), top));
    io::stdout().write_all(reports.collect::<Vec<_>>().join("\n").as_bytes())?;
    if let Some((name, _)) = programs.iter().find(|(_, sizes)| !sizes.fits()) {
        bail!("{} is over a limit, so it cannot be built", name.with_extension("EXE"));
    }
    Ok(())
}

fn distribute(
    choice: &Choice,
    hardware: Hardware,
    args: &[String],
    output: Option<PathBuf>,
) -> Result<()> {
    let project = choice.targets.project()?;
    let program = project.build_one(&choice.selection(), Report::Live)?;
    let data = project.data_files(&program)?;
    let default = || project.output_folder().join(program.name.with_extension("zip"));
    let path = output.unwrap_or_else(default);
    dist::write_zip(&path, &program, &data, hardware, args)?;
    data.iter().for_each(|file| announce("Added", file.dos_path.join("\\")));
    announce("Zipped", path.display());
    Ok(())
}

fn image(choice: &Choice, size: Capacity, args: &[String], output: Option<PathBuf>) -> Result<()> {
    let project = choice.targets.project()?;
    let program = project.build_one(&choice.selection(), Report::Live)?;
    let data = project.data_files(&program)?;
    let default = || project.output_folder().join(program.name.with_extension("img"));
    let path = output.unwrap_or_else(default);
    let image = Floppy::new(&program.path, &data, args)?.image(&project.loader()?, size)?;
    replace_bundle(&path, &image, &program, &data)?;
    data.iter().for_each(|file| announce("Added", file.dos_path.join("\\")));
    announce("Imaged", path.display());
    Ok(())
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
        Tool::Shellcheck => ("shellcheck", SystemPackage::SHELLCHECK),
    };
    which::which(program).map(drop).or_else(|_| package.install())
}

/// Prints a line of progress in step with Cargo's.
fn announce(verb: &str, subject: impl Display) {
    eprintln!("{verb:>12} {subject}");
}
