//! Bochs, which stops at a segment's limit as a real processor does.

mod dos;
mod own;

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::batch::Console;
use super::drives::Drives;
use super::failure::{overran, stopped_early};
use super::{Blaster, Emulator, Ending, Outcome, Run};
use crate::floppy::Loader;
use crate::floppy::layout::SECTOR;
use crate::floppy::layout::scratch_disk::{HEADS, TRACK_SECTORS};
use crate::process::{wait, wait_at_most};
use crate::setup::SystemPackage;

/// Files in the folder of drive D, where Bochs runs.
const FLOPPY: &str = "floppy.img";
const CONFIG: &str = "bochsrc";
const DEBUGGER_SCRIPT: &str = "debugger.rc";
const LOG: &str = "bochs.log";
const MESSAGES: &str = "messages.log";

const CYLINDER_BYTES: u64 = (HEADS * TRACK_SECTORS) as u64 * SECTOR as u64;
/// The fewest instructions a second that Bochs accepts.
const SLOWEST: u64 = 1_000_000;

/// Bochs times each transfer as 512 bytes, and ends it at the end of a block. The library's blocks
/// are a quarter of that, so a quarter of a second's microseconds plays them at the true rate.
const SB16: &str = "plugin_ctrl: sb16=1\nsb16: wavemode=1, dmatimer=250000\n";
/// Where that card is.
const BLASTER: &str = "A220 I5 D1 H5 T6";

/// The disks of a run, as files in the folder of drive D.
struct Disks {
    /// Whether [`FLOPPY`] is the first hard disk, and not in drive A.
    is_floppy_fixed: bool,
    hard: &'static [&'static str],
}

/// What starts the program.
#[derive(Clone, Debug)]
pub enum Boot {
    /// The floppy that `cargo dos image` writes, made harsher: memory is dirty, and DOS and BIOS
    /// calls destroy the top halves of the registers. There is no shell for [`Run::before`].
    Loader(Loader),
    /// A copy of this image of a DOS boot floppy.
    Dos(PathBuf),
}

/// An installed Bochs. Of a run's [`Hardware`](super::Hardware) it takes only the speed, and
/// whether there is a Sound Blaster, which is always a 16. It never uses the folder of
/// [`Run::in_folder`], only copies of [`Run::data`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Bochs {
    program: PathBuf,
    boot: Boot,
    has_cirrus: bool,
    uses_floppy_drive: bool,
    memory: Range<u16>,
}

/// What Bochs saw.
#[derive(Clone, Debug)]
pub struct Watched<T> {
    /// What the run gave.
    pub result: T,
    /// Its log's lines about accesses beyond a segment's limit, in order.
    pub limit_faults: Vec<String>,
}

impl Bochs {
    /// The Bochs on the `PATH`.
    pub fn installed() -> Result<PathBuf> {
        let advice = || format!("Bochs is not installed: {}", SystemPackage::BOCHS.advice());
        which::which("bochs").ok().with_context(advice)
    }

    /// A PC with Bochs's own VBE card, whose windows move in steps of 32 KiB.
    pub fn find(boot: Boot) -> Result<Self> {
        Ok(Self {
            program: Self::installed()?,
            boot,
            has_cirrus: false,
            uses_floppy_drive: false,
            memory: 0..u16::MAX,
        })
    }

    /// Fits a Cirrus Logic card instead, whose windows move in steps of 16 KiB.
    pub fn cirrus(self, has_cirrus: bool) -> Self {
        Self { has_cirrus, ..self }
    }

    /// Has even a headless run boot the loader's image from drive A. Otherwise the image is a hard
    /// disk, since the BIOS spins for seconds while it waits for a floppy.
    pub fn floppy_drive(self) -> Self {
        Self { uses_floppy_drive: true, ..self }
    }

    /// Has the loader keep the program, and what it allocates, within these segments.
    pub fn memory(self, segments: Range<u16>) -> Self {
        Self { memory: segments, ..self }
    }

    /// Like [`run_headless`](Emulator::run_headless), with the faults that Bochs logged.
    pub fn watch_headless(&self, run: &Run) -> Result<Watched<Outcome>> {
        let (drives, mut bochs) = self.prepare(run, Console::Captured)?;
        let status = wait_at_most(&mut self.start(&mut bochs)?, run.time_limit)?;
        self.collect(&drives, Console::Captured)?;
        let limit_faults = limit_faults(&drives);
        let error = match (status, drives.exit_code()) {
            (_, Some(code)) => return Ok(Watched { result: drives.outcome(code)?, limit_faults }),
            (Some(status), None) => stopped_early(&self.program, status, &drives, MESSAGES),
            (None, None) => overran(run, &drives),
        };
        Err(match limit_faults.first() {
            Some(fault) => error.context(format!("Bochs logged `{fault}`")),
            None => error,
        })
    }

    /// Carries out `run` in a window, until the user closes it. Only DOS says how it ended.
    pub fn watch_in_window(&self, run: &Run) -> Result<Watched<Option<Ending>>> {
        let (drives, mut bochs) = self.prepare(run, Console::Window)?;
        let status = wait(&mut self.start(&mut bochs)?)?;
        // Bochs gives the same status whether it was closed or could not start.
        if !read_log(&drives).contains("Booting from") {
            return Err(stopped_early(&self.program, status, &drives, MESSAGES));
        }
        self.collect(&drives, Console::Window)?;
        Ok(Watched { result: drives.ending(), limit_faults: limit_faults(&drives) })
    }

