//! Building a program for DOS and for the host, and comparing what the two do.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use cargo_dos::emulator::{DosBox, Emulator, Hardware, Outcome, RgbImage, Run, Speed};
use cargo_dos::{Executable, Project, Report, Selection};

/// Fast enough that the emulated PC is never what a test waits for.
pub const FAST: Speed = Speed(300_000);

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../Cargo.toml")
}

/// Builds a binary or an example of any package for DOS.
pub fn build(name: &str) -> Executable {
    let selection = Selection { workspace: true, ..Selection::program(name) };
    let built = Project::open(Some(&workspace()))
        .and_then(|project| project.build_one(&selection, Report::OnFailure));
    built.unwrap_or_else(|error| panic!("{error:#}"))
}

/// A run on a fast 386, with a time limit.
pub fn run_of(name: &str) -> Run {
    let hardware = Hardware { speed: FAST, ..Hardware::default() };
    Run::new(build(name).path).hardware(hardware).time_limit(Duration::from_secs(120))
}

pub fn in_dosbox(run: &Run) -> Outcome {
    let outcome = DosBox::find().and_then(|dosbox| dosbox.run_headless(run));
    outcome.unwrap_or_else(|error| panic!("{error:#}"))
}

/// Runs a binary or an example on the simulator, as [`Run::screenshot_after`] would on DOS.
pub fn on_host(name: &str, args: &[&str], frames: u32) -> Outcome {
    let is_example =
        workspace().with_file_name("examples").join(name).with_extension("rs").exists()
            || workspace().with_file_name("examples").join(name).is_dir();
    let kind = if is_example { "--example" } else { "--bin" };
    let is_ours = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src/bin")
        .join(name)
        .with_extension("rs")
        .exists();
    let package = if is_ours { env!("CARGO_PKG_NAME") } else { "blit13" };
    let (disk, pictures) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let picture = pictures.path().join("shot.bmp");
    let result = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--package", package, kind, name, "--manifest-path"])
        .arg(workspace())
        .arg("--")
        .args(args)
        .env("BLIT13_SHOT", format!("{frames} {}", picture.display()))
        .current_dir(disk.path())
        .output()
        .unwrap();
    assert_ne!(result.status.code(), Some(101), "{}", String::from_utf8_lossy(&result.stderr));
    let files = fs::read_dir(disk.path()).unwrap().map(|entry| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
    });
    Outcome {
        output: String::from_utf8(result.stdout).unwrap(),
        exit_code: result.status.code().unwrap() as u8,
        files: files.collect(),
        screenshot: picture.exists().then(|| image::open(picture).unwrap().into_rgb8()),
    }
}

/// Holds the `PIXELS.BIN` of a test program on DOS to the host's, byte for byte.
#[track_caller]
pub fn assert_same_pixels(name: &str, args: &[&str]) {
    let (dos, host) = (in_dosbox(&run_of(name).args(args.to_vec())), on_host(name, args, 1000));
    assert_eq!((dos.exit_code, host.exit_code), (0, 0), "{}{}", dos.output, host.output);
    let (dos, host) = (&dos.files["PIXELS.BIN"], &host.files["PIXELS.BIN"]);
    assert!(!host.is_empty() && dos.len() == host.len(), "{} and {} bytes", dos.len(), host.len());
    let difference = dos.iter().zip(host).position(|(dos, host)| dos != host);
    assert_eq!(difference, None, "the first byte of {} that differs", host.len());
}

/// Holds a frame of a program on DOS to the host's, and returns it.
#[track_caller]
pub fn assert_same_frame(name: &str, args: &[&str], frame: u32) -> RgbImage {
    let dos = in_dosbox(&run_of(name).args(args.to_vec()).screenshot_after(frame));
    assert_eq!(dos.exit_code, 0, "{}", dos.output);
    let [dos, host] = [dos, on_host(name, args, frame)].map(|outcome| outcome.screenshot.unwrap());
    assert!(host.pixels().any(|pixel| pixel != host.get_pixel(0, 0)), "{name} {args:?} is blank");
    if dos != host {
        let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join([&[name], args].concat().join("-"));
        dos.save(stem.with_extension("dos.png")).unwrap();
        host.save(stem.with_extension("host.png")).unwrap();
        panic!("frame {frame} differs: see {}.dos.png and .host.png", stem.display());
    }
    dos
}
