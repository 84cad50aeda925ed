//! DOSBox, DOSBox-X and DOSBox Staging.

use std::env;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

use super::batch::{self, Console};
use super::drives::{BATCH, Drives};
use super::process::{overran, stopped_early, wait, wait_at_most};
use super::{Emulator, Hardware, Outcome, Run};
use crate::setup::SystemPackage;

const CONFIG: &str = "DOSBOX.CFG";
const LOG: &str = "DOSBOX.LOG";

const PROGRAMS: [&str; 3] = ["dosbox", "dosbox-x", "dosbox-staging"];
/// Where the installers for macOS and Windows put them, off the `PATH`.
const INSTALLED_AT: [&str; 6] = [
    "/Applications/DOSBox.app/Contents/MacOS/DOSBox",
    "/Applications/dosbox-x.app/Contents/MacOS/dosbox-x",
    "/Applications/DOSBox Staging.app/Contents/MacOS/dosbox",
    r"C:\Program Files (x86)\DOSBox-0.74-3\DOSBox.exe",
    r"C:\DOSBox-X\dosbox-x.exe",
    r"C:\Program Files\DOSBox Staging\dosbox.exe",
];

/// An installed DOSBox, DOSBox-X or DOSBox Staging.
#[derive(Clone, Debug)]
pub struct DosBox {
    program: PathBuf,
}

impl DosBox {
    /// The environment variable that names the emulator to use.
    pub const SETTING: &str = "BLIT13_DOSBOX";

    /// The emulator that [`SETTING`](Self::SETTING) names, or else the first that is installed.
    pub fn find() -> Result<Self> {
        if let Some(program) = env::var_os(Self::SETTING) {
            return Self::at(program.as_ref());
        }
        let mut candidates = PROGRAMS.iter().chain(&INSTALLED_AT);
        let found = candidates.find_map(|program| Self::at(program.as_ref()).ok());
        found.with_context(|| {
            format!(
                "DOSBox is not installed: {}, or set {} to its path",
                SystemPackage::DOSBOX.advice(),
                Self::SETTING
            )
        })
    }

    /// The emulator at a path, or of a name on the `PATH`.
    pub fn at(program: &Path) -> Result<Self> {
        let found = which::which(program).map_err(|_| {
            anyhow!(
                "there is no emulator at {}: correct --dosbox or {}",
                program.display(),
                Self::SETTING
            )
        })?;
        Ok(Self { program: path::absolute(found)? })
    }

    /// The emulator's executable.
    pub fn path(&self) -> &Path {
        &self.program
    }

    /// Carries out `run` in a window, with no time limit, and leaves its last text up until a key
    /// is pressed. Returns the exit code, or `None` if the user closed the window first.
    pub fn run_in_window(&self, run: &Run) -> Result<Option<u8>> {
        let drives = Drives::prepare(run, Console::Window)?;
        let status = wait(&mut self.start(run, &drives, Console::Window)?)?;
        if !status.success() {
            return Err(stopped_early(&self.program, status, &drives, LOG));
        }
        Ok(drives.exit_code())
    }

    fn start(&self, run: &Run, drives: &Drives, console: Console) -> Result<Child> {
        let config_path = drives.d().join(CONFIG);
        fs::write(&config_path, config(run.hardware, drives.d(), console)?)?;
        let log = File::create(drives.d().join(LOG))?;

        let mut command = Command::new(&self.program);
        // As the working folder, the user's folder needs no quoting, whatever its name.
        command.current_dir(drives.c()).arg("-conf").arg(config_path);
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        if console == Console::Captured {
            command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        }
        let child = command.spawn();
        child.with_context(|| format!("cannot start {}", self.program.display()))
    }
}

impl Emulator for DosBox {
    fn run_headless(&self, run: &Run) -> Result<Outcome> {
        let drives = Drives::prepare(run, Console::Captured)?;
        let mut child = self.start(run, &drives, Console::Captured)?;
        let status = wait_at_most(&mut child, run.time_limit)?;
        let status = status.ok_or_else(|| overran(run, &drives))?;
        match drives.exit_code() {
            Some(exit_code) => drives.outcome(exit_code),
            None => Err(stopped_early(&self.program, status, &drives, LOG)),
        }
    }
}

/// The `dosbox.conf` that starts a program beside it, and closes DOSBox when it ends well.
pub(crate) fn launcher(hardware: Hardware, program: &str, args: &[String]) -> Result<Vec<u8>> {
    let command = format!("{program}{}", batch::literal(&batch::command_tail(args)?)?);
    let start = ["CLS", &command, "IF ERRORLEVEL 1 PAUSE", "EXIT"];
    let text = settings(hardware, Console::Window) + &start.join("\n");
    batch::dos_text(text.lines())
}

fn config(hardware: Hardware, drive_d: &Path, console: Console) -> Result<String> {
    let drive_d = drive_d.to_str().context("it is not Unicode");
    let drive_d = drive_d.and_then(batch::literal).context(
        "DOSBox cannot mount the temporary folder; set TMPDIR (TMP on Windows) to another",
    )?;
    Ok(format!("{}MOUNT D \"{drive_d}\" >NUL\nCLS\nD:\\{BATCH}\n", settings(hardware, console)))
}

/// The start of a configuration, as far as making the current folder drive C. One file serves all
/// three emulators, since each passes over the settings that it lacks.
fn settings(hardware: Hardware, console: Console) -> String {
    let headless = console == Console::Captured;
    let (output, scaler) = if headless { ("output=surface", "none") } else { ("", "normal3x") };
    format!(
        r"[sdl]
{output}
[dosbox]
machine={machine}
quit warning=false
working directory option=noprompt
[render]
scaler={scaler}
[cpu]
core={core}
cputype={cpu}
cycles=fixed {cycles}
[mixer]
nosound={headless}
[midi]
mididevice=none
[autoexec]
@ECHO OFF
MOUNT C . >NUL
C:
",
        machine = setting(&hardware.machine),
        core = setting(&hardware.core),
        cpu = setting(&hardware.cpu),
        cycles = hardware.speed.0,
    )
}

fn setting(choice: &impl ValueEnum) -> String {
    let value = choice.to_possible_value().expect("no choice is skipped");
    value.get_name().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::emulator::{Machine, Speed};

    fn mounting(folder: &str) -> Result<String> {
        config(Hardware::default(), folder.as_ref(), Console::Captured)
    }

    #[test]
    fn the_hardware_is_spelled_as_dosbox_spells_it() {
        let hardware =
            Hardware { speed: Speed(20_000), machine: Machine::SvgaEt4000, ..Hardware::default() };
        let config = config(hardware, "d".as_ref(), Console::Window).unwrap();
        assert!(config.contains("\nmachine=svga_et4000\n"));
        assert!(config.contains("\ncore=normal\ncputype=386\ncycles=fixed 20000\n"));
    }

    #[test]
    fn a_folder_name_stays_text() {
        let config = mounting("/Zoë's 100% folder").unwrap();
        assert!(config.contains("\nMOUNT D \"/Zoë's 100%% folder\" >NUL\n"));
    }

    #[test]
    fn a_folder_name_that_cannot_be_quoted_is_refused() {
        for folder in ["/a\"b", "/a\n[autoexec]", "/a>b"] {
            assert!(mounting(folder).unwrap_err().to_string().contains("TMPDIR"));
        }
    }

    #[test]
    fn a_wrong_setting_is_named() {
        let error = DosBox::at("no/such/dosbox".as_ref()).unwrap_err().to_string();
        assert!(error.contains("no/such/dosbox") && error.contains(DosBox::SETTING));
    }
}
