//! The command line.

use std::env;
use std::ffi::OsString;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use cargo_dos::emulator::{Hardware, Script};
use cargo_dos::floppy::Capacity;
use cargo_dos::{Executable, Project, Report, Selection, convert};
use clap::{ArgGroup, Args, Parser, ValueEnum};

/// Builds blit13 programs for DOS and runs them in DOSBox
#[derive(Parser)]
#[command(name = "cargo-dos", bin_name = "cargo dos", version)]
pub enum Command {
    /// Start a project: a small game with art and a test
    New {
        /// The folder to create
        path: PathBuf,
        /// The package's name [default: from the folder's]
        #[arg(long)]
        name: Option<String>,
    },
    /// Build programs into target/dos/NAME.EXE
    Build(Targets),
    /// Build a program and run it in DOSBox, or with --strict in Bochs
    Run {
        /// Open no window: pass on the output and save a screenshot. Implied with no display
        #[arg(long)]
        headless: bool,
        /// When headless, stop the program after this many frames (70 to a second) [default: 700, or
        /// the script's end]
        #[arg(long, value_parser = frame)]
        frames: Option<u32>,
        /// When headless, save no screenshot and count no frames
        #[arg(long, conflicts_with = "frames")]
        no_screenshot: bool,
        /// Write what you do in the window as a script
        #[arg(long, value_name = "FILE", conflicts_with_all = ["headless", "bochs"])]
        record: Option<PathBuf>,
        #[command(flatten)]
        launch: Launch,
    },
    /// Run a program headless and save its screen as a PNG file, or some frames as a GIF
    Screenshot {
        /// Save the screen after this many frames (70 to a second), or when the program closes it.
        /// A range, such as 70..210, makes a GIF [default: 70, or the script's end]
        #[arg(long, value_parser = frames)]
        frames: Option<Frames>,
        /// The file to write [default: target/dos/NAME.png or NAME.gif]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        launch: Launch,
    },
    /// Show what fills a program's code, data and far memory
    Size {
        /// How many of the largest functions, assets and statics to list
        #[arg(long, value_name = "COUNT", default_value_t = 10)]
        top: usize,
        #[command(flatten)]
        choice: Choice,
    },
    /// Write a zip of a program, its data files and a dosbox.conf that starts it
    Dist {
        /// The file to write [default: target/dos/NAME.zip, or NAME.web.zip]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Zip a page that plays it in a browser, for itch.io or any static host. It needs npm
        #[arg(long)]
        web: bool,
        /// The game's name in the page [default: the program's]
        #[arg(long, value_name = "TEXT", requires = "web")]
        title: Option<String>,
        #[command(flatten)]
        choice: Choice,
        /// Arguments for the program
        #[arg(last = true, help_heading = None)]
        args: Vec<String>,
        #[command(flatten)]
        hardware: Hardware,
    },
    /// Write a floppy image of a program and its data files, which also boots with no DOS
    Image {
        /// The file to write [default: target/dos/NAME.img]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// The size of the disk in KiB
        #[arg(long, value_enum, default_value_t)]
        size: Capacity,
        #[command(flatten)]
        choice: Choice,
        /// Arguments for the program, when the disk boots
        #[arg(last = true, help_heading = None)]
        args: Vec<String>,
    },
    /// Name the function at the code offset in a fault's message
    Where {
        /// The offset, in hexadecimal, such as 1A2Bh
        #[arg(value_parser = code_offset)]
        offset: u32,
        #[command(flatten)]
        choice: Choice,
    },
    /// Preview art as a program will draw it, or write a pack file
    Convert(convert::Args),
    /// Run Clippy for the DOS target
    Clippy {
        #[command(flatten)]
        targets: Targets,
        /// Arguments for Clippy, such as -D warnings
        #[arg(last = true)]
        args: Vec<OsString>,
    },
    /// Install the tools that are missing, or print the command that does
    Setup {
        /// The tools to look for
        #[arg(value_enum, default_values = ["rust-src", "dosbox", "bochs"])]
        tools: Vec<Tool>,
    },
}