    fn prepare(&self, run: &Run, console: Console) -> Result<(Drives, Command)> {
        let has_setting = run.variables.iter().any(|(name, _)| name == "BLASTER");
        let run = &match has_setting || run.hardware.sbtype == Blaster::None {
            true => run.clone(),
            false => run.clone().env("BLASTER", BLASTER),
        };
        let drives = Drives::prepare(&Run { folder: None, ..run.clone() }, console)?;
        let disks = match &self.boot {
            Boot::Loader(loader) => own::prepare(self, run, loader, &drives, console)?,
            Boot::Dos(image) => dos::prepare(run, image, &drives)?,
        };
        let config = self.config(run, console) + &disks.config(drives.d())?;
        fs::write(drives.d().join(CONFIG), config)?;
        // A Bochs with the debugger built in, such as Debian's, waits to be told to go on.
        fs::write(drives.d().join(DEBUGGER_SCRIPT), "continue\nquit\n")?;

        let messages = File::create(drives.d().join(MESSAGES))?;
        let mut bochs = Command::new(&self.program);
        bochs.current_dir(drives.d()).args(["-q", "-f", CONFIG, "-rc", DEBUGGER_SCRIPT]);
        bochs.stdin(Stdio::null()).stdout(Stdio::null()).stderr(messages);
        if console == Console::Captured {
            // Even with no video, SDL would put Bochs's parting dialog on any display that it found.
            bochs
                .env("SDL_VIDEODRIVER", "dummy")
                .env_remove("DISPLAY")
                .env_remove("WAYLAND_DISPLAY");
        }
        Ok((drives, bochs))
    }

    fn start(&self, bochs: &mut Command) -> Result<std::process::Child> {
        bochs.spawn().with_context(|| format!("cannot start {}", self.program.display()))
    }

    /// Copies what the program wrote to the folders of the drives.
    fn collect(&self, drives: &Drives, console: Console) -> Result<()> {
        match (&self.boot, console) {
            (Boot::Loader(_), Console::Window) => Ok(()),
            (Boot::Loader(_), Console::Captured) => own::collect(drives),
            (Boot::Dos(_), _) => dos::collect(drives),
        }
    }

    fn config(&self, run: &Run, console: Console) -> String {
        let (card, debian_rom, own_rom) = if self.has_cirrus {
            (
                "cirrus",
                "/usr/share/vgabios/vgabios.cirrus.bin",
                "$BXSHARE/VGABIOS-lgpl-latest-cirrus",
            )
        } else {
            ("vbe", "/usr/share/vgabios/vgabios.bin", "$BXSHARE/VGABIOS-lgpl-latest")
        };
        let rom = if Path::new(debian_rom).exists() { debian_rom } else { own_rom };
        let (sync, redraws) =
            if console == Console::Window { ("slowdown", 60) } else { ("none", 1) };
        let ips = (u64::from(run.hardware.speed.0) * 1000).clamp(SLOWEST, u32::MAX.into());
        let blaster = if run.hardware.sbtype == Blaster::None { "" } else { SB16 };
        format!(
            "megs: 4
cpu: model=pentium, ips={ips}, reset_on_triple_fault=0
romimage: file=$BXSHARE/BIOS-bochs-legacy, options=fastboot
vgaromimage: file={rom}
vga: extension={card}, update_freq={redraws}
pci: enabled=0
display_library: sdl2
clock: sync={sync}
sound: driver=dummy
{blaster}floppyb: type=1_44
log: {LOG}
panic: action=fatal
"
        )
    }
}

impl Disks {
    fn config(&self, folder: &Path) -> Result<String> {
        let mut config = match self.is_floppy_fixed {
            true => "floppya: type=1_44\nboot: disk\n".to_owned(),
            false => format!("floppya: type=1_44, image={FLOPPY}, status=inserted\nboot: floppy\n"),
        };
        let floppy = self.is_floppy_fixed.then_some((FLOPPY, 2, 18));
        let others = self.hard.iter().map(|&name| (name, HEADS, TRACK_SECTORS));
        let places = ["master", "slave"].into_iter();
        for (place, (name, heads, sectors)) in places.zip(floppy.into_iter().chain(others)) {
            let cylinder = u64::from(heads * sectors) * SECTOR as u64;
            let cylinders = fs::metadata(folder.join(name))?.len() / cylinder;
            config += &format!(
                "ata0-{place}: type=disk, path={name}, mode=flat, translation=none, \
                 cylinders={cylinders}, heads={heads}, spt={sectors}\n"
            );
        }
        Ok(config)
    }
}

impl Emulator for Bochs {
    fn run_headless(&self, run: &Run) -> Result<Outcome> {
        Ok(self.watch_headless(run)?.result)
    }
}

fn read_log(drives: &Drives) -> String {
    String::from_utf8_lossy(&fs::read(drives.d().join(LOG)).unwrap_or_default()).into_owned()
}

/// A line is a time, a device in brackets, then the message.
fn limit_faults(drives: &Drives) -> Vec<String> {
    let log = read_log(drives);
    let messages = log.lines().filter_map(|line| Some(line.split_once("e[CPU0")?.1));
    let faults = messages.filter(|message| message.contains("limit"));
    faults.map(|message| message.trim_start_matches([' ', ']']).to_owned()).collect()
}
