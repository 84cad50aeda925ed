//! DOSBox, DOSBox-X and DOSBox Staging.

use std::env;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

use super::batch::{self, Console};
use super::drives::{BATCH, Drives};
use super::failure::{overran, stopped_early};
use super::{Emulator, Ending, Hardware, Outcome, Run, play};
use crate::process::{wait, wait_at_most};
use crate::setup::SystemPackage;
use crate::sys;

const CONFIG: &str = "DOSBOX.CFG";
const LOG: &str = "DOSBOX.LOG";
const LINK_TO_C: &str = "DRIVE_C";

/// Staging 0.82 wants OpenGL whatever its settings, and logs this on SDL's dummy driver.
const NO_VIDEO: &str = "Could not initialize video";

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
/// Where Staging's installer for Windows puts it for one user, below `%LOCALAPPDATA%`.
const INSTALLED_FOR_USER: &str = r"Programs\DOSBox Staging\dosbox.exe";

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
        let found = candidates(dirs::data_local_dir()).find_map(|program| Self::at(&program).ok());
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
    /// is pressed. Returns `None` if the user closed the window first.
    pub fn run_in_window(&self, run: &Run) -> Result<Option<Ending>> {
        let drives = Drives::prepare(run, Console::Window)?;
        let status =
            wait(&mut self.start(&mut self.command(run, &drives, Console::Window)?, &drives)?);
        // A play that hung, and had to be stopped, is the one most worth keeping.
        let saved =
            run.recording.iter().try_for_each(|path| play::save_recording(drives.d(), path));
        let status = status?;
        if !status.success() {
            return Err(stopped_early(&self.program, status, &drives, LOG));
        }
        saved?;
        Ok(drives.ending())
    }

    fn command(&self, run: &Run, drives: &Drives, console: Console) -> Result<Command> {
        drives.copy_data(&run.data)?;
        let mounts = Mounts::of(drives.c(), drives.d())?;
        fs::write(drives.d().join(CONFIG), config(run.hardware, &mounts, console))?;

        let mut command = Command::new(&self.program);
        command.current_dir(mounts.working_folder).stdin(Stdio::null());
        // Without `-exit`, Staging refuses an `EXIT` in its first seconds.
        command.arg("-conf").arg(Path::new(mounts.d).join(CONFIG)).arg("-exit");
        Ok(command)
    }

    fn start(&self, command: &mut Command, drives: &Drives) -> Result<Child> {
        let log = File::create(drives.d().join(LOG))?;
        let child = command.stdout(log.try_clone()?).stderr(log).spawn();
        child.with_context(|| format!("cannot start {}", self.program.display()))
    }
}

impl Emulator for DosBox {
    fn run_headless(&self, run: &Run) -> Result<Outcome> {
        let drives = Drives::prepare(run, Console::Captured)?;
        let mut command = self.command(run, &drives, Console::Captured)?;
        command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        // The first has OpenGL where there is EGL. The last is the system's own, with a window.
        let mut spare_drivers = ["offscreen"].into_iter().chain(sys::has_display().then_some(""));
        loop {
            let status = wait_at_most(&mut self.start(&mut command, &drives)?, run.time_limit)?;
            let status = status.ok_or_else(|| overran(run, &drives))?;
            if let Some(exit_code) = drives.exit_code() {
                return drives.outcome(exit_code);
            }
            let log = fs::read(drives.d().join(LOG))?;
            match spare_drivers.next().filter(|_| String::from_utf8_lossy(&log).contains(NO_VIDEO))
            {
                Some(driver) => command.env("SDL_VIDEODRIVER", driver),
                None => return Err(stopped_early(&self.program, status, &drives, LOG)),
            };
        }
    }
}

fn candidates(local_data: Option<PathBuf>) -> impl Iterator<Item = PathBuf> {
    let for_everyone = PROGRAMS.iter().chain(&INSTALLED_AT).map(PathBuf::from);
    for_everyone.chain(local_data.map(|folder| folder.join(INSTALLED_FOR_USER)))
}

