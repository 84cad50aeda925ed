//! What a DOS program does when it is built for the host and started.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs, io};

use blit13_formats::key::Key;

use super::simulator::Simulator;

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

/// With `BLIT13_SHOT=<frames> <path>` set, runs unattended on the simulator as it would on DOS,
/// so that the two can be compared. It starts with an empty disk, whose files it leaves in the
/// current folder.
pub fn main(program: impl FnOnce() -> u8) -> ExitCode {
    let shot = env::var("BLIT13_SHOT").unwrap_or_default();
    let Some((Ok(frames), path)) =
        shot.split_once(' ').map(|(frames, path)| (frames.parse(), path))
    else {
        eprintln!("This is a DOS program. Start it with `cargo dos run`.");
        return ExitCode::FAILURE;
    };
    run(program, frames, Path::new(path)).unwrap_or_else(|error| {
        eprintln!("Cannot save what the program left: {error}");
        ExitCode::FAILURE
    })
}

fn run(program: impl FnOnce() -> u8, frames: u32, picture_path: &Path) -> io::Result<ExitCode> {
    let args = env::args().skip(1).collect::<Vec<_>>().join(" ");
    let script = env::var_os("BLIT13_KEYS").map_or(Ok(Vec::new()), fs::read)?;
    let simulator = script.as_chunks().0.iter().fold(Simulator::new(), |simulator, &record| {
        simulator.scan_codes(u32::from_le_bytes(record) & 0xFF_FFFF, [record[3]])
    });
    let simulator = simulator.args(&args).picture(frames).hold(frames..u32::MAX, Key::Escape);
    let run = simulator.frame_budget(frames + 70).run(program);
    print!("{}", run.output);
    let on_host = |path: &String| path.replace("C:", "").replace('\\', "/");
    let here = |path| Path::new(on_host(path).trim_start_matches('/')).to_owned();
    run.folders.iter().try_for_each(|path| fs::create_dir_all(here(path)))?;
    run.files.iter().try_for_each(|(path, contents)| fs::write(here(path), contents))?;
    run.pictures.values().try_for_each(|picture| fs::write(picture_path, picture))?;
    Ok(run.exit_code.into())
}
