//! What a DOS program does when it is built for the host and started.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use blit13_formats::key::Key;

use super::simulator::{Script, Simulator};

/// Defines the program's entry point, which evaluates an exit code.
#[doc(hidden)]
#[macro_export]
macro_rules! start_with {
    ($exit_code:expr) => {
        fn main() -> ::std::process::ExitCode {
            $crate::simulator::main(|| $exit_code)
        }
    };
}

/// Runs unattended on the simulator as it would on DOS, so that the two can be compared. It starts
/// with an empty disk, and leaves its files in the current folder.
///
/// `BLIT13_SHOT=<frames> <path>` asks for a picture. With `BLIT13_SCRIPT=<path>` instead, the disk
/// starts as the current folder, and each picture is saved beside the script under its number.
pub fn main(program: impl FnOnce() -> u8) -> ExitCode {
    let shot = env::var("BLIT13_SHOT").unwrap_or_default();
    let shot = shot.split_once(' ').map(|(frames, path)| (frames.parse(), path));
    let result = match (env::var_os("BLIT13_SCRIPT"), shot) {
        (Some(path), _) => follow(program, Path::new(&path)),
        (None, Some((Ok(frames), path))) => {
            let simulator = Simulator::new().picture(frames).hold(frames..u32::MAX, Key::Escape);
            run(simulator.frame_budget(frames + 70), program, |_| path.into())
        }
        _ => {
            eprintln!("This is a DOS program. Start it with `cargo dos run`.");
            return ExitCode::FAILURE;
        }
    };
    result.unwrap_or_else(|error| {
        eprintln!("Cannot read or save the program's files: {error}");
        ExitCode::FAILURE
    })
}

fn follow(program: impl FnOnce() -> u8, path: &Path) -> io::Result<ExitCode> {
    let simulator = Simulator::new().follow(&Script::from_records(&fs::read(path)?));
    run(with_folder(simulator, "")?, program, |frame| path.with_file_name(format!("{frame}.bmp")))
}

/// `folder` is empty, or ends with a slash.
fn with_folder(simulator: Simulator, folder: &str) -> io::Result<Simulator> {
    fs::read_dir(Path::new(".").join(folder))?.try_fold(simulator, |simulator, entry| {
        let path = format!("{folder}{}", entry?.file_name().display());
        match Path::new(&path).is_dir() {
            true => with_folder(simulator.folder(&path), &format!("{path}/")),
            false => Ok(simulator.file(&path, fs::read(&path)?)),
        }
    })
}

fn run(
    simulator: Simulator,
    program: impl FnOnce() -> u8,
    picture_path: impl Fn(u32) -> PathBuf,
) -> io::Result<ExitCode> {
    let run = simulator.args(&env::args().skip(1).collect::<Vec<_>>().join(" ")).run(program);
    print!("{}", run.output);
    let on_host = |path: &String| path.replace("C:", "").replace('\\', "/");
    let here = |path| Path::new(on_host(path).trim_start_matches('/')).to_owned();
    run.folders.iter().try_for_each(|path| fs::create_dir_all(here(path)))?;
    run.files.iter().try_for_each(|(path, contents)| fs::write(here(path), contents))?;
    run.pictures
        .iter()
        .try_for_each(|(&frame, picture)| fs::write(picture_path(frame), picture))?;
    Ok(run.exit_code.into())
}
