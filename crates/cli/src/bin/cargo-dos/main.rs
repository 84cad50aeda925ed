//! `cargo dos`: builds blit13 programs for DOS.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use cargo_dos::{Project, Report, Selection};
use clap::{Args, Parser};

/// Builds blit13 programs for DOS and runs them in DOSBox
#[derive(Parser)]
#[command(name = "cargo-dos", bin_name = "cargo dos", version)]
enum Command {
    /// Build programs into target/dos/NAME.EXE
    Build(Targets),
    /// Run Clippy for the DOS target
    Clippy {
        #[command(flatten)]
        targets: Targets,
        /// Arguments for Clippy, such as -D warnings
        #[arg(last = true)]
        args: Vec<OsString>,
    },
}

#[derive(Args)]
struct Targets {
    #[command(flatten)]
    selection: Selection,
    /// The path of Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

impl Targets {
    fn project(&self) -> Result<Project> {
        Project::open(self.manifest_path.as_deref())
    }
}

fn main() -> ExitCode {
    // Cargo passes an installed subcommand its own name first; an alias does not.
    let mut args: Vec<_> = env::args_os().collect();
    if args.get(1).is_some_and(|first| first == "dos") {
        args.remove(1);
    }
    execute(Command::parse_from(args)).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn execute(command: Command) -> Result<ExitCode> {
    match command {
        Command::Build(targets) => {
            for built in targets.project()?.build(&targets.selection, Report::Live)? {
                let usage = built.usage;
                eprintln!(
                    "{:>12} {} (bytes: {} code, {} data, {} far, {} stack)",
                    "Packed",
                    built.path.display(),
                    usage.code,
                    usage.data,
                    usage.far,
                    usage.stack
                );
            }
        }
        Command::Clippy { targets, args } => {
            targets.project()?.clippy(&targets.selection, &args)?
        }
    }
    Ok(ExitCode::SUCCESS)
}