/// The names that `MOUNT` gets for the drives' folders. They are plain ASCII, since DOSBox-X reads
/// them in DOS's code page, and the shell cannot quote every character.
struct Mounts<'a> {
    working_folder: &'a Path,
    c: &'a str,
    d: &'a str,
}

impl<'a> Mounts<'a> {
    /// The working folder needs no name. If the other has no plain one, a link gives it one.
    fn of(c: &'a Path, d: &'a Path) -> Result<Self> {
        let is_plain =
            |name: &&str| name.is_ascii() && batch::literal(name).is_ok_and(|it| it == *name);
        if let Some(d) = d.to_str().filter(is_plain) {
            return Ok(Self { working_folder: c, c: ".", d });
        }
        sys::link_folder(&path::absolute(c)?, &d.join(LINK_TO_C)).context(
            "DOSBox cannot mount the temporary folder: set TMPDIR (TMP on Windows) to one whose \
             path has only ASCII letters and digits",
        )?;
        Ok(Self { working_folder: d, c: LINK_TO_C, d: "." })
    }
}

/// The `dosbox.conf` that starts a program beside it, and closes DOSBox when it ends well.
pub(crate) fn launcher(hardware: Hardware, program: &str, args: &[String]) -> Result<Vec<u8>> {
    // Staging refuses an `EXIT` in its first seconds, and a player gives no `-exit`.
    let close = "IF ERRORLEVEL 1 PAUSE\n:CLOSE\nEXIT >NUL\nGOTO CLOSE";
    starting(hardware, "CLS", program, args, close)
}

/// The same for a web page, which cannot close. After the program ends, a key starts it again.
pub(crate) fn web_launcher(hardware: Hardware, program: &str, args: &[String]) -> Result<Vec<u8>> {
    starting(hardware, ":PLAY\nCLS", program, args, "PAUSE\nGOTO PLAY")
}

fn starting(
    hardware: Hardware,
    before: &str,
    program: &str,
    args: &[String],
    after: &str,
) -> Result<Vec<u8>> {
    let (settings, tail) = (settings(hardware, ".", Console::Window), batch::command_tail(args)?);
    let text = format!("{settings}{before}\n{program}{}\n{after}", batch::literal(&tail)?);
    batch::dos_text(text.lines())
}

fn config(hardware: Hardware, mounts: &Mounts, console: Console) -> String {
    let settings = settings(hardware, mounts.c, console);
    format!("{settings}MOUNT D \"{}\" >NUL\nCLS\nD:\\{BATCH}\n", mounts.d)
}

/// With no window, Staging aborts unless it draws in software and leaves the host's mouse alone.
const NO_WINDOW: &str = "[sdl]
output=surface
texture_renderer=software
[mouse]
mouse_capture=nomouse
";

/// The start of a configuration, as far as going to drive C. One file serves all three emulators,
/// since each passes over the settings that it lacks.
fn settings(hardware: Hardware, drive_c: &str, console: Console) -> String {
    let headless = console == Console::Captured;
    let (host, scaler) = if headless { (NO_WINDOW, "none") } else { ("", "normal3x") };
    let cpu = setting(&hardware.cpu);
    format!(
        r"{host}[dosbox]
machine={machine}
vesa_modes=all
autoexec_section=overwrite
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
[sblaster]
sbtype={sbtype}
[midi]
mididevice=none
[autoexec]
@ECHO OFF
{second_cpu_name}MOUNT C {drive_c} >NUL
C:
",
        machine = setting(&hardware.machine),
        core = setting(&hardware.core),
        sbtype = setting(&hardware.sbtype),
        cycles = hardware.speed.0,
        second_cpu_name = cpu.strip_suffix("_slow").map(retry_cpu_as).unwrap_or_default(),
    )
}

/// DOSBox knows only `486_slow`, and DOSBox-X only `486`; each takes the other's for `auto`.
/// These lines give the second name to an emulator that says it has done so.
fn retry_cpu_as(name: &str) -> String {
    format!(
        r#"CONFIG -get "cpu cputype" >NUL
IF "%CONFIG%"=="auto" CONFIG -set "cpu cputype={name}" >NUL
SET CONFIG=
"#
    )
}

