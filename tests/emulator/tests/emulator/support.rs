//! Building a program for DOS and for the host, and comparing what the two do.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::{env, fs};

use cargo_dos::emulator::{
    Bochs, Boot, DosBox, Emulator, Hardware, Outcome, RgbImage, Run, Speed, Watched,
};
use cargo_dos::floppy::Loader;
use cargo_dos::{Executable, Project, Report, Selection};

/// Fast enough that the emulated PC is never what a test waits for.
pub const FAST: Speed = Speed(300_000);
/// Fast enough that a paced game drops no frame. Any more is only spent waiting for retraces.
const BOCHS_SPEED: Speed = Speed(16_000);

pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../Cargo.toml")
}

fn or_panic<T>(result: anyhow::Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("{error:#}"))
}

/// Things that are made once for each name, however many tests ask.
struct Once<T>(Mutex<BTreeMap<String, Arc<OnceLock<T>>>>);

impl<T: Clone> Once<T> {
    const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    fn get(&self, name: &str, make: impl FnOnce() -> T) -> T {
        let slot = Arc::clone(self.0.lock().unwrap().entry(name.to_owned()).or_default());
        slot.get_or_init(make).clone()
    }
}

pub static PROJECT: LazyLock<Project> =
    LazyLock::new(|| or_panic(Project::open(Some(&workspace()))));
pub static LOADER: LazyLock<Loader> = LazyLock::new(|| or_panic(PROJECT.loader()));

/// Builds a binary or an example of any package for DOS.
pub fn build(name: &str) -> Executable {
    static BUILT: Once<Executable> = Once::new();
    BUILT.get(name, || or_panic(PROJECT.build_one(&Selection::program(name), Report::OnFailure)))
}

/// The same for a run with a script.
pub fn build_scripted(name: &str) -> Executable {
    static BUILT: Once<Executable> = Once::new();
    let selection = Selection { scripted: true, ..Selection::program(name) };
    BUILT.get(name, || or_panic(PROJECT.build_one(&selection, Report::OnFailure)))
}

/// The same for the host.
pub fn build_for_host(name: &str) -> PathBuf {
    static BUILT: Once<PathBuf> = Once::new();
    BUILT.get(name, || {
        let example = workspace().with_file_name("examples").join(name);
        let is_example = example.with_extension("rs").exists() || example.is_dir();
        let (kind, folder) = if is_example { ("--example", "examples") } else { ("--bin", "") };
        // With the workspace and any example, the features are those that `cargo test` built with.
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--workspace", "--example", "one_sprite", kind, name]);
        let result = cargo.arg("--manifest-path").arg(workspace()).output().unwrap();
        assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stderr));
        Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug").join(folder).join(name)
    })
}

/// A run on a fast 386.
pub fn run_of(name: &str) -> Run {
    let hardware = Hardware { speed: FAST, ..Hardware::default() };
    Run::new(build(name).path).hardware(hardware)
}

pub fn in_dosbox(run: &Run) -> Outcome {
    or_panic(DosBox::find().and_then(|dosbox| dosbox.run_headless(run)))
}

/// Bochs, booting our own loader.
pub fn bochs() -> Bochs {
    or_panic(Bochs::find(Boot::Loader(LOADER.clone())))
}

/// Carries out a run that may overstep a segment.
pub fn watch(bochs: &Bochs, run: &Run) -> Watched<Outcome> {
    let hardware = Hardware { speed: BOCHS_SPEED, ..Hardware::default() };
    or_panic(bochs.watch_headless(&run.clone().hardware(hardware)))
}

/// Carries out a run that must stay within its segments.
pub fn strictly(bochs: &Bochs, run: &Run) -> Outcome {
    let Watched { result, limit_faults } = watch(bochs, run);
    assert!(limit_faults.is_empty(), "{limit_faults:?}\n{}", result.output);
    result
}

pub fn in_bochs(run: &Run) -> Outcome {
    strictly(&bochs(), run)
}

/// What each emulator makes of a run, with its name.
pub fn in_both(run: &Run) -> [(&'static str, Outcome); 2] {
    [("DOSBox", in_dosbox(run)), ("Bochs", in_bochs(run))]
}

/// Runs a binary or an example on the simulator, as [`Run::screenshot_after`] would on DOS.
pub fn on_host(name: &str, args: &[&str], frames: u32) -> Outcome {
    let (disk, pictures) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let picture = pictures.path().join("shot.bmp");
    let mut program = Command::new(build_for_host(name));
    program.args(args).env("BLIT13_SHOT", format!("{frames} {}", picture.display()));
    let outcome = on_host_disk(&mut program, disk.path());
    Outcome {
        screenshot: picture.exists().then(|| image::open(picture).unwrap().into_rgb8()),
        ..outcome
    }
}

/// What a program that was built for the host prints, and leaves in a folder.
pub fn on_host_disk(program: &mut Command, disk: &Path) -> Outcome {
    let result = program.current_dir(disk).output().unwrap();
    assert_ne!(result.status.code(), Some(101), "{}", String::from_utf8_lossy(&result.stderr));
    let entries = fs::read_dir(disk).unwrap().map(Result::unwrap);
    let files = entries
        .filter(|entry| entry.path().is_file())
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()));
    Outcome {
        output: String::from_utf8(result.stdout).unwrap(),
        exit_code: result.status.code().unwrap() as u8,
        peak: None,
        files: files.collect(),
        screenshot: None,
        pictures: BTreeMap::new(),
    }
}

/// Holds the `PIXELS.BIN` of a test program in each emulator to the host's, byte for byte.
#[track_caller]
pub fn assert_same_pixels(name: &str, args: &[&str]) {
    let host = on_host(name, args, 1000);
    assert_eq!(host.exit_code, 0, "{}", host.output);
    let host = &host.files["PIXELS.BIN"];
    assert!(!host.is_empty());
    for (emulator, dos) in in_both(&run_of(name).args(args.to_vec())) {
        assert_eq!(dos.exit_code, 0, "{emulator}: {}", dos.output);
        let dos = &dos.files["PIXELS.BIN"];
        assert_eq!(dos.len(), host.len(), "the bytes from {emulator} and from the host");
        let difference = dos.iter().zip(host).position(|(dos, host)| dos != host);
        assert_eq!(difference, None, "the first byte of {} that differs in {emulator}", host.len());
    }
}

/// Holds a frame of a program in each emulator to the host's, and returns it.
#[track_caller]
pub fn assert_same_frame(name: &str, args: &[&str], frame: u32) -> RgbImage {
    let host = on_host(name, args, frame).screenshot.unwrap();
    assert!(host.pixels().any(|pixel| pixel != host.get_pixel(0, 0)), "{name} {args:?} is blank");
    for (emulator, dos) in in_both(&run_of(name).args(args.to_vec()).screenshot_after(frame)) {
        assert_eq!(dos.exit_code, 0, "{name} {args:?} in {emulator}: {}", dos.output);
        let dos = dos.screenshot.unwrap();
        if dos != host {
            let stem = [&[name], args].concat().join("-");
            let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(stem);
            dos.save(stem.with_extension("dos.png")).unwrap();
            host.save(stem.with_extension("host.png")).unwrap();
            panic!("frame {frame} differs in {emulator}: see {}.*.png", stem.display());
        }
    }
    host
}