impl Command {
    pub fn from_env() -> Self {
        // Cargo passes an installed subcommand its own name first; an alias does not.
        let mut args: Vec<_> = env::args_os().collect();
        if args.get(1).is_some_and(|first| first == "dos") {
            args.remove(1);
        }
        Self::parse_from(args)
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Tool {
    RustSrc,
    Dosbox,
    Bochs,
    Mtools,
    Qemu,
    Xvfb,
    Xdotool,
    Imagemagick,
    Openmpt123,
    Shellcheck,
    Npm,
    Chromium,
}

/// What `screenshot` saves.
#[derive(Clone)]
pub enum Frames {
    One(u32),
    Range(Range<u32>),
}

fn frame(text: &str) -> Result<u32, String> {
    let frame = text.parse().ok().filter(|frame| (1..=Script::LAST_FRAME).contains(frame));
    frame.ok_or_else(|| format!("a frame is a number from 1 to {}", Script::LAST_FRAME))
}

fn frames(text: &str) -> Result<Frames, String> {
    /// Half a minute.
    const LONGEST: usize = 2100;
    let Some((first, end)) = text.split_once("..") else { return frame(text).map(Frames::One) };
    let range = if first == "0" { 1 } else { frame(first)? }..frame(end)?;
    match range.len() {
        0 => Err("a range goes from one frame to a later one, as in 70..210".into()),
        1..=LONGEST => Ok(Frames::Range(range)),
        _ => Err(format!("a GIF takes at most {LONGEST} frames: give a shorter range")),
    }
}

fn code_offset(text: &str) -> Result<u32, &'static str> {
    let digits = text.trim_start_matches("0x").trim_end_matches(['h', 'H']);
    u32::from_str_radix(digits, 16).map_err(|_| "copy the number from the message, as in 1A2Bh")
}

#[derive(Args)]
#[command(next_help_heading = "Choice of programs")]
pub struct Targets {
    #[command(flatten)]
    pub selection: Selection,
    /// The path of Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

impl Targets {
    pub fn project(&self) -> Result<Project> {
        Project::open(self.manifest_path.as_deref())
    }
}

#[derive(Args)]
pub struct Choice {
    /// A binary or example of any package in the workspace
    #[arg(conflicts_with_all = ["bins", "examples", "all_bins", "all_examples"])]
    name: Option<String>,
    #[command(flatten)]
    pub targets: Targets,
}

impl Choice {
    pub fn selection(&self) -> Selection {
        let mut selection = self.targets.selection.clone();
        selection.workspace |= self.name.is_some();
        selection.program.clone_from(&self.name);
        selection
    }

    /// Builds the one program that is meant.
    pub fn build(&self) -> Result<(Project, Executable)> {
        let project = self.targets.project()?;
        let program = project.build_one(&self.selection(), Report::Live)?;
        Ok((project, program))
    }
}

const DOSBOX_ONLY: [&str; 5] = ["folder", "dosbox", "machine", "cpu", "core"];

#[derive(Args)]
#[command(group = ArgGroup::new("bochs").multiple(true))]
pub struct Launch {
    /// The program's current folder, C:\ [default: its package's folder, or for scripted play a
    /// temporary copy of its data files]
    #[arg(long, value_name = "PATH")]
    pub folder: Option<PathBuf>,
    /// Follow a script of keys, mouse and joystick
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Give up on a headless run after this long [default: 120, and as long as a script plays]
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<u32>,
    /// The emulator [default: $BLIT13_DOSBOX, or else DOSBox, DOSBox-X or DOSBox Staging]
    #[arg(long, value_name = "PATH")]
    pub dosbox: Option<PathBuf>,
    /// Boot the program's floppy in Bochs, which faults where a real PC would
    #[arg(long, group = "bochs", conflicts_with_all = DOSBOX_ONLY)]
    pub strict: bool,
    /// Like --strict, but boot a copy of this image of a DOS floppy
    #[arg(long, value_name = "IMAGE", group = "bochs", conflicts_with_all = DOSBOX_ONLY)]
    pub dos: Option<PathBuf>,
    /// In Bochs, fit a Cirrus Logic video card
    #[arg(long, requires = "bochs")]
    pub cirrus: bool,
    #[command(flatten)]
    pub choice: Choice,
    /// Arguments for the program
    #[arg(last = true, help_heading = None)]
    pub args: Vec<String>,
    #[command(flatten)]
    pub hardware: Hardware,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn launch(line: &str) -> Launch {
        match Command::try_parse_from(line.split(' ')).unwrap() {
            Command::Run { launch, .. } | Command::Screenshot { launch, .. } => launch,
            _ => panic!("`{line}` launches nothing"),
        }
    }

    #[test]
    fn arguments_after_the_dashes_go_to_the_program() {
        let launch = launch("cargo-dos run demo --speed 386 -- -C --speed 1");
        assert_eq!(launch.choice.selection().program.as_deref(), Some("demo"));
        assert_eq!(launch.hardware.speed.0, 8000);
        assert_eq!(launch.args, ["-C", "--speed", "1"]);
    }

    #[test]
    fn the_command_line_and_the_library_default_to_the_same_pc() {
        assert_eq!(launch("cargo-dos screenshot").hardware, Hardware::default());
    }
}