fn setting(choice: &impl ValueEnum) -> String {
    let value = choice.to_possible_value().expect("no choice is skipped");
    value.get_name().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::emulator::{Cpu, Machine, Speed};

    fn zip_config(hardware: Hardware) -> String {
        String::from_utf8(launcher(hardware, "GAME.EXE", &[]).unwrap()).unwrap().replace('\r', "")
    }

    #[test]
    fn the_hardware_is_spelled_as_dosbox_spells_it() {
        let hardware =
            Hardware { speed: Speed(20_000), machine: Machine::SvgaEt4000, ..Hardware::default() };
        let config = zip_config(hardware);
        assert!(config.contains("\nmachine=svga_et4000\n"));
        assert!(config.contains("\ncore=normal\ncputype=386\ncycles=fixed 20000\n"));
    }

    #[test]
    fn a_newer_processor_has_the_names_of_dosbox_and_of_dosbox_x() {
        for (cpu, name) in [(Cpu::I486, "486"), (Cpu::Pentium, "pentium")] {
            let config = zip_config(Hardware { cpu, ..Hardware::default() });
            assert!(config.contains(&format!("\ncputype={name}_slow\n")));
            assert!(config.contains(&format!(r#"=="auto" CONFIG -set "cpu cputype={name}""#)));
        }
    }

    #[test]
    fn staging_shows_every_mode_and_runs_only_our_autoexec() {
        let config = zip_config(Hardware::default());
        let section = config.split('[').find(|part| part.starts_with("dosbox]")).unwrap();
        assert!(section.contains("\nvesa_modes=all\nautoexec_section=overwrite\n"));
    }

    #[test]
    fn only_a_headless_run_does_without_opengl_and_the_mouse() {
        let headless = settings(Hardware::default(), ".", Console::Captured);
        let window = zip_config(Hardware::default());
        for setting in ["\ntexture_renderer=software\n", "\n[mouse]\nmouse_capture=nomouse\n"] {
            assert!(headless.contains(setting) && !window.contains(setting));
        }
    }

    #[test]
    fn a_zip_asks_to_exit_until_staging_agrees() {
        assert!(zip_config(Hardware::default()).ends_with("\n:CLOSE\nEXIT >NUL\nGOTO CLOSE\n"));
    }

    #[test]
    fn staging_is_sought_where_it_installs_for_one_user() {
        let expected = Path::new("Local").join(r"Programs\DOSBox Staging\dosbox.exe");
        assert!(candidates(Some("Local".into())).any(|path| path == expected));
    }

    #[test]
    fn folders_of_any_name_are_mounted_by_plain_ones() {
        for name in ["plain name", "Zoë", "遊戲", "100%PATH%"] {
            let c = tempfile::TempDir::with_prefix("Zoë's 100%").unwrap();
            let d = tempfile::TempDir::with_prefix(name).unwrap();
            fs::write(c.path().join("SAVE.DAT"), "kept").unwrap();
            let mounts = Mounts::of(c.path(), d.path()).unwrap();
            let config = config(Hardware::default(), &mounts, Console::Captured);
            assert!(config.is_ascii() && !config.contains('%'), "{config}");
            for (name, folder) in [(mounts.c, &c), (mounts.d, &d)] {
                let mounted = mounts.working_folder.join(name).canonicalize().unwrap();
                assert_eq!(mounted, folder.path().canonicalize().unwrap());
            }
            d.close().unwrap();
            assert_eq!(fs::read(c.path().join("SAVE.DAT")).unwrap(), b"kept");
        }
    }

    #[test]
    fn a_wrong_setting_is_named() {
        let error = DosBox::at("no/such/dosbox".as_ref()).unwrap_err().to_string();
        assert!(error.contains("no/such/dosbox") && error.contains(DosBox::SETTING));
    }
}
